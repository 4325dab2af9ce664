import type { Classic, Crop, Inputs, Layer, Reading, Resize, Size } from "../programs.ts";
import type { Bytes } from "../runtime/download.ts";

export const metricNames = ["gini", "treves_rolls", "zeros", "mean", "hoyer", "kurtosis"] as const;
export type MetricName = (typeof metricNames)[number];
export type MapName = "local" | "influence";

export interface LayerOptions {
  /** Called with each layer as soon as its weights have arrived and it is computed. */
  onLayer?: (layer: Layer, index: number) => void;
  signal?: AbortSignal;
  /** Whether to compute the maps; true by default. */
  maps?: boolean;
  /** Whether to choose a colour scale for each map; false by default. */
  scales?: boolean;
}

export interface AnalyzeOptions extends LayerOptions {
  resize?: Resize;
  crop?: Crop;
  /** Whether to predict ratings; true by default. */
  ratings?: boolean;
  /** Whether to look for one face and rate it as a portrait; false by default. */
  portrait?: boolean;
  /** A model from `beholder fit`, to rate with beside the shipped ones. */
  model?: Blob;
  /** Whether to rate with SigLIP in place of VGG16; by default, only if the model reads it. */
  siglip?: boolean;
  /** Whether to add the classic measures; false by default. */
  classic?: boolean;
  /** Called with all that can be said once the convolutions have run, which is long before the last weights arrive. */
  onReading?: (reading: Reading) => void;
  /** Called with the photo as decoded and cropped, at most 1,024 pixels a side. */
  onPicture?: (picture: ImageData, whole: Size) => void;
}

export interface Analysis {
  layers: Layer[];
  weights: string;
  resize: Resize;
  /** The 224 x 224 RGB pixels that the network saw. */
  input: Bytes;
  /** What Go needs of all this for a table, a rating or a fit. Scripts do not look inside. */
  record: Bytes;
}

/** An analysis, with the size of the whole upright photo. */
export interface RatedAnalysis extends Analysis, Size, Partial<Reading> {
  /** Of the file. */
  sha256: Bytes;
  ratings: Reading["ratings"];
  classic?: Classic;
  /** What the `model` reads beside the record, if it does. */
  inputs?: Inputs;
}

/** All that a table, a rating or a fit needs of an analysis. */
export type Records = Pick<RatedAnalysis, "record"> & Partial<Pick<RatedAnalysis, "sha256" | "classic" | "inputs">>;
