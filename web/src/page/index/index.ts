// Each part of the page sets itself up, and follows the workspace.
import "../shell/shell.ts";
import "./index.css";
import "../stage/views.ts";
import "../stage/stage.ts";
import "../stage/finding.ts";
import "../stage/photo-actions.ts";
import "../table/rows.ts";
import "../table/table.ts";
import "../rating/closer.ts";
import "../rating/fit.ts";
import "../rating/panel.ts";
import "./intake.ts";
import "./camera.ts";
import "./status.ts";
import { isHandheld, mayBeMetered } from "../../runtime/device.ts";
import { bytesToDownload, download, storageEvents } from "../../runtime/download.ts";
import { messageOf } from "../../runtime/errors.ts";
import { ignore } from "../../runtime/queue.ts";
import { byId } from "../shell/dom.ts";
import { sampleAssets, samples, sculptedAsset } from "../stage/samples.ts";
import { engine, firstAssets, sizeToAgreeTo } from "../workspace/engine.ts";
import type { Workspace } from "../workspace/state.ts";
import { change, follow, restored } from "../workspace/workspace.ts";

/** Fetches the network before it is needed, unless the visitor should be asked first. */
async function prepare(): Promise<void> {
  const size = await sizeToAgreeTo(firstAssets);
  const hint = byId("hint", HTMLSpanElement);
  if (isHandheld()) hint.textContent = "";
  if (size) {
    hint.textContent = `Your own photos need a ${size} MB download, once.`;
    const forgetHint = async () => {
      if (!(await sizeToAgreeTo(firstAssets))) hint.textContent = "";
    };
    storageEvents.addEventListener("kept", forgetHint);
    return;
  }
  try {
    await (await engine()).ready;
  } catch (error) {
    // This stops no work that can do without the engine.
    return change({ problem: { message: messageOf(error), fault: true } });
  }
  // For offline use; a file that fails now is fetched when it is needed.
  if (mayBeMetered()) return;
  for (const name of [...firstAssets, "hevc.wasm", ...samples.map(sculptedAsset), ...samples.flatMap(sampleAssets)]) {
    if ((await bytesToDownload([name])) > 0) await download(name).catch(ignore);
  }
}

// Trying again must also take up a download that no photo waits for.
const prepareUnlessFailed = ({ problem }: Workspace) => problem?.fault || prepare();
void restored.then(() => follow(prepareUnlessFailed, ({ problem }) => [problem?.fault]));
