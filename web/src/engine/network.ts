import type { EngineCalls, Face, Layer, Reading, Resize } from "../programs.ts";
import { asset } from "../runtime/assets.ts";
import { type Bytes, type Counter, counterOf, download, forget, type Progress } from "../runtime/download.ts";
import { EngineError, messageOf } from "../runtime/errors.ts";
import { type GoWorker, startGo } from "../runtime/go-worker.ts";
import { once } from "../runtime/once.ts";
import { abortable, ignore, Queue } from "../runtime/queue.ts";
import { convolutions, engineAssets, origin, type Pack, vgg16 } from "./pack.ts";
import type { LayerOptions } from "./types.ts";

export type Engine = GoWorker<EngineCalls>;

export interface RunOptions extends LayerOptions {
  resize?: Resize;
  face?: Face;
  /** Puts into words, and rates, what has been measured so far. */
  read?(worker: Engine, record: Bytes): Promise<Reading>;
  /** Called after the convolutions. */
  onReading?(reading: Reading): void;
}

// Two downloads at once hide the gap between shards without delaying the next layer much.
const downloadsAtOnce = 2;

/** A network in a worker, which starts when it is needed. A photo follows the weights as far as they have come. */
export class Network {
  onProgress: ((progress: Progress) => void) | undefined;
  readonly #count: Counter;
  readonly #queue = new Queue();
  readonly #closed = new AbortController();
  #worker: Engine | undefined;
  /** Stage 0 starts the worker, and stage i adds the ith layer. After a failure, those that are done stay done. */
  #stages: (() => Promise<Engine>)[];

  constructor(private readonly pack: Pack = vgg16) {
    this.#count = counterOf(pack === vgg16 ? engineAssets : pack.shards, (progress) => this.onProgress?.(progress));
    this.#stages = this.#plan();
  }

  get memoryBytes(): number {
    return this.#worker?.memoryBytes ?? 0;
  }

  /** Gives the worker once it has this many layers. All the others load too. */
  loaded(layers = this.pack.shards.length): Promise<Engine> {
    return this.#load()[layers] as Promise<Engine>;
  }

  /** Has the worker to itself for a job that needs so many layers. */
  use<T>(layers: number | undefined, job: (worker: Engine) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.#queue.run(async () => {
      const worker = await abortable(this.loaded(layers), signal);
      return job(worker).finally(() => worker.call("collectGarbage").catch(ignore));
    }, signal);
  }

  run(input: Bytes, options: RunOptions) {
    const { resize = "bicubic", maps = true, scales = false, face, read, onLayer, onReading, signal } = options;
    const job = async (worker: Engine) => {
      const [, ...stages] = this.#load();
      let running = true;
      const compute = (index: number) => {
        const layer = stages[index]?.then(() => (running ? worker.call("nextLayer") : undefined));
        layer?.catch(ignore);
        return layer;
      };
      const sumUp = async () => {
        const record = await worker.call("record");
        return { record, reading: read && (await abortable(read(worker, record), signal)) };
      };
      try {
        const started = worker.call("startPhoto", { input, resize, maps, scales, face, read: read !== undefined });
        started.catch(ignore);
        const layers: Layer[] = [];
        // Asking one layer ahead keeps the worker busy while this thread draws.
        for (let next = compute(0); next; ) {
          const current = next;
          next = compute(layers.length + 1);
          const layer = (await abortable(current, signal)) as Layer;
          layers.push(layer);
          onLayer?.(layer, layers.length - 1);
          if (layers.length === convolutions && read) onReading?.((await sumUp()).reading as Reading);
        }
        await started;
        return { layers, ...(await sumUp()) };
      } finally {
        running = false;
      }
    };
    // A face is measured first, in one go.
    return this.use(face ? undefined : 0, job, signal);
  }

  close(): void {
    this.#closed.abort();
    this.#worker?.close();
  }

  #load(): Promise<Engine>[] {
    this.#closed.signal.throwIfAborted();
    if (this.#worker?.ended) [this.#worker, this.#stages] = [undefined, this.#plan()];
    const stages = this.#stages.map((stage) => stage());
    stages.at(-1)?.catch(ignore);
    return stages;
  }

  #plan(): (() => Promise<Engine>)[] {
    let onArrived = ignore;
    const start = once(() => this.#start(() => onArrived()));
    // The weights follow the program at once, so that the link is not idle while it starts.
    const linkIsFree = once(() => Promise.race([new Promise<void>((resolve) => (onArrived = resolve)), start()]));
    const [stages, downloads] = [[start], [] as (() => Promise<Bytes>)[]];
    for (const name of this.pack.shards) {
      // The answer waits for the last convolution, which therefore has the link to itself.
      const turn = downloads.at(name === vgg16.shards[convolutions] ? -1 : -downloadsAtOnce) ?? linkIsFree;
      const shard = once(() => turn().then(() => download(name, this.#count, this.#closed.signal)));
      const previous = stages.at(-1) as typeof start;
      downloads.push(shard);
      stages.push(once(async () => append(name, ...(await Promise.all([previous(), shard()])))));
    }
    return stages;
  }

  async #start(onArrived: () => void): Promise<Engine> {
    const size = asset("engine.wasm").bytes;
    const worker = await startGo<EngineCalls>("engine.wasm", (name, bytes) => {
      this.#count(name, bytes);
      if (bytes === size) onArrived();
    });
    this.#count("engine.wasm", size); // whoever fetched it
    this.#worker = worker;
    if (this.#closed.signal.aborted) worker.close();
    await worker.call("newNetwork", { name: this.pack.name, weights: origin });
    return worker;
  }
}

async function append(name: string, worker: Engine, shard: Bytes): Promise<Engine> {
  try {
    await worker.call("appendLayer", shard, [shard.buffer]);
  } catch (cause) {
    if (worker.ended) throw cause;
    // It was checked when it was stored, so the stored copy has decayed. The next try starts afresh.
    await forget(name);
    worker.close(new EngineError(`Could not read ${name}: ${messageOf(cause)}.`, { cause }));
    throw worker.ended;
  }
  worker.call("collectGarbage").catch(ignore);
  return worker;
}
