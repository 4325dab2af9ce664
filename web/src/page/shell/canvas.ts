// Canvases, as every page uses them.
import { html } from "./dom.ts";

export type Box = Pick<DOMRect, "x" | "y" | "width" | "height">;

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser has no memory left for drawing.");
  return context;
}

export function canvasOf(pixels: ImageData): HTMLCanvasElement {
  const canvas = html("canvas", { width: pixels.width, height: pixels.height });
  contextOf(canvas).putImageData(pixels, 0, 0);
  return canvas;
}

/** Sizes a canvas, which clears it, and gives the box that fills it. */
export function resize(canvas: HTMLCanvasElement, width: number, aspect: number): Box {
  canvas.width = Math.max(Math.round(width), 1);
  canvas.height = Math.max(Math.round(width / aspect), 1);
  return { x: 0, y: 0, width: canvas.width, height: canvas.height };
}

export function drawInto(
  context: CanvasRenderingContext2D,
  image: HTMLCanvasElement | ImageBitmap,
  box: Box,
  smooth = true,
): void {
  context.imageSmoothingEnabled = smooth;
  // The costly filter only shows where the size changes much.
  const zoom = box.width / image.width;
  context.imageSmoothingQuality = zoom > 4 || zoom < 0.5 ? "high" : "low";
  context.drawImage(image, box.x, box.y, box.width, box.height);
}

/** Copies an image to a new canvas, by default of its own size. */
export function scaled(image: HTMLCanvasElement | ImageBitmap, width = image.width, aspect = width / image.height) {
  const canvas = html("canvas");
  drawInto(contextOf(canvas), image, resize(canvas, width, aspect));
  return canvas;
}

export function pngOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("the browser has no memory left for the picture")),
    );
  });
}
