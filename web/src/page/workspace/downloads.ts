// The parts of the status line that ask about a download and follow it.
import type { Progress } from "../../runtime/download.ts";
import { abortable } from "../../runtime/queue.ts";
import { byId } from "../shell/dom.ts";
import { megabytes } from "../shell/offline.ts";
import { declined } from "./jobs.ts";

let waitingForConsent = 0;

/** Resolves when the visitor agrees. The question covers the status for as long as any work waits for it. */
export async function askToDownload(text: string, signal?: AbortSignal): Promise<void> {
  const question = byId("consent", HTMLDivElement);
  const [yes, no] = [byId("consent-yes", HTMLButtonElement), byId("consent-no", HTMLButtonElement)];
  byId("consent-text", HTMLElement).textContent = text;
  question.hidden = false;
  yes.focus({ preventScroll: true });
  waitingForConsent++;
  const answer = new Promise<void>((resolve, reject) => {
    yes.addEventListener("click", () => resolve(), { once: true });
    no.addEventListener("click", () => reject(declined), { once: true });
  });
  try {
    await abortable(answer, signal);
  } finally {
    question.hidden = --waitingForConsent === 0;
  }
}

/** Shows how much of the network has arrived, or nothing. */
export function showDownload(progress?: Progress): void {
  byId("download", HTMLSpanElement).hidden = !progress;
  if (!progress) return;
  Object.assign(byId("download-bar", HTMLProgressElement), { max: progress.total, value: progress.loaded });
  byId("download-text", HTMLSpanElement).textContent =
    `Network ${megabytes(progress.loaded)} of ${megabytes(progress.total)} MB`;
}
