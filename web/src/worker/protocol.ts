// What a worker is sent, and what it answers. It answers in order.
import type { Failure, Pixels } from "../programs.ts";

/** What every worker does, beside the functions of its program. */
export interface OwnCalls {
  start(program: WebAssembly.Module): Promise<void>;
  decodeInBrowser(request: { format: string; file: Blob }): Promise<Pixels>;
}

export interface Request {
  name: string;
  request: unknown;
}

export interface Reply {
  result?: unknown;
  failure?: Failure;
  /** Why the worker cannot go on. */
  crash?: string;
  memoryBytes: number;
}
