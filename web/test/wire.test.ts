import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "../src/runtime/wire.ts";

const bytesOf = async (value: unknown) => new Uint8Array(await new Blob(encode(value)).arrayBuffer());

// wasm/wire/wire_test.go holds Go's end to the same bytes.
test("a small message has the bytes that Go expects", async () => {
  const want = '\0\0\x80\x3f{"on_off":[true,false],"v":{"$":["Float32Array",0,4]}}\x36\0\0\0';
  const got = await bytesOf({ on_off: [true, false], v: Float32Array.of(1), gone: undefined });
  assert.equal(Buffer.from(got).toString("latin1"), want);
});

test("text, NaN, parts of arrays and files come back as they went", async () => {
  const value = { text: "\ufeffé 🙂", missing: Number.NaN, part: Float64Array.of(1, 2, 3).subarray(1), none: [] };
  const got = decode(await bytesOf({ ...value, file: new Blob(["ab"]) }));
  assert.deepEqual(got, { ...value, file: Uint8Array.of(97, 98) });
});
