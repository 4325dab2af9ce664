// The second panel: the abstract model, with a slider for each parameter that matters.
import type { BlendCurve, Estimate } from "../../programs.ts";
import { byId, chosen, html } from "../shell/dom.ts";
import { decimal } from "../shell/numbers.ts";
import type { Spot } from "./chart.ts";
import type { Engine } from "./engine.ts";
import { MapView } from "./map.ts";
import { type Line, Plot } from "./plot.ts";
import { latest, newSeed } from "./show.ts";

/** By the names of abstract.Parameters. */
const dials = {
  group_mean: { label: "Distance of each group from the middle", min: 0, max: 2, step: 0.05 },
  group_sd: { label: "Spread within a group", min: 0.2, max: 1.5, step: 0.05 },
  feature_sd: { label: "Blur of memory", min: 0.05, max: 1, step: 0.05 },
  features: { label: "Features remembered of a face", min: 1, max: 4, step: 1 },
  familiar: { label: "Familiar faces", min: 2, max: 100, step: 2 },
  subspace: { label: "Dimensions attended to", min: 2, max: 10, step: 1 },
  dims: { label: "Dimensions of a face", min: 10, max: 100, step: 5 },
};
type Dial = keyof typeof dials;
type Scenario = "strangers" | "familiar" | "groups" | "group-task";

const groupLegend = ["One parent from each group", "Both from one group"];
const scenarios: Record<Scenario, { dials: Dial[]; legend: string[]; map: string }> = {
  strangers: {
    dials: ["subspace", "dims"],
    legend: ["Two strangers"],
    map: "One pair and their even blend, along two directions picked at random.",
  },
  familiar: {
    dials: ["feature_sd", "features", "familiar", "dims"],
    legend: ["Two familiar faces", "Two strangers"],
    map: "One pair and their even blend, along the most distinctive feature of each.",
  },
  groups: {
    dials: ["group_mean", "group_sd", "subspace", "dims"],
    legend: groupLegend,
    map: "With no task, attention falls on random directions, where the groups overlap.",
  },
  "group-task": {
    dials: ["group_mean", "group_sd", "subspace"],
    legend: groupLegend,
    map: "The task turns attention to the one direction that parts the groups.",
  },
};

export function startSandbox(engine: Engine, onError: (error: unknown) => void): void {
  const choice = byId("scenario", HTMLFieldSetElement);
  const map = new MapView(byId("sandbox-map", SVGSVGElement));
  const plot = new Plot(byId("sandbox-curve", SVGSVGElement));
  let seed = 1;
  const controls = (Object.keys(dials) as Dial[]).map((name) => {
    const { label, ...range } = dials[name];
    const input = html("input", { id: `dial-${name}`, type: "range", ...range, value: engine.defaults[name] });
    const value = html("span", { "aria-hidden": "true" });
    return { name, input, value, row: html("label", { class: "dial" }, html("span", {}, label), value, input) };
  });
  byId("dials", HTMLDivElement).append(...controls.map(({ row }) => row));

  const redraw = latest(async () => {
    const scenario = chosen<Scenario>(choice);
    const about = scenarios[scenario];
    const parameters = { ...engine.defaults, seed };
    for (const { name, input, value, row } of controls) {
      row.hidden = !about.dials.includes(name);
      value.textContent = input.value;
      if (!row.hidden) parameters[name] = input.valueAsNumber;
    }
    const result = await engine.call("sandbox", { scenario, parameters });
    map.draw(result.map, true);
    map.mark(result.map.path[1], true);
    plot.draw({
      title: `Mean typicality of ${parameters.trials} pairs, with a 95% band`,
      ticks: ["A", "even blend", "B"].map((label, i) => [i / 2, label]),
      lines: [...linesOf(result.curve, ""), ...(result.baseline ? linesOf(result.baseline, "baseline") : [])],
    });
    byId("sandbox-map-caption", HTMLElement).textContent = about.map;
    byId("sandbox-legend", HTMLElement).replaceChildren(...about.legend.map((name) => html("span", {}, name)));
    const { value, low, high } = result.curve.gain;
    byId("sandbox-verdict", HTMLHeadingElement).textContent = result.verdict;
    byId("sandbox-gain", HTMLParagraphElement).textContent =
      `Even blend less its parents: ${decimal(value, 2)} (${decimal(low, 2)} to ${decimal(high, 2)}).`;
  }, onError);

  byId("sandbox", HTMLDivElement).oninput = redraw;
  byId("sandbox-again", HTMLButtonElement).onclick = () => {
    seed = newSeed();
    redraw();
  };
  byId("sandbox-reset", HTMLButtonElement).onclick = () => {
    for (const { input } of controls) input.value = input.defaultValue;
    redraw();
  };
  redraw();
}

function linesOf({ blends }: BlendCurve, kind: string): Line[] {
  const along = (edge: keyof Estimate) => blends.map((e, i): Spot => [i / (blends.length - 1), e[edge]]);
  return [
    { kind: `band ${kind}`, spots: [...along("high"), ...along("low").reverse()] },
    { kind: `series ${kind}`, spots: along("value") },
  ];
}
