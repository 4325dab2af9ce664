// Maps in their colours.

import type { MapName } from "../../engine/types.ts";
import type { Scale } from "../../programs.ts";
import { type Box, canvasOf, drawInto } from "../shell/canvas.ts";
import { html } from "../shell/dom.ts";
import type { Subject } from "../workspace/state.ts";
import { workspace } from "../workspace/workspace.ts";
import { sharedScale } from "./subjects.ts";
import { hasPositions } from "./words.ts";

// Written into the script by the build, from internal/measure/heatmap: 256 colours as base64 RGBA.
declare const PALETTES: Record<MapName, string>;

const unpack = (base64: string) => Uint8ClampedArray.from(atob(base64), (letter) => letter.charCodeAt(0));
const palettes = { local: unpack(PALETTES.local), influence: unpack(PALETTES.influence) };

/** Draws a layer's map over its photo. A grid of neurons has no photo under it, and keeps its cells sharp. */
export function drawHeatmap(context: CanvasRenderingContext2D, box: Box, of: Subject, index: number, opacity: number) {
  const [layer, { picture }, { map }] = [of.layers[index], of, workspace.value];
  if (!layer) return;
  context.save();
  if (picture && hasPositions(layer)) {
    drawInto(context, picture, box);
    context.globalAlpha = opacity;
  }
  drawInto(context, coloured(layer.maps[map], map, sharedScale(index)), box, hasPositions(layer));
  context.restore();
}

/** A map's colours from its low end to its high end, one pixel high. */
export function ramp(map: MapName): HTMLCanvasElement {
  return canvasOf(new ImageData(palettes[map], 256, 1));
}

/** The colours, with what their ends mean. */
export function legend(map: MapName, { low, high }: { low: string; high: string }): HTMLElement {
  return html("div", { class: "legend" }, ramp(map), html("span", {}, low), html("span", {}, high));
}

/** A square map in its colours, one pixel a position. */
export function coloured(values: Float32Array, map: MapName, { min, max }: Scale): HTMLCanvasElement {
  const side = Math.sqrt(values.length);
  const image = new ImageData(side, side);
  const pixels = new Uint32Array(image.data.buffer);
  const palette = new Uint32Array(palettes[map].buffer);
  const flat = map === "influence" ? 128 : 0;
  for (let i = 0; i < values.length; i++) {
    const step = max > min ? Math.floor((256 * ((values[i] as number) - min)) / (max - min)) : flat;
    pixels[i] = palette[Math.min(Math.max(step, 0), 255)] as number;
  }
  return canvasOf(image);
}
