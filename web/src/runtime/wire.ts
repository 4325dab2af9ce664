// Values as the bytes that Go's wasm/wire reads and writes: the arrays, JSON that refers to them, and its length.
import type { Bytes } from "./download.ts";

const readers = {
  Uint8Array: (memory: ArrayBuffer) => new Uint8Array(memory),
  Float32Array: (memory: ArrayBuffer) => new Float32Array(memory),
  Float64Array: (memory: ArrayBuffer) => new Float64Array(memory),
  number: (memory: ArrayBuffer) => new Float64Array(memory)[0],
  steps: (memory: ArrayBuffer, step = 1) => new Float32Array(new Int16Array(memory)).map((steps) => steps * step),
};
type Reference = { $?: [type: keyof typeof readers, start: number, end: number, step?: number] };

/** Gives a value's bytes in parts, so that an array is not copied and a Blob not read until they are joined. */
export function encode(value: unknown): (Bytes | Blob)[] {
  const parts: (Bytes | Blob)[] = [];
  let end = 0;
  const refer = (type: string, part: ArrayBufferView | Blob) => {
    const start = end;
    parts.push(part instanceof Blob ? part : (new Uint8Array(part.buffer, part.byteOffset, part.byteLength) as Bytes));
    end += part instanceof Blob ? part.size : part.byteLength;
    return { $: [type, start, end] };
  };
  const json = JSON.stringify(value ?? null, (_name, item: unknown) => {
    if (item instanceof Float32Array || item instanceof Float64Array) return refer(item.constructor.name, item);
    if (item instanceof Blob || ArrayBuffer.isView(item)) return refer("Uint8Array", item);
    return typeof item === "number" && !Number.isFinite(item) ? refer("number", Float64Array.of(item)) : item;
  });
  const text = new TextEncoder().encode(json);
  return [...parts, text, new Uint8Array(Uint32Array.of(text.length).buffer)];
}

/** Copies a value out of a message. */
export function decode(message: Bytes): unknown {
  const [length = 0] = new Uint32Array(message.slice(-4).buffer);
  return JSON.parse(new TextDecoder().decode(message.subarray(-4 - length, -4)), (_name, item: Reference | null) => {
    if (!item?.$) return item;
    const [type, start, end, step] = item.$;
    return readers[type](message.slice(start, end).buffer, step);
  });
}
