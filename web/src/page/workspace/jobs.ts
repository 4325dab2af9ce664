import { EngineError, messageOf } from "../../runtime/errors.ts";
import { cancel, complain, dropComplaint, fault } from "./actions.ts";
import type { Workspace } from "./state.ts";
import { act, follow, restored } from "./workspace.ts";

/** The reason given when the visitor declines a download, or stops something that they asked for. */
export const declined = new DOMException("Cancelled.", "AbortError");

/** Work by its key. A job must end by changing the workspace so that its key is no longer wanted, or by throwing. */
export type Jobs = Map<string, (signal: AbortSignal) => Promise<void>>;

/** Keeps one job running for each key that the workspace has work for, and stops any other. */
export async function runJobs(where: "stage" | "table", jobsOf: (now: Workspace) => Jobs): Promise<void> {
  const running = new Map<string, AbortController>();
  await restored;
  follow((now) => {
    const wanted = jobsOf(now);
    for (const [key, stop] of running) {
      if (wanted.has(key)) continue;
      stop.abort();
      running.delete(key);
    }
    for (const [key, job] of wanted) {
      if (running.has(key)) continue;
      const stop = new AbortController();
      running.set(key, stop);
      job(stop.signal).catch((error: unknown) => {
        if (stop.signal.aborted) return;
        if (error === declined) act(cancel);
        else act(fault, where, error instanceof EngineError ? error.message : `Something went wrong: ${error}`);
      });
    }
  });
}

/** Does something that the visitor asked for, and tells them if it fails. */
export async function attempt(failure: string, work: () => Promise<unknown>): Promise<void> {
  act(dropComplaint);
  try {
    await work();
  } catch (error) {
    if (error !== declined)
      act(complain, error instanceof EngineError ? error.message : `${failure}: ${messageOf(error)}`);
  }
}
