// Pixels pass between Go and a canvas without being copied.
import type { Pixels } from "../programs.ts";

export function pixelsOf({ data, width, height }: ImageData): Pixels {
  return { data: new Uint8Array(data.buffer), width, height };
}

export function imageDataOf({ data, width, height }: Pixels): ImageData {
  return new ImageData(new Uint8ClampedArray(data.buffer), width, height);
}
