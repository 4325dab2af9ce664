// What the table keeps of an analysis, whether the table or the stage made it.
import { pixelsOf } from "../../engine/pixels.ts";
import type { RatedAnalysis } from "../../engine/types.ts";
import { canvasOf, contextOf, scaled } from "../shell/canvas.ts";
import { blockDone, photoDone } from "./actions.ts";
import { setPart } from "./files.ts";
import { act } from "./workspace.ts";

export function keepResult(id: string, analysis: RatedAnalysis): void {
  const { layers, record, sha256, inputs } = analysis;
  const metrics = layers.map(({ maps, lorenz, channels, scales, ...metrics }) => metrics);
  setPart(id, "result", { metrics, record, sha256, thumbnail: thumbnailOf(analysis) });
  if (inputs?.siglip) {
    setPart(id, "siglip", inputs.siglip);
    act(blockDone, id, "siglip");
  }
  act(photoDone, id, { measured: true, error: undefined });
}

/** Made from the network's input, since scaling a large photo a second time would slow a batch. */
function thumbnailOf({ input, width, height }: RatedAnalysis) {
  const side = Math.sqrt(input.length / 3);
  const pixels = new ImageData(side, side);
  const { data } = pixels;
  for (let from = 0, to = 0; to < data.length; to++) data[to] = to % 4 === 3 ? 255 : (input[from++] as number);
  const canvas = scaled(canvasOf(pixels), 72 * Math.min(width / height, 1), width / height);
  return pixelsOf(contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height));
}
