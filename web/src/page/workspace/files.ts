// The files and results that the workspace knows by id. Each is also put in the tab's storage, to outlast a reload.

import type { MetricName, Records } from "../../engine/types.ts";
import type { Classic, Layer, Pixels } from "../../programs.ts";
import type { Bytes } from "../../runtime/download.ts";
import { InputError } from "../../runtime/errors.ts";
import { decode, encode } from "../../runtime/wire.ts";
import { store, stored } from "../shell/tab-storage.ts";
import type { Block, Given, Model } from "./state.ts";

/** What the table keeps of a photo. */
export interface Result {
  metrics: Pick<Layer, MetricName>[];
  record: Bytes;
  sha256: Bytes;
  thumbnail: Pixels;
}

type Parts = { file: Blob; result: Result; siglip: Bytes } & Record<Exclude<Block, "siglip">, Classic>;

const folder = "workspace/";
const nameOf = (id: string, part: keyof Parts) => `${folder}${id}/${encodeURIComponent(part)}`;

/** Every part, by name. After a reload a file is only in storage, as a whole set would not fit in memory. */
const parts = new Map<string, unknown>();

export function setPart<Part extends keyof Parts>(id: string, part: Part, value: Parts[Part]): void {
  parts.set(nameOf(id, part), value);
  store(nameOf(id, part), value instanceof Blob ? value : new Blob(encode(value)));
}

export const partOf = <Part extends keyof Parts>(id: string, part: Part) =>
  parts.get(nameOf(id, part)) as Parts[Part] | undefined;

export const hasPart = (id: string, part: keyof Parts) => parts.has(nameOf(id, part));

/** Gives a file an id, by which the workspace can hold it. */
export function addFile(name: string, file: Blob): Given {
  const id = crypto.randomUUID();
  setPart(id, "file", file);
  return { id, name };
}

export async function fileOf(id: string): Promise<Blob> {
  const content = partOf(id, "file") ?? (await stored(nameOf(id, "file")));
  if (!content) throw new InputError("the browser did not keep the file; remove it, and choose it again");
  return content instanceof Blob ? content : new Blob([content]);
}

/** What Go needs of a measured photo, with the blocks that a model reads. */
export function recordsOf(id: string, model?: Pick<Model, "blocks">): Records {
  const { record, sha256 } = partOf(id, "result") as Result;
  const classic = model?.blocks.find((block) => block !== "siglip");
  const siglip = model?.blocks.includes("siglip") ? partOf(id, "siglip") : undefined;
  return { record, sha256, inputs: { classic: classic && partOf(id, classic)?.record, siglip } };
}

/** Reads back the results that the last page in this tab stored under some names. */
export async function restoreParts(names: string[]): Promise<void> {
  const restore = async (name: string) => {
    const bytes = name.endsWith("/file") ? undefined : await stored(name);
    parts.set(name, bytes && decode(new Uint8Array(bytes)));
  };
  await Promise.all(names.filter((name) => name.startsWith(folder)).map(restore));
}

export function keepOnly(files: Given[]): void {
  const ids = new Set(files.map(({ id }) => id));
  for (const name of parts.keys()) {
    if (ids.has(name.split("/")[1] as string)) continue;
    parts.delete(name);
    store(name, undefined);
  }
}
