// The slider from denser to sparser. It is loaded when it is first opened.
import { decode as decodePhoto, spare } from "../../engine/decoder.ts";
import { layerNames } from "../../engine/pack.ts";
import { imageDataOf, pixelsOf } from "../../engine/pixels.ts";
import type { Layer } from "../../engine/types.ts";
import type { Step } from "../../programs/engine.ts";
import { type Bytes, download } from "../../runtime/download.ts";
import { messageOf } from "../../runtime/errors.ts";
import { decode } from "../../runtime/wire.ts";
import { canvasOf, contextOf, drawInto, pngOf, resize } from "../shell/canvas.ts";
import { showDialog } from "../shell/dialog.ts";
import { byId, html, save } from "../shell/dom.ts";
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

const chosenLayer = () => Number(choice.querySelector<HTMLInputElement>(":checked")?.value);
const showsChanges = () => shown.querySelector<HTMLInputElement>(":checked")?.value === "changes";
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

/** One opening of the dialog. */
class Session {
  readonly #subject: Subject;
  readonly #steps: Steps;
  #look: Look;
  #moving = new AbortController();
  #showsOriginal = false;

  constructor(subject: Subject, steps: Steps) {
    this.#subject = subject;
    this.#steps = steps;
    this.#look = this.#original();
  }

  /** Follows the slider and the choice of layer. */
  async move(): Promise<void> {
    this.#moving.abort();
    this.#moving = new AbortController();
    const { signal } = this.#moving;
    const [layer, stop] = [chosenLayer(), slider.valueAsNumber];
    const show = (look: Look) => {
      signal.throwIfAborted();
      this.#look = look;
      this.#draw();
    };
    this.#say(stop === 0 ? "This is the original. Move the slider." : "Working…", stop !== 0);
    try {
      if (stop === 0) return show(this.#original());
      for await (const look of this.#steps(layer, stop, signal)) show(look);
      signal.throwIfAborted();
      this.#say(this.#outcome(layer), false);
    } catch (error) {
      if (!signal.aborted) this.#say(messageOf(error), false);
    }
  }

  show(showsOriginal: boolean): void {
    this.#showsOriginal = showsOriginal;
    this.#draw();
  }

  async save(): Promise<void> {
    const [{ change }, { source = "", crop }] = [this.#look, this.#subject];
    if (!change) return;
    const name = `${fileStem([this.#subject])} ${layerNames[chosenLayer()]} ${change.shift > 0 ? "+" : ""}${change.shift.toFixed(2)}.png`;
    try {
      const { display } = await decodePhoto(await sourceFile(source), { crop, displaySide: largestSaved });
      save(await pngOf(await paint(display, change.edit)), name);
    } catch (error) {
      this.#say(`The picture could not be saved: ${messageOf(error)}`, false);
    }
  }

  close(): void {
    this.#moving.abort();
  }

  #original(): Look {
    return {
      picture: this.#subject.picture as HTMLCanvasElement,
      map: mapOf(this.#subject.layers[chosenLayer()] as Layer),
    };
  }

  #outcome(layer: number): string {
    const { gini, shift, reached } = this.#look.change as Change;
    const from = this.#subject.layers[layer]?.gini.toFixed(3);
    const moved = `${shift > 0 ? "Sparser" : "Denser"} in ${plainName(layer)}, by ${Math.abs(shift).toFixed(2)} times the usual spread among photos`;
    return `${moved}. The Gini index of ${layerNames[layer]} went from ${from} to ${gini.toFixed(3)}.${reached ? "" : " That is as far as this picture goes without looking retouched."}`;
  }

  #say(text: string, isBusy: boolean): void {
    status.textContent = text;
    dialog.dataset.busy = String(isBusy);
    saveButton.disabled = isBusy || slider.valueAsNumber === 0;
  }

  #draw(): void {
    const { picture, map } = this.#showsOriginal ? this.#original() : this.#look;
    const aspect = picture.width / picture.height;
    pair.style.setProperty("--aspect", String(aspect));
    pair.classList.toggle("panorama", aspect > 2);
    for (const id of ["sculpt-photo", "sculpt-map"]) {
      const canvas = byId(id, HTMLCanvasElement);
      const [context, box] = [contextOf(canvas), resize(canvas, picture.width, aspect)];
      drawInto(context, picture, box);
      if (id === "sculpt-photo") continue;
      if (showsChanges()) drawChanges(context, this.#subject.picture as HTMLCanvasElement);
      else if (map) drawInto(Object.assign(context, { globalAlpha: 0.85 }), map, box);
    }
  }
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

let session: Session | undefined;

export async function openSculptor(subject: Subject): Promise<void> {
  const picture = subject.picture as HTMLCanvasElement;
  const sample = subject.crop ? undefined : sampleOf(subject.source);
  const pixels = contextOf(picture).getImageData(0, 0, picture.width, picture.height);
  if (sample) await agreeToDownload(["engine.wasm"], "To change a picture, Beholder downloads its program once");
  const steps = await (sample ? storedSteps(sample, pixels) : searchedSteps(pixels));
  session?.close();
  session = new Session(subject, steps);
  slider.valueAsNumber = 0;
  void session.move();
  showDialog(dialog);
}

Object.assign(slider, { min: -SCULPTING.stops, max: SCULPTING.stops });
for (const [i, layer] of SCULPTING.layers.entries()) {
  const input = html("input", { type: "radio", name: "sculpt-layer", value: layer, checked: i === 0 });
  choice.append(html("label", {}, input, capital(plainName(layer))));
}
slider.addEventListener("input", () => session?.move());
choice.addEventListener("change", () => session?.move());
shown.addEventListener("change", () => session?.show(false));
saveButton.addEventListener("click", () => session?.save());
byId("sculpt-close", HTMLButtonElement).addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || session?.close());
for (const pressed of [byId("sculpt-original", HTMLButtonElement), pair]) {
  pressed.addEventListener("pointerdown", () => session?.show(true));
  pressed.addEventListener("keydown", (event) => session?.show([" ", "Enter"].includes((event as KeyboardEvent).key)));
  for (const type of ["pointerup", "pointerleave", "pointercancel", "keyup"]) {
    pressed.addEventListener(type, () => session?.show(false));
  }
}
