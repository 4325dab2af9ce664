import "../shell/shell.ts";
import "./lab.css";
import { mayBeMetered } from "../../runtime/device.ts";
import { bytesToDownload } from "../../runtime/download.ts";
import { messageOf } from "../../runtime/errors.ts";
import { byId } from "../shell/dom.ts";
import { megabytes } from "../shell/numbers.ts";
import { engineFiles, startEngine } from "./engine.ts";
import { startMixer } from "./mixer.ts";
import { startPortrait } from "./portrait.ts";
import { startSandbox } from "./sandbox.ts";

const loading = byId("lab-loading", HTMLDivElement);
const status = byId("lab-status", HTMLParagraphElement);
const progress = byId("lab-progress", HTMLProgressElement);
const retry = byId("lab-retry", HTMLButtonElement);

function setReady(ready: boolean): void {
  loading.hidden = ready;
  for (const id of ["mixer", "sandbox", "own"]) byId(id, HTMLDivElement).inert = !ready;
}

function fail(error: unknown): void {
  setReady(false);
  status.textContent = messageOf(error);
  status.classList.add("error");
  progress.hidden = true;
  retry.hidden = false;
  loading.scrollIntoView({ block: "nearest" });
}

async function agreeToDownload(): Promise<void> {
  const bytes = await bytesToDownload(engineFiles);
  if (bytes === 0 || !mayBeMetered()) return;
  const agree = byId("lab-agree", HTMLButtonElement);
  status.textContent = `The lab needs a download of up to ${megabytes(bytes)} MB, once.`;
  [agree.hidden, progress.hidden] = [false, true];
  await new Promise((resolve) => agree.addEventListener("click", resolve));
  [agree.hidden, progress.hidden] = [true, false];
}

async function start(): Promise<void> {
  await agreeToDownload();
  const engine = await startEngine(({ loaded, total }) => {
    // Another file may still be arriving after one has failed.
    if (!retry.hidden) return;
    Object.assign(progress, { max: total, value: loaded });
    const text = `Loading the face space, ${megabytes(total)} MB…`;
    if (status.textContent !== text) status.textContent = text;
  });
  byId("credit", HTMLSpanElement).textContent = `The model was built from: ${engine.credit}`;
  setReady(true);
  startMixer(engine, fail);
  startSandbox(engine, fail);
  startPortrait(engine);
}

// Whatever has arrived is stored, so starting over costs only what is missing.
retry.onclick = () => location.reload();
start().catch(fail);
