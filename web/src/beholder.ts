// The public module, beholder.js. docs/javascript.md describes it.
import { decodePhoto, spare } from "./engine/decoder.ts";
import { type LiveOptions, watch } from "./engine/live.ts";
import { Pipeline } from "./engine/pipeline.ts";
import { pixelsOf } from "./engine/pixels.ts";
import { analyzeBatch, type BatchOptions, type Source } from "./engine/pool.ts";
import { addModel, addSigLIPModels, keyOf, type ModelChoice } from "./engine/rater.ts";
import { sculptureOf } from "./engine/sculpture.ts";
import type { Analysis, AnalyzeOptions, LayerOptions, RatedAnalysis, Records } from "./engine/types.ts";
import type { Classic, ExtrasCalls, Facts, Kind, Rating } from "./programs.ts";
import type { Bytes, Progress } from "./runtime/download.ts";
import { extrasAsset, WorkerQueue } from "./runtime/go-worker.ts";
import { abortable } from "./runtime/queue.ts";

export { EngineError, InputError } from "./runtime/errors.ts";
export type { Beholder };

type Named = { name: string } & Records;
type LoadOptions = { onProgress?: (progress: Progress) => void; signal?: AbortSignal };
type PreviewOptions = Pick<AnalyzeOptions, "resize" | "crop" | "signal">;
/** `longSide` is the size in pixels to scale the picture to, as a model asks; by default, its own. */
type ClassicOptions = Pick<AnalyzeOptions, "crop" | "signal"> & { longSide?: number };

/** Leaves out the rest of an analysis, which need not be copied to a worker. */
const recordsOf = ({ record, sha256, inputs }: Records) => ({ record, sha256, inputs });

/** Starts the engine. It resolves while the weights are still streaming in. */
export async function load({ onProgress }: Pick<LoadOptions, "onProgress"> = {}): Promise<Beholder> {
  const pipeline = new Pipeline();
  pipeline.network.onProgress = onProgress;
  try {
    await Promise.all([pipeline.network.loaded(0), pipeline.decoder.warm()]);
  } catch (error) {
    pipeline.close();
    throw error;
  }
  return new Beholder(pipeline);
}

class Beholder {
  readonly #pipeline: Pipeline;
  readonly #classic = new WorkerQueue<ExtrasCalls>(extrasAsset, 128 << 20);

  constructor(pipeline: Pipeline) {
    this.#pipeline = pipeline;
  }

  /** Resolves once all the weights are in. After a failed download, asking again tries again. */
  get ready(): Promise<void> {
    return this.#pipeline.network.loaded().then(() => {});
  }

  /** The wasm memory of the networks and their decoder, in bytes. */
  get memoryBytes(): number {
    const { network, siglip, decoder } = this.#pipeline;
    return network.memoryBytes + siglip.memoryBytes + decoder.memoryBytes;
  }

  /** Analyses an image file. Calls that overlap take turns. */
  async analyze(file: Blob, options: AnalyzeOptions = {}): Promise<RatedAnalysis> {
    const { ratings = true, classic = false, model } = options;
    const facts = model && (await this.facts(model));
    const [longSide, siglip] = [facts?.long_side, options.siglip || facts?.siglip];
    const inputs = longSide ? { classic: (await this.classic(file, { ...options, longSide })).record } : undefined;
    const analysis = await this.#pipeline.analyze(file, { ...options, ratings, siglip }, inputs);
    return { ...analysis, classic: classic ? await this.classic(file, options) : undefined };
  }

