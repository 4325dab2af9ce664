// Code generated from beholder/wasm/extras by `go generate ./wasm/typescript`. DO NOT EDIT.

export interface Calls {
  classic(request: { pixels: Pixels; long_side: number }): Classic;
  columns(request: RatingsSheet): string[];
  fit(request: RatingsSheet): Fitted;
}

export interface Classic {
  values: Record<string, number>;
  missing: Record<string, string>;
  record: Uint8Array<ArrayBuffer>;
}

export interface File {
  name: string;
  data: Blob;
}

export interface Fitted {
  model: Uint8Array<ArrayBuffer>;
  images: number;
  accuracy: string;
  notes: string[];
  summary: string[];
  warnings: string[];
}

export interface Inputs {
  classic?: Uint8Array<ArrayBuffer>;
  siglip?: Uint8Array<ArrayBuffer>;
}

export interface Pixels {
  data: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

export interface RatingsSheet {
  files: File[];
  join: File[];
  images: string[];
  photos: Record<string, Records>;
  settings: Record<string, string>;
}

export interface Records {
  record: Uint8Array<ArrayBuffer>;
  sha256?: Uint8Array<ArrayBuffer>;
  inputs?: Inputs;
}
