// The page's one engine, and the visitor's say in downloading it.
import { type Beholder, load } from "../../beholder.ts";
import { engineAssets } from "../../engine/pack.ts";
import { raterAssets } from "../../engine/rater.ts";
import { mayBeMetered } from "../../runtime/device.ts";
import { bytesToDownload, type Progress } from "../../runtime/download.ts";
import { once } from "../../runtime/once.ts";
import { abortable, ignore } from "../../runtime/queue.ts";
import { byId } from "../shell/dom.ts";
import { megabytes } from "../shell/numbers.ts";
import { declined } from "./jobs.ts";

export const firstAssets = [...engineAssets, ...raterAssets];

const begin = () => once(() => load({ onProgress: showDownload }));
let start = begin();
const agreed = new Set<string>();
let waitingForConsent = 0;

/** The megabytes of some assets that the visitor should be asked about, if any. */
export async function sizeToAgreeTo(assets: string[]): Promise<string | undefined> {
  const bytes = mayBeMetered() ? await bytesToDownload(assets.filter((name) => !agreed.has(name))) : 0;
  return bytes > 0 ? megabytes(bytes) : undefined;
}

/** On a link that may be metered, asks before a download. It rejects with `declined` if the answer is no. */
export async function agreeToDownload(assets: string[], purpose: string, signal?: AbortSignal): Promise<void> {
  const size = await sizeToAgreeTo(assets);
  if (!size) return;
  await askToDownload(`${purpose}: ${size} MB.`, signal);
  for (const name of assets) agreed.add(name);
}

/** Resolves when the visitor agrees. The question covers the status for as long as any work waits for it. */
async function askToDownload(text: string, signal?: AbortSignal): Promise<void> {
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

/** Gives the engine, whose weights may still be arriving. */
export async function engine(signal?: AbortSignal): Promise<Beholder> {
  await agreeToDownload(firstAssets, "To analyse your own photos, Beholder downloads its network once", signal);
  const starting = start();
  const hide = () => showDownload();
  starting.then((beholder) => beholder.ready).then(hide, hide);
  return abortable(starting, signal);
}

/** Cancelling must stop a cost that the visitor agreed to. */
export async function stopDownload(): Promise<void> {
  if (agreed.size === 0 || (await bytesToDownload(engineAssets)) === 0) return;
  start().then((beholder) => beholder.close(), ignore);
  start = begin();
  agreed.clear();
}
