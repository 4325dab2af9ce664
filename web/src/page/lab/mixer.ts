// The first panel: two faces, a slider and a task.
import type { LabStep, Parent, Scene, Setup, Side } from "../../programs.ts";
import { byId, chosen, html } from "../shell/dom.ts";
import { decimal, percent } from "../shell/numbers.ts";
import type { Engine } from "./engine.ts";
import { createGallery } from "./gallery.ts";
import { MapView } from "./map.ts";
import { type Drawing, Plot } from "./plot.ts";
import { latest, newSeed } from "./show.ts";
import { mayBeScroll } from "./touch.ts";

const sweepSeconds = 3;

const memberAt = (member: number): Parent => ({ member, seed: 0, side: "neither" });

const mapCaptions: Record<string, string> = {
  none: "Each dot is a face, at its true distance from the average. Real faces keep to a ring; blends cut inside.",
  sex: "Left to right is the one direction that tells women from men. The task ignores all others.",
  familiar: "Across is A’s most distinctive feature, up is B’s. Each is remembered as a narrow band.",
};

export function startMixer(engine: Engine, onError: (error: unknown) => void): void {
  const slider = byId("mix", HTMLInputElement);
  const [task, mode] = [byId("task", HTMLFieldSetElement), byId("mode", HTMLFieldSetElement)];
  const parentButtons = [byId("parent-a", HTMLButtonElement), byId("parent-b", HTMLButtonElement)];
  const [face, caption] = [byId("face", HTMLCanvasElement), byId("face-caption", HTMLElement)];
  const curve = byId("curve", SVGSVGElement);
  const [map, plot] = [new MapView(byId("map", SVGSVGElement)), new Plot(curve)];

  const membersOn = (side: Side) => engine.sides.flatMap((s, member) => (s === side ? [member] : []));
  const memberOn = (side: Side, turn: number) => memberAt(membersOn(side)[turn % membersOn(side).length] ?? 0);
  let setup: Setup = { parents: [memberOn("first", 0), memberOn("second", 0)], task: "none", average: false, seed: 1 };
  let shown: { setup: Setup; scene: Scene } | undefined;

  async function showScene(wanted: Setup): Promise<Scene> {
    const scene = await engine.call("scene", wanted);
    for (const [i, parent] of scene.parents.entries()) {
      const canvas = parentButtons[i]?.querySelector("canvas");
      if (canvas && wanted.parents !== shown?.setup.parents) await engine.paint(canvas, parent);
    }
    if (wanted.average !== (shown?.setup.average ?? false)) {
      slider.max = String(scene.steps.length - 1);
      slider.valueAsNumber = wanted.average ? 7 : 50;
      slider.setAttribute("aria-label", wanted.average ? "Faces averaged" : "Blend");
    }
    map.draw(scene.map, !wanted.average);
    plot.draw(drawingOf(wanted, scene));
    byId("verdict", HTMLHeadingElement).textContent = scene.verdict;
    byId("reason", HTMLParagraphElement).textContent = scene.reason;
    const legend = wanted.average
      ? ["The average", `Mean of the ${scene.steps.length} faces, each alone`]
      : ["The blend", "Mean of A and B"];
    byId("curve-legend", HTMLElement).replaceChildren(...legend.map((name) => html("span", {}, name)));
    byId("map-caption", HTMLElement).textContent = mapCaptions[wanted.task] ?? "";
    return scene;
  }

  const redraw = latest(async () => {
    const changed = shown?.setup !== setup;
    if (!shown || changed) shown = { setup, scene: await showScene(setup) };
    const index = slider.valueAsNumber;
    const step = shown.scene.steps[index];
    if (!step) return;
    await engine.paint(face, step.face);
    map.mark(shown.scene.map.path[index], changed);
    plot.mark([index, step.typicality], changed);
    caption.textContent = describeStep(shown.setup, index, step);
    slider.setAttribute("aria-valuetext", `${caption.textContent}. Typicality ${decimal(step.typicality)}`);
  }, onError);

  const change = (changes: Partial<Setup>) => {
    setup = { ...setup, ...changes };
    redraw();
  };
  const slideTo = (share: number) => {
    const index = Math.round(share * Number(slider.max));
    if (index === slider.valueAsNumber) return;
    slider.valueAsNumber = index;
    redraw();
  };
  const stop = addPlayback(slider, slideTo);

  slider.oninput = () => {
    stop();
    redraw();
  };
  const follow = (event: MouseEvent) => {
    stop();
    slideTo(plot.shareAt(event));
  };
  curve.onclick = follow;
  curve.onpointerdown = curve.onpointermove = (event) => {
    if (event.buttons !== 1 || mayBeScroll()) return;
    curve.setPointerCapture(event.pointerId);
    follow(event);
  };
  task.onchange = () => change({ task: chosen(task) });
  mode.onchange = () => change({ average: chosen(mode) === "average" });
  byId("shuffle", HTMLButtonElement).onclick = () =>
    change({ parents: [memberOn("first", newSeed()), memberOn("second", newSeed())], seed: newSeed() });
  const invented = (side: Side): Parent => ({ member: 0, seed: newSeed(), side });
  byId("invent", HTMLButtonElement).onclick = () => change({ parents: [invented("first"), invented("second")] });

  const pick = createGallery(engine);
  for (const [i, button] of parentButtons.entries()) {
    button.onclick = async () => {
      const member = await pick(`Choose face ${button.textContent}`).catch(onError);
      const [a, b] = setup.parents;
      if (typeof member === "number") change({ parents: i === 0 ? [memberAt(member), b] : [a, memberAt(member)] });
    };
  }
  redraw();
}

function describeStep({ average }: Setup, index: number, { taken_for: takenFor, probability }: LabStep): string {
  const blend = `${100 - index}% A, ${index}% B`;
  const mix = !average ? blend : index === 0 ? "Face A alone" : `Average of ${index + 1} faces`;
  return takenFor ? `${mix}. Taken for ${takenFor} (${probability > 0.99 ? "99%+" : percent(probability)} sure)` : mix;
}

function drawingOf({ average }: Setup, { steps, baseline }: Scene): Drawing {
  const counts = [1, 8, 16, 24, steps.length];
  return {
    title: "Typicality (the model’s liking)",
    ticks: average
      ? counts.map((count) => [count - 1, count === steps.length ? `${count} faces` : String(count)])
      : ["A", "even blend", "B"].map((label, i) => [(i * (steps.length - 1)) / 2, label]),
    lines: [
      { kind: "series", spots: steps.map(({ typicality }, i) => [i, typicality]) },
      { kind: "series baseline", spots: [0, steps.length - 1].map((i) => [i, baseline]) },
    ],
  };
}

/** Makes the Play button sweep the slider to and fro, and returns a function that stops it. */
function addPlayback(slider: HTMLInputElement, slideTo: (share: number) => void): () => void {
  const button = byId("play", HTMLButtonElement);
  let request = 0;
  const stop = () => {
    cancelAnimationFrame(request);
    request = 0;
    button.textContent = "Play";
  };
  button.onclick = () => {
    if (request) return stop();
    const [start, phase] = [performance.now(), Math.acos(1 - (2 * slider.valueAsNumber) / Number(slider.max))];
    const advance = () => {
      slideTo((1 - Math.cos(phase + (Math.PI * (performance.now() - start)) / (1000 * sweepSeconds))) / 2);
      request = requestAnimationFrame(advance);
    };
    button.textContent = "Pause";
    advance();
  };
  return stop;
}
