import { asset, assetURL, siteRoot } from "./assets.ts";
import { EngineError, messageOf } from "./errors.ts";
import { ignore } from "./queue.ts";
import { openStorage } from "./storage.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export type Progress = { loaded: number; total: number };
/** Is told how many bytes of an asset have arrived. */
export type Counter = (name: string, bytes: number) => void;

const retryDelays = [300, 1200];
const stallLimit = 20_000;
const storage = openStorage(siteRoot);
const unreachable = new EngineError(
  "This needs a part of Beholder that is not on this device yet, and the site cannot be reached. Connect and try " +
    "again. “Keep everything for offline use”, at the foot of the page, then stores every part.",
);
let writing: Promise<unknown> = Promise.resolve();
// While downloads can be stored, a second copy in the browser's own cache would only cost time and room.
let firstTry: RequestCache = "no-store";

/** Fires "kept" or "denied" after each attempt to store a download for the next visit, and "tab refused". */
export const storageEvents = new EventTarget();

/**
 * Gives an asset's bytes, from storage or else from the network. A download is
 * checked against its hash, tried three times, and then kept for offline use.
 */
export async function download(name: string, count: Counter = ignore, signal?: AbortSignal): Promise<Bytes> {
  const url = assetURL(name);
  const stored = await readStored(url);
  if (stored?.length === asset(name).bytes) {
    count(name, stored.length);
    return stored;
  }
  if (!isSecureContext) throw new EngineError("Beholder needs an https address, or localhost, to check its downloads.");
  for (let attempt = 0; ; attempt++) {
    signal?.throwIfAborted();
    try {
      // A retry must not get the same damaged copy from the browser's cache.
      const bytes = await fetchVerified(name, attempt === 0 ? firstTry : "reload", count, signal);
      writing = Promise.all([writing, store(url, new Response(bytes))]);
      return bytes;
    } catch (cause) {
      signal?.throwIfAborted();
      count(name, 0);
      const delay = retryDelays[attempt];
      if (delay === undefined) {
        throw cause === unreachable
          ? cause
          : new EngineError(`Could not download ${name}: ${messageOf(cause)}.`, { cause });
      }
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
}

/** Reports how much of these assets has arrived in all. */
export function counterOf(names: string[], onProgress: (progress: Progress) => void): Counter {
  const arrived = new Map<string, number>();
  const sum = (bytesOf: (name: string) => number) => names.reduce((total, name) => total + bytesOf(name), 0);
  return (name, bytes) => {
    arrived.set(name, bytes);
    onProgress({ loaded: sum((each) => arrived.get(each) ?? 0), total: sum((each) => asset(each).bytes) });
  };
}

/** The number of bytes that download would take from the network for these assets. */
export async function bytesToDownload(names: readonly string[]): Promise<number> {
  await writing;
  const requests = await (await storage)?.keys().catch(() => []);
  const stored = new Set(requests?.map((request) => request.url));
  return names.reduce((sum, name) => sum + (stored.has(assetURL(name)) ? 0 : asset(name).bytes), 0);
}

/** Drops a stored copy that turned out to be unusable. */
export async function forget(name: string): Promise<void> {
  await (await storage)?.delete(assetURL(name));
}

async function readStored(url: string): Promise<Bytes | undefined> {
  try {
    const response = await (await storage)?.match(url);
    return response && new Uint8Array(await response.arrayBuffer());
  } catch {
    return undefined;
  }
}

async function store(url: string, response: Response): Promise<void> {
  const kept = await (await storage)?.put(url, response).then(
    () => true,
    () => false,
  );
  if (!kept) firstTry = "default";
  storageEvents.dispatchEvent(new Event(kept ? "kept" : "denied"));
}

async function fetchVerified(name: string, cache: RequestCache, count: Counter, signal?: AbortSignal) {
  const expected = asset(name);
  const request = new AbortController();
  const stop = () => request.abort();
  signal?.addEventListener("abort", stop);
  let timer = 0;
  const expectMore = () => {
    clearTimeout(timer);
    timer = self.setTimeout(stop, stallLimit);
  };
  const interrupted = (): never => {
    throw unreachable;
  };
  try {
    expectMore();
    const response = await fetch(assetURL(name), { cache, signal: request.signal }).catch(interrupted);
    if (response.status === 404) throw new Error("it is missing; if the site has been updated, reload the page");
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    // The size comes from the build: a host that compresses makes Content-Length useless.
    const bytes = new Uint8Array(expected.bytes);
    const reader = response.body.getReader();
    for (let filled = 0; ; ) {
      const { value } = await reader.read().catch(interrupted);
      if (!value) break;
      if (filled + value.length > bytes.length) throw new Error("it arrived damaged");
      bytes.set(value, filled);
      filled += value.length;
      expectMore();
      count(name, filled);
    }
    if ((await sha256(bytes)) !== expected.sha256) throw new Error("it arrived damaged");
    return bytes;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

async function sha256(bytes: Bytes): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
