// Decodes AVIF with the browser's own decoder.
import type { Pixels } from "../programs.ts";
import { InputError } from "../runtime/errors.ts";

// iOS refuses a canvas above 16 megapixels, so the picture is read in tiles.
const tileSide = 2048;

export async function decodeInBrowser({ format, file }: { format: string; file: Blob }): Promise<Pixels> {
  // Go applies the colour profile, so that every browser gives the same result.
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new InputError(
      `the ${format} file is damaged or truncated, or this browser cannot read it; save it again as JPEG`,
    );
  });
  const { width, height } = bitmap;
  const data = new Uint8Array(4 * width * height);
  const canvas = new OffscreenCanvas(Math.min(width, tileSide), Math.min(height, tileSide));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no memory left for a canvas");
  context.globalCompositeOperation = "copy";
  for (let top = 0; top < height; top += tileSide) {
    for (let left = 0; left < width; left += tileSide) {
      context.drawImage(bitmap, -left, -top);
      const tile = context.getImageData(0, 0, Math.min(tileSide, width - left), Math.min(tileSide, height - top));
      const row = 4 * tile.width;
      for (let y = 0; y < tile.height; y++) {
        data.set(tile.data.subarray(y * row, (y + 1) * row), 4 * ((top + y) * width + left));
      }
    }
  }
  bitmap.close();
  return { data, width, height };
}
