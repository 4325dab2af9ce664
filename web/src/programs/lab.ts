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
  likeness(request: { strength: number }): Painted;
  open(request: { space: Uint8Array<ArrayBuffer> }): Opened;
  openPortrait(request: Visitor): undefined;
  paintParent(request: Parent): Pixels;
  paintStep(request: { step: number }): Pixels;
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

export interface Map {
  crowd: Dot[];
  regions: Region[];
  path: [number, number][];
  reach: number;
}

export interface Opened {
  credit: string;
  sides: Side[];
  defaults: Parameters;
}

export interface Painted {
  pixels: Pixels;
  typicality: number;
  unlike: boolean;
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
  pairs: number;
  verdict: string;
}

export interface Scene {
  map: Map;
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
  typicality: number;
  takenFor: string;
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
