import type { OwnCalls, Reply } from "../worker/go.worker.ts";
import { type Bytes, type Counter, download, forget } from "./download.ts";
import { EngineError, InputError } from "./errors.ts";
import { once } from "./once.ts";
import { ignore, Queue } from "./queue.ts";

/** The program for all that a first visit does not need. It is stored compressed, whatever the host does. */
export const extrasAsset = "extras.wasm.zlib";

/** Bytes may be given as a Blob, which is then read in the worker and not on the page. */
type OrBlobs<T> = T extends Bytes ? Bytes | Blob : T | { [Field in keyof T]: OrBlobs<T[Field]> };
type RequestOf<F> = F extends (request: infer R) => unknown ? OrBlobs<R> : never;
type ResultOf<F> = F extends (request: never) => infer R ? Awaited<R> : never;
type Arguments<F> = RequestOf<F> extends undefined ? [] : [request: RequestOf<F>, move?: Transferable[]];

/** A Go program in a worker, with the functions that programs.ts lists. It answers calls in order. */
export class GoWorker<Calls> {
  /** The size of the worker's wasm memory at its last reply. It never shrinks. */
  memoryBytes = 0;
  /** Why the worker has crashed or been closed, if it has. */
  ended: Error | undefined;
  readonly #worker: Worker;
  readonly #waiting: { resolve(result: never): void; reject(error: unknown): void }[] = [];

  constructor(script: string) {
    this.#worker = new Worker(script);
    this.#worker.onmessage = ({ data: { result, failure, crash, memoryBytes } }: MessageEvent<Reply>) => {
      this.memoryBytes = memoryBytes;
      if (crash) this.close(new EngineError(crash));
      else if (failure) this.#waiting.shift()?.reject(new InputError(failure.message, failure.remedies));
      else this.#waiting.shift()?.resolve(result as never);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.close(new EngineError(`The engine stopped: ${event.message || "its worker could not start"}.`));
    };
  }

  /** The request is copied, but for a Blob and for the buffers to move, which the caller then loses. */
  readonly call = <Name extends keyof (Calls & OwnCalls) & string>(
    name: Name,
    ...[request, move = []]: Arguments<(Calls & OwnCalls)[Name]>
  ) =>
    new Promise<ResultOf<(Calls & OwnCalls)[Name]>>((resolve, reject) => {
      if (this.ended) throw this.ended;
      this.#worker.postMessage({ name, request }, move);
      this.#waiting.push({ resolve, reject });
    });

  /** Ends the worker at once and frees its memory. Calls under way are rejected. */
  close(reason: Error = new DOMException("The worker was closed.", "AbortError")): void {
    this.ended ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.ended);
  }
}

// Only a worker started from a blob is bound by the page's content security policy, which is in a meta tag.
const script = once(async () =>
  URL.createObjectURL(new Blob([await download("go.worker.js")], { type: "text/javascript" })),
);
const programs = new Map<string, () => Promise<WebAssembly.Module>>();

// The smallest module that uses a vector: (func (result v128) i32.const 0 i8x16.splat).
const simdProbe = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
]);

/** Starts a worker that runs a wasm asset, such as "engine.wasm". Workers of one program share its compiled code. */
export async function startGo<Calls>(name: string, count?: Counter): Promise<GoWorker<Calls>> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(simdProbe)) {
    throw new EngineError(
      "This browser cannot run WebAssembly with SIMD. " +
        "Use Safari 16.4, Chrome 111, Firefox 121 or later, outside any lockdown mode.",
    );
  }
  const program = programs.get(name) ?? once(() => compile(name, count));
  programs.set(name, program);
  // The worker starts while its program arrives.
  const compiling = program();
  compiling.catch(ignore);
  const worker = new GoWorker<unknown>(await script());
  try {
    await worker.call("start", await compiling);
  } catch (error) {
    worker.close();
    throw error;
  }
  return worker as GoWorker<Calls>;
}

const inflate = (bytes: Bytes) =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

async function compile(name: string, count?: Counter): Promise<WebAssembly.Module> {
  const bytes = await download(name, count);
  try {
    return await WebAssembly.compile(name.endsWith(".zlib") ? await inflate(bytes) : bytes);
  } catch (cause) {
    await forget(name);
    throw new EngineError(`This browser could not compile ${name}: ${cause}`, { cause });
  }
}

/** Runs jobs in turn on one worker. Wasm memory never shrinks, so one that has grown past a limit is replaced. */
export class WorkerQueue<Calls> {
  readonly #queue = new Queue();
  #worker: GoWorker<Calls> | undefined;

  constructor(
    private readonly program: string,
    private readonly mostBytes: number,
  ) {}

  get memoryBytes(): number {
    return this.#worker && !this.#worker.ended ? this.#worker.memoryBytes : 0;
  }

  run<T>(job: (worker: GoWorker<Calls>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.#queue.run(async () => {
      if (!this.#worker || this.#worker.ended) this.#worker = await startGo<Calls>(this.program);
      const worker = this.#worker;
      signal?.throwIfAborted();
      // Go cannot be interrupted in any gentler way.
      const stop = () => worker.close(signal?.reason);
      signal?.addEventListener("abort", stop);
      try {
        return await job(worker);
      } finally {
        signal?.removeEventListener("abort", stop);
        if (worker.memoryBytes > this.mostBytes) worker.close();
      }
    }, signal);
  }

  /** Starts the worker ahead of the first job. */
  warm(): Promise<void> {
    return this.run(async () => {});
  }

  /** Ends the worker once the jobs in hand are done. A later job starts another. */
  close(): void {
    void this.#queue.run(async () => this.#worker?.close());
  }
}
