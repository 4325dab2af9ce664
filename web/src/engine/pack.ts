import type { Origin } from "../programs.ts";

// Written into the script by the build.
declare const PACK: { origin: Origin; layers: string[]; convolutions: number; blocks: string[] };

/** Names the weights of both networks. */
export const origin = PACK.origin;
/** The name that results give to VGG16's weights. */
export const weightsName = origin.weights;
export const layerNames = PACK.layers;
/** The first layers, which are all that a finding or a rating needs. */
export const convolutions = PACK.convolutions;

export interface Pack {
  name: "vgg16" | "siglip";
  /** The assets that hold each layer's weights. */
  shards: string[];
}

export const vgg16: Pack = { name: "vgg16", shards: layerNames.map((name) => `weights/${name}`) };
export const siglip: Pack = { name: "siglip", shards: PACK.blocks.map((name) => `weights/${name}`) };

/** Everything that analysing a JPEG takes. */
export const engineAssets = ["engine.wasm", ...vgg16.shards];
