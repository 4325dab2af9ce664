import { isHandheld } from "../runtime/device.ts";
import { EngineError } from "../runtime/errors.ts";
import { abortable, ignore } from "../runtime/queue.ts";
import { Pipeline } from "./pipeline.ts";
import type { AnalyzeOptions, RatedAnalysis } from "./types.ts";

export type Outcome = { analysis: RatedAnalysis; error?: undefined } | { analysis?: undefined; error: Error };

/** A file, or a way to fetch it when its turn comes. */
export type Source = Blob | (() => Promise<Blob>);

export interface BatchOptions extends Pick<AnalyzeOptions, "signal" | "resize" | "maps"> {
  /** Called once for each file, in the order in which they finish. Nothing else keeps the result. */
  onResult(outcome: Outcome, index: number): void;
  /** The most networks to run at once; by default, what suits the device. */
  workers?: number;
}

// Unpacking the weights again costs about as much as this many photos.
const photosToPayForAPipeline = 8;

/** Each pipeline takes about 250 MB. Only Chromium tells the device's memory, in GB. */
export function networksForDevice(): number {
  const { deviceMemory = isHandheld() ? 2 : 8, hardwareConcurrency = 2 } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return Math.min(hardwareConcurrency, Math.floor(deviceMemory / 2), 6);
}

/** Analyses files on the first pipeline and on others that last for this batch only. */
export async function analyzeBatch(first: Pipeline, files: readonly Source[], options: BatchOptions): Promise<void> {
  const { onResult, signal, resize, maps = false, workers = networksForDevice() } = options;
  let next = 0;
  const work = async (pipeline: Pipeline) => {
    while (next < files.length) {
      const index = next++;
      const source = files[index] as Source;
      const analyse = async () =>
        pipeline.analyze(typeof source === "function" ? await source() : source, { signal, resize, maps });
      const outcome = await analyse().then(
        (analysis): Outcome => ({ analysis }),
        (error: Error): Outcome => ({ error }),
      );
      signal?.throwIfAborted();
      // A photo that kills its decoder is one bad file. Without a network, nothing more can be done.
      if (outcome.error instanceof EngineError) await pipeline.network.loaded();
      onResult(outcome, index);
    }
  };
  // Two photos to a pipeline, so that one is decoded while the other is in the network.
  const feed = (pipeline: Pipeline) => [work(pipeline), work(pipeline)];

  // The other pipelines read the weights from storage, once the first has fetched them.
  await abortable(first.network.loaded(), signal);
  const count = Math.min(workers, Math.ceil(files.length / photosToPayForAPipeline));
  const others = Array.from({ length: count - 1 }, () => new Pipeline());
  const helping: Promise<void>[] = [];
  for (const pipeline of others) {
    // A pipeline that cannot start, for want of memory, is simply done without.
    pipeline.network.loaded().then(() => {
      for (const running of feed(pipeline)) {
        running.catch(ignore);
        helping.push(running);
      }
    }, ignore);
  }
  try {
    await Promise.all(feed(first));
    await Promise.all(helping);
  } finally {
    next = files.length;
    for (const pipeline of others) pipeline.close();
  }
}
