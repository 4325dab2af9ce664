// The slider from denser to sparser. It is loaded when it is first opened.
import { decodePhoto, spare } from "../../engine/decoder.ts";
import { layerNames } from "../../engine/pack.ts";
import { imageDataOf, pixelsOf } from "../../engine/pixels.ts";
import type { Layer, Step } from "../../programs.ts";
import { type Bytes, download } from "../../runtime/download.ts";
import { messageOf } from "../../runtime/errors.ts";
import { decode } from "../../runtime/wire.ts";
import { canvasOf, contextOf, drawInto, pngOf, resize } from "../shell/canvas.ts";
import { showDialog } from "../shell/dialog.ts";
import { addRadios, byId, check, chosen, save } from "../shell/dom.ts";
import { agreeToDownload, engine } from "../workspace/engine.ts";
import type { Subject } from "../workspace/state.ts";
import { coloured } from "./paint.ts";
import { type Sample, sampleOf, sculptedAsset } from "./samples.ts";
import { fileStem } from "./subjects.ts";
import { sourceFile } from "./views.ts";
import { capital, groupOf } from "./words.ts";

// Written into the script by the build, from wasm/sculpted.
declare const SCULPTING: { layers: number[]; stops: number };

type Change = Pick<Step, "edit" | "gini" | "shift" | "reached">;

/** The picture at one moment, and its map in colour. */
interface Look {
  picture: HTMLCanvasElement;
  map?: HTMLCanvasElement | ImageBitmap;
  change?: Change;
}

/** Gives the looks on the way to a stop of the slider. */
type Steps = (layer: number, stop: number, signal: AbortSignal) => AsyncGenerator<Look>;

// Phones refuse a canvas above 16 megapixels.
const largestSaved = 4096;

const dialog = byId("sculptor", HTMLDialogElement);
const pair = byId("sculpt-pair", HTMLDivElement);
const slider = byId("sculpt-shift", HTMLInputElement);
const choice = byId("sculpt-layers", HTMLFieldSetElement);
const shown = byId("sculpt-shown", HTMLFieldSetElement);
const status = byId("sculpt-status", HTMLParagraphElement);
const saveButton = byId("sculpt-save", HTMLButtonElement);

const chosenLayer = () => Number(chosen(choice));
const plainName = (layer: number) => groupOf(layerNames[layer] as string).name;
const mapOf = ({ maps, scales }: Layer) => scales && coloured(maps.influence, "influence", scales.influence);

/** The picture may be a larger copy of the one that the edit was found for. */
async function paint(picture: ImageData, edit: Bytes): Promise<HTMLCanvasElement> {
  return canvasOf(imageDataOf(await spare.run((worker) => worker.call("paint", { pixels: pixelsOf(picture), edit }))));
}

/** The build has sculpted the samples, so they only need painting. */
async function storedSteps(sample: Sample, pixels: ImageData): Promise<Steps> {
  const [file] = await Promise.all([download(sculptedAsset(sample)), spare.warm()]);
  const changes = decode(file) as Record<string, Change & { map: Bytes }>;
  return async function* (layer, stop) {
    const change = changes[`${layer} ${stop}`] as (typeof changes)[string];
    const picture = await paint(pixels, change.edit);
    yield { picture, change, map: await createImageBitmap(new Blob([change.map])) };
  };
}

async function searchedSteps(pixels: ImageData): Promise<Steps> {
  const sculpture = await (await engine()).sculpt(pixels);
  return async function* (layer, stop, signal) {
    for await (const change of sculpture.toward(layer, stop, signal)) {
      const map = coloured(change.influence, "influence", change.scale);
      yield { picture: canvasOf(imageDataOf(change.pixels)), change, map };
    }
  };
}

// What the dialog was last opened on, and how far that has come.
let subject: Subject;
let steps: Steps;
let look: Look;
let moving = new AbortController();
let showsOriginal = false;

function original(): Look {
  return { picture: subject.picture as HTMLCanvasElement, map: mapOf(subject.layers[chosenLayer()] as Layer) };
}

/** Follows the slider and the choice of layer. */
async function move(): Promise<void> {
  moving.abort();
  moving = new AbortController();
  const { signal } = moving;
  const [layer, stop] = [chosenLayer(), slider.valueAsNumber];
  say(stop === 0 ? "This is the original. Move the slider." : "Working…", stop !== 0);
  if (stop === 0) return show(original());
  try {
    for await (const next of steps(layer, stop, signal)) if (!signal.aborted) show(next);
    signal.throwIfAborted();
    say(outcome(layer), false);
  } catch (error) {
    if (!signal.aborted) say(messageOf(error), false);
  }
}

