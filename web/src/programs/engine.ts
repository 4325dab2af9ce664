// Code generated from beholder/wasm/engine by `go generate ./wasm/typescript`. DO NOT EDIT.

export interface About {
  title: string;
  question: string;
  raters: string;
  credit: string;
  terms: string;
  caution: string;
  scale: string;
  interval: string;
  accuracy: string;
  scale_known: boolean;
  weak: boolean;
}

export interface Accuracy {
  r2: number;
  r2_interval: [number, number];
  r2_paper: number;
  r2_paper_chance?: number;
  rmse: number;
  permutation_p: number;
  folds: number;
  repeats: number;
  seed: number;
  grouped_by: string;
  groups: number;
  errors: [number, number];
  coverage: number;
  cannot_tell: number;
  subgroups?: Score[];
  elsewhere?: Transfer;
}

export interface Calls {
  addModel(request: ModelFile): Facts;
  aimSculpting(request: { stop: number }): undefined;
  appendLayer(request: { shard: Uint8Array<ArrayBuffer> }): undefined;
  closePicture(request: undefined): undefined;
  collectGarbage(request: undefined): undefined;
  compare(request: Pair): string;
  csvHeader(request: Columns): Uint8Array<ArrayBuffer>;
  csvRow(request: Row): Uint8Array<ArrayBuffer>;
  decodeFile(request: { decoder?: Uint8Array<ArrayBuffer>; pixels?: Pixels }): Size;
  frame(request: Pixels): Frame;
  newNetwork(request: { name: string; weights: Origin }): undefined;
  nextLayer(request: undefined): Layer;
  nextStep(request: undefined): { step?: Step };
  openFile(request: { file: Blob }): Header;
  paint(request: { pixels: Pixels; edit: Uint8Array<ArrayBuffer> }): Pixels;
  pictureInput(request: { resize: Resize; crop?: Crop }): Uint8Array<ArrayBuffer>;
  picturePixels(request: { longest_side: number; crop?: Crop }): Pixels;
  rate(request: { model: string; records: Records }): Rating;
  read(request: { models: string[]; records: Records }): Reading;
  record(request: undefined): Uint8Array<ArrayBuffer>;
  startPhoto(request: Run): undefined;
  startSculpting(request: { pixels: Pixels; layer: number }): undefined;
}

export interface Channels {
  mean: Float32Array;
  treves_rolls: Float32Array;
}

export interface Columns {
  classic: boolean;
  model?: string;
}

export interface Crop {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Distribution {
  name: string;
  scale: [number, number];
  images: number;
  mean: number;
  deviation: number;
  percentiles: Float32Array;
  histogram: number[];
  ceiling?: number;
}

export interface Face {
  landmarks: Uint8Array<ArrayBuffer>;
  pixels: Pixels;
}

export interface Facts {
  about: About;
  portrait: boolean;
  siglip: boolean;
  long_side: number;
  ratings: Distribution;
  cv: Accuracy;
}

export interface Finding {
  kind: Kind;
  sentence: string;
  percentiles: Float64Array;
  groups: Rank[];
}

export interface Frame {
  layers: Layer[];
  reading: Reading;
}

export interface Header {
  format: string;
  memory: number;
  for_browser: Uint8Array<ArrayBuffer>;
}

export interface Inputs {
  classic?: Uint8Array<ArrayBuffer>;
  siglip?: Uint8Array<ArrayBuffer>;
}

export type Kind = "abstract" | "blank" | "everyday" | "portraits" | "representational" | "text";

export interface Layer {
  name: string;
  gini: number;
  treves_rolls: number;
  zeros: number;
  mean: number;
  hoyer: number;
  kurtosis: number;
  lorenz: Float32Array;
  channels?: Channels;
  side: number;
  maps: MapsOfFloat32Array;
  scales?: MapsOfScale;
}

export interface MapsOfFloat32Array {
  local: Float32Array;
  influence: Float32Array;
}

export interface MapsOfScale {
  local: Scale;
  influence: Scale;
}

export interface ModelFile {
  key: string;
  name: string;
  file: Blob;
}

export interface Origin {
  weights: string;
  weights_source: string;
  preprocess: string;
  resize: Resize;
  siglip_weights?: string;
  siglip_source?: string;
}

export interface Pair {
  names: [string, string];
  records: [Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>];
  kind?: Kind;
}

export interface Pixels {
  data: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

export interface Prediction {
  cannot_tell?: string;
  in_training?: boolean;
  rating: number;
  low: number;
  high: number;
  percentile: number;
  contributions: Float64Array;
  gini: Float64Array;
}

export interface Rank {
  name: string;
  percentile: number;
  words: string;
}

export interface Rating {
  model: string;
  predictors: string;
  nearest: boolean;
  prediction?: Prediction;
  cannot_tell?: string;
  sentence?: string;
  map?: RatingMap;
  facts?: Facts;
}

export interface RatingMap {
  side: number;
  values: Float32Array;
  scale: Scale;
}

export interface Reading {
  kind: Kind;
  guess: string;
  finding: Finding;
  findings: Record<string, Finding>;
  ratings: Rating[];
}

export interface Records {
  record: Uint8Array<ArrayBuffer>;
  sha256?: Uint8Array<ArrayBuffer>;
  inputs?: Inputs;
}

export type Resize = "bicubic" | "nearest";

export interface Row {
  columns: Columns;
  name: string;
  records: Records;
  classic?: Uint8Array<ArrayBuffer>;
}

export interface Run {
  input: Uint8Array<ArrayBuffer>;
  resize: Resize;
  maps: boolean;
  scales: boolean;
  read: boolean;
  face?: Face;
}

export interface Scale {
  min: number;
  max: number;
}

export interface Score {
  name: string;
  images: number;
  r2: number;
  rmse: number;
  bias: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Step {
  edit: Uint8Array<ArrayBuffer>;
  gini: number;
  shift: number;
  reached: boolean;
  pixels: Pixels;
  influence: Float32Array;
  scale: Scale;
}

export interface Transfer {
  name: string;
  images: number;
  cannot_tell: number;
  r: number;
}
