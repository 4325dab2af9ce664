// Code generated from beholder/wasm/lab by `go generate ./wasm/typescript`. DO NOT EDIT.

export interface BlendCurve {
  blends: Estimate[];
  parents: Estimate;
  gain: Estimate;
  bend: Estimate;
}

export interface Calls {
  findPoints(request: undefined): Landmarks;
  guessMarks(request: undefined): Landmarks;
  likeness(request: { strength: number }): Likeness;
  open(request: { space: Uint8Array<ArrayBuffer> }): Opened;
  openPortrait(request: Visitor): undefined;
  paint(request: { face: Float64Array }): Pixels;
  pointsFromMarks(request: { marks: [Vec, Vec, Vec] }): Landmarks;
  project(request: { points: Vec[] }): number;
  reference(request: undefined): Reference;
  sandbox(request: Simulation): Sandbox;
  scene(request: Setup): Scene;
}

export interface Dot {
  at: [number, number];
  side: Side;
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Landmarks {
  points: Vec[];
  outlines: number[][];
}

export interface Likeness {
  face: Float64Array;
  typicality: number;
  unlike: boolean;
}

export interface Map {
  crowd: Dot[];
  regions: Region[];
  path: [number, number][];
  reach: number;
}

export interface Opened {
  credit: string;
  members: Float64Array[];
  sides: Side[];
  defaults: Parameters;
}

export interface Parameters {
  seed: number;
  trials: number;
  dims: number;
  subspace: number;
  faces: number;
  blends: number;
  group_mean: number;
  group_sd: number;
  familiar: number;
  familiar_share: number;
  features: number;
  feature_sd: number;
  ages: number;
  age_mean: number;
  age_sd: number;
  age_boundary: number;
  age_noise: number;
}

export interface Parent {
  member: number;
  seed: number;
  side: Side;
}

export interface Pixels {
  data: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

export interface Reference {
  typicality: Float64Array;
  ratings: Float64Array;
  correlation: Estimate;
  r2: Estimate;
}

export interface Region {
  centre: [number, number];
  radius: [number, number];
  side: Side;
}

export interface Sandbox {
  map: Map;
  curve: BlendCurve;
  baseline?: BlendCurve;
  verdict: string;
}

export interface Scene {
  map: Map;
  parents: [Float64Array, Float64Array];
  steps: Step[];
  baseline: number;
  verdict: string;
  reason: string;
}

export interface Setup {
  parents: [Parent, Parent];
  task: string;
  average: boolean;
  seed: number;
}

export type Side = "first" | "neither" | "second";

export interface Simulation {
  scenario: string;
  parameters: Parameters;
}

export interface Step {
  face: Float64Array;
  typicality: number;
  taken_for: string;
  probability: number;
}

export interface Vec {
  x: number;
  y: number;
}

export interface Visitor {
  model: Uint8Array<ArrayBuffer>;
  photo: Pixels;
}
