// Gives the engine the rating models that a question needs.

import type { Facts } from "../programs.ts";
import { assetNames } from "../runtime/assets.ts";
import { download } from "../runtime/download.ts";
import type { Engine } from "./network.ts";
import { siglip } from "./pack.ts";

const modelAsset = (name: string) => `models/${name}.json`;
const shipped = assetNames("models/").map((asset) => asset.slice("models/".length, -".json".length));
const siglipModels = shipped.filter((name) => name.endsWith("-siglip"));
const vggModels = shipped.filter((name) => !siglipModels.includes(name));
const readsFaces = (name: string) => name.startsWith("portraits-");
export const landmarksAsset = "faces/landmarks.bin";

/** What rating any picture downloads, and what a portrait adds to that. */
export const raterAssets = vggModels.filter((name) => !readsFaces(name)).map(modelAsset);
export const portraitAssets = [landmarksAsset, ...vggModels.filter(readsFaces).map(modelAsset)];
/** What closer ratings download. */
export const siglipAssets = [...siglip.shards, ...siglipModels.map(modelAsset)];

/** A model in a worker, which knows it by its key. */
type Added = { key: string; facts: Facts };

/** The models that each worker has, by a shipped model's name or by a visitor's file. */
const added = new WeakMap<Engine, Map<string | Blob, Promise<Added>>>();

/** Gives the worker a shipped model, or one from `beholder fit`, once. */
export function addModel(worker: Engine, source: string | Blob): Promise<Added> {
  const models = added.get(worker) ?? new Map<string | Blob, Promise<Added>>();
  added.set(worker, models);
  const send = async () => {
    const model =
      typeof source === "string"
        ? { key: source, name: source, file: await download(modelAsset(source)) }
        : { key: crypto.randomUUID(), name: source instanceof File ? source.name : "own", file: source };
    return { key: model.key, facts: await worker.call("addModel", model) };
  };
  const adding = models.get(source) ?? send();
  models.set(source, adding);
  adding.catch(() => models.delete(source));
  return adding;
}

/** Gives the worker VGG16's models and the visitor's, and returns their keys. Those for faces wait to be asked for. */
export async function addVGGModels(worker: Engine, portrait?: boolean, own?: Blob): Promise<string[]> {
  await Promise.all(vggModels.filter((name) => portrait || !readsFaces(name)).map((name) => addModel(worker, name)));
  return own ? [...vggModels, (await addModel(worker, own)).key] : vggModels;
}

/** Gives the worker SigLIP's models, and the visitor's if it reads that network. It returns their keys. */
export async function addSigLIPModels(worker: Engine, own?: Blob): Promise<string[]> {
  const models = await Promise.all([...siglipModels, ...(own ? [own] : [])].map((model) => addModel(worker, model)));
  return models.flatMap(({ key, facts }) => (facts.siglip ? key : []));
}

/** A model from `beholder fit`, or whichever of SigLIP's shipped models suits each picture. */
export type ModelChoice = Blob | "auto";

export async function keyOf(worker: Engine, model: ModelChoice): Promise<string> {
  return model === "auto" ? addSigLIPModels(worker).then(() => model) : (await addModel(worker, model)).key;
}
