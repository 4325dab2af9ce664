import "../shell/shell.ts";
import "./index.css";
import { isHandheld, mayBeMetered } from "../../runtime/device.ts";
import { download, storageEvents } from "../../runtime/download.ts";
import { messageOf } from "../../runtime/errors.ts";
import { ignore } from "../../runtime/queue.ts";
import "../rating/fit.ts";
import "../rating/panel.ts";
import { offerSheets } from "../rating/sheets.ts";
import { byId } from "../shell/dom.ts";
import { showBatch } from "./batch.ts";
import { startDetail } from "./detail.ts";
import { engine, sizeToAgreeTo } from "./engine.ts";
import { hooks } from "./hooks.ts";
import { type Delivery, startIntake } from "./intake.ts";
import { showPhoto, showSample, startPhotoActions } from "./photo.ts";
import { listSamples, sampleAssets, samples } from "./samples.ts";
import { startStage } from "./stage.ts";
import { currentState, say } from "./status.ts";

function receive({ photos, sheet, sheetsFound, model }: Delivery): void {
  const [first] = photos;
  if (photos.length > 1) offerSheets(sheetsFound);
  if (photos.length > 1) void showBatch(photos);
  else if (first) void showPhoto({ name: first.name, file: async () => first.file });
  else if (!sheet && !model) say("failed", "There are no photos in that.");
  if (sheet) hooks.sheet.set(sheet);
  if (model) hooks.model.set(model);
}

/** Fetches the network before it is needed, unless the visitor should be asked first. */
async function prepare(): Promise<void> {
  const size = await sizeToAgreeTo();
  const hint = byId("hint", HTMLSpanElement);
  if (isHandheld()) hint.textContent = "";
  if (size) {
    hint.textContent = `Your own photos need a ${size} MB download, once.`;
    const forgetHint = async () => {
      if (!(await sizeToAgreeTo())) hint.textContent = "";
    };
    storageEvents.addEventListener("kept", forgetHint);
    return;
  }
  try {
    await (await engine()).ready;
  } catch (error) {
    const again = () => {
      say("idle", "");
      void prepare();
    };
    // A task that is waiting for the engine reports the same failure itself.
    await firstSample;
    if (currentState() === "idle") say("failed", messageOf(error), { "Try again": again });
    return;
  }
  // For offline use; a sample that fails now is fetched when it is chosen.
  if (!mayBeMetered()) for (const name of samples.flatMap(sampleAssets)) await download(name).catch(ignore);
}

startStage();
startDetail();
startPhotoActions();
listSamples(showSample);
startIntake(receive);
const firstSample = samples[0] && showSample(samples[0]);
void prepare();
