import type { Crop, EngineCalls, Header, Resize } from "../programs.ts";
import { download } from "../runtime/download.ts";
import { type GoWorker, WorkerQueue } from "../runtime/go-worker.ts";
import { once } from "../runtime/once.ts";
import { abortable, ignore, Queue } from "../runtime/queue.ts";
import { imageDataOf } from "./pixels.ts";

/** A decoded photo, upright and in sRGB. It lasts as long as the call to Decoder.use that made it. */
export type Picture = Awaited<ReturnType<typeof decodePicture>>;

// A 12-megapixel JPEG stays below both. Past the first, photos take turns across
// all decoders. Past the second, a worker is replaced.
const largePhoto = 64 << 20;
const grownWorker = 64 << 20;
const largePhotos = new Queue();

// Checked before the file is read, so that a stray video is refused at once.
const largestFile = 500e6;

/** Decodes photos, one at a time, in a worker apart from the network's. */
export class Decoder extends WorkerQueue<EngineCalls> {
  constructor() {
    super("engine.wasm", grownWorker);
  }

  async use<T>(file: Blob, work: (picture: Picture) => Promise<T>, signal?: AbortSignal): Promise<T> {
    if (!(file instanceof Blob)) throw new TypeError("a photo must be a Blob or a File");
    if (file.size > largestFile) {
      throw new Error(
        `the file is too large (the limit is ${largestFile / 1e6} MB); if it is a photo, use the command line`,
      );
    }
    return this.run(async (worker) => {
      try {
        const header = await worker.call("openFile", file);
        const job = async () => work(await decodePicture(worker, header, signal));
        return await (header.memory > largePhoto ? largePhotos.run(job, signal) : job());
      } finally {
        worker.call("closePicture").catch(ignore);
      }
    }, signal);
  }
}

// FFmpeg's decoder is LGPL, so it stays a file of its own that anyone may replace.
const hevcDecoder = once(() => download("hevc.wasm"));

async function decodePicture(worker: GoWorker<EngineCalls>, header: Header, signal?: AbortSignal) {
  const { format, for_browser: forBrowser } = header;
  const decoder = format === "HEIC" ? await abortable(hevcDecoder(), signal) : undefined;
  const file = new Blob([forBrowser]);
  const pixels = file.size > 0 ? await worker.call("decodeInBrowser", { format, file }) : undefined;
  const size = await worker.call("decodeFile", { decoder, pixels }, pixels ? [pixels.data.buffer] : []);
  return {
    ...size,
    /** The 224 x 224 RGB pixels for the network. */
    input: (resize: Resize, crop?: Crop) => worker.call("pictureInput", { resize, crop }),
    /** The picture with its proportions kept, shrunk if a side is longer than this. */
    pixels: (side: number, crop?: Crop) => worker.call("picturePixels", { longest_side: side, crop }).then(imageDataOf),
  };
}

/** For work that needs no network, and so waits for no weights. */
export const spare = new Decoder();

/** Decodes a photo of any format without the network's weights, and shrinks it if a side is longer than this. */
export function decodePhoto(file: Blob, longestSide: number, crop?: Crop, signal?: AbortSignal): Promise<ImageData> {
  return spare.use(file, (picture) => picture.pixels(longestSide, crop), signal);
}