async function savePicture(): Promise<void> {
  const [{ change }, { source = "", crop }] = [look, subject];
  if (!change) return;
  const shift = `${change.shift > 0 ? "+" : ""}${change.shift.toFixed(2)}`;
  const name = `${fileStem([subject])} ${layerNames[chosenLayer()]} ${shift}.png`;
  try {
    const photo = await decodePhoto(await sourceFile(source), largestSaved, crop);
    save(await pngOf(await paint(photo, change.edit)), name);
  } catch (error) {
    say(`The picture could not be saved: ${messageOf(error)}`, false);
  }
}

function outcome(layer: number): string {
  const { gini, shift, reached } = look.change as Change;
  const from = subject.layers[layer]?.gini.toFixed(3);
  const moved = `${shift > 0 ? "Sparser" : "Denser"} in ${plainName(layer)}, by ${Math.abs(shift).toFixed(2)} times the usual spread among photos`;
  return `${moved}. The Gini index of ${layerNames[layer]} went from ${from} to ${gini.toFixed(3)}.${reached ? "" : " That is as far as this picture goes without looking retouched."}`;
}

function say(text: string, isBusy: boolean): void {
  status.textContent = text;
  dialog.dataset.busy = String(isBusy);
  saveButton.disabled = isBusy || slider.valueAsNumber === 0;
}

function show(next: Look): void {
  look = next;
  const { picture, map } = showsOriginal ? original() : look;
  const aspect = picture.width / picture.height;
  pair.style.setProperty("--aspect", String(aspect));
  pair.classList.toggle("panorama", aspect > 2);
  for (const id of ["sculpt-photo", "sculpt-map"]) {
    const canvas = byId(id, HTMLCanvasElement);
    const [context, box] = [contextOf(canvas), resize(canvas, picture.width, aspect)];
    drawInto(context, picture, box);
    if (id === "sculpt-photo") continue;
    if (chosen(shown) === "changes") drawChanges(context, subject.picture as HTMLCanvasElement);
    else if (map) drawInto(Object.assign(context, { globalAlpha: 0.85 }), map, box);
  }
}

function showOriginal(isPressed: boolean): void {
  showsOriginal = isPressed;
  show(look);
}

/** Turns a changed picture into its difference from the original, eight times as strong, over a trace of that. */
function drawChanges(context: CanvasRenderingContext2D, original: HTMLCanvasElement): void {
  context.globalCompositeOperation = "difference";
  context.drawImage(original, 0, 0);
  context.globalCompositeOperation = "lighter";
  for (let doubling = 0; doubling < 3; doubling++) context.drawImage(context.canvas, 0, 0);
  context.globalAlpha = 0.15;
  context.drawImage(original, 0, 0);
}

export async function openSculptor(on: Subject): Promise<void> {
  const picture = on.picture as HTMLCanvasElement;
  const sample = on.crop ? undefined : sampleOf(on.source);
  const pixels = contextOf(picture).getImageData(0, 0, picture.width, picture.height);
  if (sample) await agreeToDownload(["engine.wasm"], "To change a picture, Beholder downloads its program once");
  steps = await (sample ? storedSteps(sample, pixels) : searchedSteps(pixels));
  [subject, showsOriginal] = [on, false];
  slider.valueAsNumber = 0;
  void move();
  showDialog(dialog);
}

Object.assign(slider, { min: -SCULPTING.stops, max: SCULPTING.stops });
const layerLabels = SCULPTING.layers.map((layer) => [layer, capital(plainName(layer))]);
addRadios(choice, "sculpt-layer", Object.fromEntries(layerLabels));
check(choice, String(SCULPTING.layers[0]));
slider.addEventListener("input", move);
choice.addEventListener("change", move);
shown.addEventListener("change", () => showOriginal(false));
saveButton.addEventListener("click", savePicture);
byId("sculpt-close", HTMLButtonElement).addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || moving.abort());
for (const pressed of [byId("sculpt-original", HTMLButtonElement), pair]) {
  pressed.addEventListener("pointerdown", () => showOriginal(true));
  pressed.addEventListener("keydown", (event) => showOriginal([" ", "Enter"].includes((event as KeyboardEvent).key)));
  for (const type of ["pointerup", "pointerleave", "pointercancel", "keyup"]) {
    pressed.addEventListener(type, () => showOriginal(false));
  }
}
