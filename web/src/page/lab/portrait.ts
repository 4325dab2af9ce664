// The third panel: the visitor's own face, which no task is ever applied to.

import { pixelsOf } from "../../engine/pixels.ts";
import type { Landmarks, Vec } from "../../programs.ts";
import { download } from "../../runtime/download.ts";
import { messageOf } from "../../runtime/errors.ts";
import { once } from "../../runtime/once.ts";
import { ignore, Queue } from "../../runtime/queue.ts";
import { byId } from "../shell/dom.ts";
import { percent } from "../shell/numbers.ts";
import { store, stored, storedJSON } from "../shell/tab-storage.ts";
import type { Engine } from "./engine.ts";
import { Plot } from "./plot.ts";
import { latest } from "./show.ts";
import { caveatOf, rankOf, scatterOf } from "./standing.ts";
import { frameAround, trace, wholeFrame } from "./tracing.ts";

/** Enough for a face a tenth as wide as the photo. */
const longestSide = 1600;

interface Portrait {
  file: File;
  photo?: ImageData;
  /** The points as they were first placed, and as they are now. */
  found?: Landmarks;
  points?: Vec[];
  /** The eyes and mouth, if the visitor has marked them by hand. */
  marks?: Landmarks;
}

/** What the tab keeps beside the portrait's file. */
type Kept = { name: string } & Pick<Portrait, "found" | "points" | "marks">;
const [fileEntry, pointsEntry] = ["portrait/file", "portrait/points"];

function keepPoints({ file, found, points, marks }: Portrait): void {
  store(pointsEntry, new Blob([JSON.stringify({ name: file.name, found, points, marks } satisfies Kept)]));
}

export function startPortrait(engine: Engine): void {
  const [input, strength] = [byId("own-file", HTMLInputElement), byId("own-strength", HTMLInputElement)];
  const [status, result] = [byId("own-status", HTMLSpanElement), byId("own-result", HTMLDivElement)];
  const [remove, byHand] = [byId("own-remove", HTMLButtonElement), byId("own-by-hand", HTMLButtonElement)];
  const plot = new Plot(byId("own-scatter", SVGSVGElement));
  const reference = once(() => engine.call("reference"));
  const invitation = status.textContent ?? "";
  const steps = new Queue();
  const projectSoon = latest(() => request(project), ignore);
  let current: Portrait | undefined;

  const reveal = () => byId("own", HTMLDivElement).scrollIntoView({ block: "nearest" });

  function say(text: string, isError = false): void {
    status.textContent = text;
    status.classList.toggle("error", isError);
  }

  function show(portrait: Portrait, as: "marking" | "placed"): void {
    say(portrait.file.name);
    byHand.hidden = as === "marking" || !portrait.marks;
    const isNew = result.hidden;
    result.hidden = false;
    result.classList.toggle("marking", as === "marking");
    if (isNew) reveal();
  }

  /** Runs a step after those under way, unless the portrait has been replaced by then. */
  async function request(step: (portrait: Portrait) => Promise<void>): Promise<void> {
    const portrait = current;
    if (!portrait) return;
    try {
      await steps.run(async () => portrait === current && step(portrait));
    } catch (error) {
      if (portrait !== current) return;
      say(`${portrait.file.name}: ${messageOf(error)}`, true);
      byHand.hidden &&= !portrait.photo || !result.hidden;
    }
  }

  async function open(portrait: Portrait): Promise<void> {
    const { decodePhoto } = await import("../../engine/decoder.ts");
    const display = await decodePhoto(portrait.file, longestSide);
    await engine.call("openPortrait", { landmarks: await download("faces/landmarks.bin"), pixels: pixelsOf(display) });
    portrait.photo = display;
    await place(portrait, portrait.found ?? (await engine.call("findPoints")), portrait.points);
  }

  async function mark(portrait: Portrait): Promise<void> {
    portrait.marks ??= await engine.call("guessMarks");
    if (portrait !== current || !portrait.photo) return;
    trace(portrait.photo, wholeFrame(portrait.photo), portrait.marks, portrait.marks.points, () => {});
    show(portrait, "marking");
    byId("own-points", SVGSVGElement).focus();
  }

  async function useMarks(portrait: Portrait): Promise<void> {
    const found = await engine.call("pointsFromMarks", portrait.marks?.points as [Vec, Vec, Vec]);
    // If the space refuses these points, the marks stay on show to be corrected.
    await engine.call("project", found.points);
    await place(portrait, found);
  }

  async function place(portrait: Portrait, found: Landmarks, points = [...found.points]): Promise<void> {
    if (portrait !== current || !portrait.photo) return;
    Object.assign(portrait, { found, points });
    keepPoints(portrait);
    trace(portrait.photo, frameAround(found.points), found, points, () => {
      keepPoints(portrait);
      projectSoon();
    });
    strength.value = strength.defaultValue;
    await project(portrait);
  }

  async function project(portrait: Portrait): Promise<void> {
    const explained = await engine.call("project", portrait.points ?? []);
    byId("own-explained", HTMLElement).textContent =
      `The model sees only the face, in grey. Its 60 numbers hold ${percent(explained)} of what sets this photo ` +
      "apart from the average face.";
    await redraw(portrait);
  }

  async function redraw(portrait: Portrait): Promise<void> {
    const faces = await reference();
    const { face, typicality, unlike } = await engine.call("likeness", strength.valueAsNumber / 100);
    await engine.paint(byId("own-face", HTMLCanvasElement), face);
    if (portrait !== current) return;
    show(portrait, "placed");
    const subject = strength.value === strength.defaultValue ? "This photo" : "This altered face";
    byId("own-percentile", HTMLHeadingElement).textContent = `${subject} ${rankOf(typicality, faces)}`;
    byId("own-caveat", HTMLParagraphElement).textContent = caveatOf(unlike, faces);
    plot.draw(scatterOf(typicality, faces));
  }

  function replace(file: File | undefined, kept?: Kept): void {
    current = file && { file, found: kept?.found, points: kept?.points, marks: kept?.marks };
    if (!kept) store(fileEntry, file);
    if (current) keepPoints(current);
    else store(pointsEntry, undefined);
    result.hidden = byHand.hidden = true;
    remove.hidden = !file;
    say(file ? "Looking for the face…" : invitation);
    void request(open);
  }

  const take = (files: FileList | null | undefined) => {
    if (!files?.[0]) return;
    replace(files[0]);
    reveal();
  };
  byId("own-choose", HTMLButtonElement).onclick = () => input.click();
  input.onchange = () => {
    take(input.files);
    input.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  };
  document.addEventListener("paste", (event) => take(event.clipboardData?.files));
  strength.oninput = latest(() => request(redraw), ignore);
  byHand.onclick = () => request(mark);
  byId("own-marked", HTMLButtonElement).onclick = () => request(useMarks);
  remove.onclick = () => {
    replace(undefined);
    byId("own-choose", HTMLButtonElement).focus();
  };
  Promise.all([stored(fileEntry), storedJSON<Kept>(pointsEntry)]).then(([bytes, kept]) => {
    if (bytes && kept && !current) replace(new File([bytes], kept.name), kept);
  }, ignore);
}
