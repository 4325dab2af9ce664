// Runs one Go program and passes calls to the functions that it exports through wasm/bridge.
import "wasm_exec";
import type { Failure } from "../programs.ts";
import type { Bytes } from "../runtime/download.ts";
import { InputError, messageOf } from "../runtime/errors.ts";
import { Queue } from "../runtime/queue.ts";
import { decode, encode } from "../runtime/wire.ts";
import { decodeInBrowser } from "./bitmap.ts";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
declare const goBridge: { reserve(bytes: number): number; call(name: string): [address: number, bytes: number] };
declare const fs: { writeSync(fd: number, bytes: Uint8Array): number };

type Request = { name: string; request: unknown };
/** `crash` says why the worker cannot go on. */
type Outcome = { result?: unknown; failure?: Failure; crash?: string };
export type Reply = Outcome & { memoryBytes: number };

/** What every worker does, beside the functions of its program. */
const ownCalls = { start, decodeInBrowser };
export type OwnCalls = typeof ownCalls;

let memory: WebAssembly.Memory | undefined;
// The buffer is taken anew after each call, which may have grown the memory.
const memoryAt = (address: number, bytes: number) => new Uint8Array(memory?.buffer as ArrayBuffer, address, bytes);

// Go prints why it is about to exit, and gives no other sign of the cause.
let printed = "";
fs.writeSync = (_fd, bytes) => {
  printed += new TextDecoder().decode(bytes);
  return bytes.length;
};

async function start(program: WebAssembly.Module): Promise<void> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(program, go.importObject);
  memory = instance.exports.mem as WebAssembly.Memory;
  // main runs as far as bridge.Serve before run yields.
  void go.run(instance);
}

async function read(part: Bytes | Blob): Promise<Bytes> {
  try {
    return part instanceof Blob ? new Uint8Array(await part.arrayBuffer()) : part;
  } catch {
    throw new InputError("the file could not be read; it may have been moved or changed");
  }
}

/** It throws if Go has exited. */
async function callGo({ name, request }: Request): Promise<Outcome> {
  const parts = await Promise.all(encode(request).map(read));
  let address = goBridge.reserve(parts.reduce((bytes, part) => bytes + part.length, 0));
  for (const part of parts) {
    memoryAt(address, part.length).set(part);
    address += part.length;
  }
  return decode(memoryAt(...goBridge.call(name))) as Outcome;
}

async function outcomeOf(call: Request): Promise<Outcome> {
  const own = ownCalls[call.name as keyof OwnCalls];
  try {
    return own ? { result: await own(call.request as never) } : await callGo(call);
  } catch (error) {
    if (error instanceof InputError) return { failure: { message: error.message, remedies: [] } };
    const cause = printed || messageOf(error);
    return {
      crash: /memory/i.test(cause)
        ? "The browser ran out of memory. Close other tabs, or try a smaller photo."
        : `The engine stopped: ${cause.trim().split("\n")[0]}`,
    };
  }
}

function buffersIn(value: unknown): Transferable[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

async function answer(call: Request): Promise<void> {
  const reply: Reply = { ...(await outcomeOf(call)), memoryBytes: memory?.buffer.byteLength ?? 0 };
  postMessage(reply, { transfer: buffersIn(reply) });
}

const calls = new Queue();
addEventListener("message", ({ data }: MessageEvent<Request>) => calls.run(() => answer(data)));
