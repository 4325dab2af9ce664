import { EngineError, messageOf } from "../../runtime/errors.ts";
import { cancelled, say } from "./status.ts";

export interface Task {
  /** Names the input in a message about it. */
  subject: string;
  /** Does the work and returns what to tell the visitor. */
  run(signal: AbortSignal, busy: (message: string) => void): Promise<string>;
}

/** Runs one task at a time: a new one replaces the last. Every way that one can end is told to the visitor. */
export class TaskRunner {
  #running: AbortController | undefined;
  #busy: (() => void) | undefined;
  readonly #behind: TaskRunner | undefined;

  /** When a task ends well, the status goes back to any that is still running behind. */
  constructor(behind?: TaskRunner) {
    this.#behind = behind;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Shows the running task's status again, and tells whether there is one. */
  sayBusy(): boolean {
    this.#busy?.();
    return this.#busy !== undefined;
  }

  async start(task: Task): Promise<void> {
    this.#running?.abort();
    const running = new AbortController();
    this.#running = running;
    const busy = (message: string) => {
      if (running.signal.aborted) return;
      this.#busy = () => say("busy", message, { Cancel: () => running.abort(cancelled) });
      this.#busy();
    };
    const again = () => void this.start(task);
    try {
      const outcome = await task.run(running.signal, busy);
      running.signal.throwIfAborted();
      if (!this.#behind?.sayBusy()) say("idle", outcome);
    } catch (error) {
      if (this.#running !== running) return;
      if (error instanceof DOMException && error.name === "AbortError") say("idle", "Cancelled.", { Resume: again });
      else if (error instanceof EngineError) say("failed", error.message, { "Try again": again });
      else say("failed", `${task.subject}: ${messageOf(error)}`);
    } finally {
      if (this.#running === running) this.#running = this.#busy = undefined;
    }
  }
}

export const batchTasks = new TaskRunner();
export const photoTasks = new TaskRunner(batchTasks);
