import type { Remedy } from "../programs.ts";

/** A fault of the browser, the network or the device, rather than of one input. Its message is for the visitor. */
export class EngineError extends Error {
  override name = "EngineError";
}

/** A fault of one input, as Go reported it, with the settings that would mend it. */
export class InputError extends Error {
  readonly remedies: Remedy[];

  constructor(message: string, remedies: Remedy[] = []) {
    super(message);
    this.remedies = remedies;
  }
}

/** The text to show for anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