  /** Gives the 47 classic measures of an image file. They need no weights. */
  classic(file: Blob, { crop, signal, longSide = 0 }: ClassicOptions = {}): Promise<Classic> {
    return this.#classic.run(async (worker) => {
      const pixels = pixelsOf(await decodePhoto(file, Infinity, crop, signal));
      return worker.call("classic", { pixels, long_side: longSide }, [pixels.data.buffer]);
    }, signal);
  }

  /** Loads SigLIP ahead of need. Aborting stops the download. */
  async loadSigLIP({ onProgress, signal }: LoadOptions = {}): Promise<void> {
    const network = this.#pipeline.siglip;
    network.onProgress = onProgress;
    try {
      await abortable(network.loaded().then(addSigLIPModels), signal);
    } finally {
      network.onProgress = undefined;
      if (signal?.aborted) this.#pipeline.closeSigLIP();
    }
  }

  /** Gives what SigLIP's models read of an image file: the `siglip` of an analysis's `inputs`. */
  async siglip(file: Blob, { resize, crop, signal }: PreviewOptions = {}): Promise<Bytes> {
    const input = await this.preview(file, { resize, crop, signal });
    return (await this.#pipeline.siglip.run(input, { resize, signal })).record;
  }

  /** Says which of two pictures is sparser, and where, among a kind: by default, that of the second. */
  async compare(a: Named, b: Named, { kind }: { kind?: Kind } = {}): Promise<{ sentence: string }> {
    const worker = await this.#pipeline.network.loaded(0);
    return { sentence: await worker.call("compare", { names: [a.name, b.name], records: [a.record, b.record], kind }) };
  }

  /** Describes a model from `beholder fit`. It rejects if the file is not one for these weights. */
  async facts(model: Blob): Promise<Facts> {
    return (await addModel(await this.#pipeline.network.loaded(0), model)).facts;
  }

  /** Rates analyses with such a model, or with "auto" by SigLIP's. */
  async rate(model: ModelChoice, analyses: readonly Records[]): Promise<Rating[]> {
    const worker = await this.#pipeline.network.loaded(0);
    const key = await keyOf(worker, model);
    return Promise.all(analyses.map((analysis) => worker.call("rate", { model: key, records: recordsOf(analysis) })));
  }

  /** Analyses a video's frames, through the convolutions and on all cores, until the signal aborts. */
  watch(video: HTMLVideoElement, options: LiveOptions): Promise<void> {
    return watch(this.#pipeline.network, video, options);
  }

  /** Starts changing a picture's sparsity. */
  async sculpt(picture: ImageData) {
    return sculptureOf(this.#pipeline.network, picture);
  }

  /** Gives the 224 x 224 RGB pixels that the network would see. It needs no weights. */
  preview(file: Blob, { resize = "bicubic", crop, signal }: PreviewOptions = {}): Promise<Bytes> {
    return this.#pipeline.decoder.use(file, (picture) => picture.input(resize, crop), signal);
  }

  /** Analyses 224 x 224 RGB pixels as they are. */
  async analyzeInput(input: Bytes, options: LayerOptions = {}): Promise<Analysis> {
    if (!(input instanceof Uint8Array) || input.length !== 224 * 224 * 3) {
      throw new TypeError("analyzeInput takes a Uint8Array of 224 x 224 x 3 bytes");
    }
    return this.#pipeline.analyzeInput(input, options);
  }

  /** Analyses many files on several cores. A bad file stops nothing. */
  analyzeAll(files: Iterable<Source>, options: BatchOptions): Promise<void> {
    return analyzeBatch(this.#pipeline, [...files], options);
  }

  /** Gives the table that `beholder analyze --format csv` writes, with the classic measures if any row has them. */
  async csv(rows: readonly Named[], { model }: { model?: ModelChoice } = {}): Promise<Blob> {
    const worker = await this.#pipeline.network.loaded(0);
    const columns = { model: model && (await keyOf(worker, model)), classic: rows.some(({ classic }) => classic) };
    const lines = [await worker.call("csvHeader", columns)];
    for (const row of rows) {
      const [name, classic] = [row.name.normalize(), row.classic?.record];
      lines.push(await worker.call("csvRow", { columns, name, classic, records: recordsOf(row) }));
    }
    return new Blob(lines, { type: "text/csv" });
  }

  /** Stops any download and frees the workers. */
  close(): void {
    this.#pipeline.close();
    this.#classic.close();
    spare.close();
  }
}
