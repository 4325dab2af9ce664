// The button that loads SigLIP, for closer ratings.
import { siglipAssets } from "../../engine/rater.ts";
import { bytesToDownload } from "../../runtime/download.ts";
import { byId } from "../shell/dom.ts";
import { attempt, declined } from "../workspace/jobs.ts";
import { loadSigLIP } from "../workspace/model.ts";
import { follow, workspace } from "../workspace/workspace.ts";

const button = byId("closer", HTMLButtonElement);
let loading: AbortController | undefined;

async function draw(): Promise<void> {
  button.hidden = !!workspace.value.siglip;
  const megabytes = Math.round((await bytesToDownload(siglipAssets)) / 1e6);
  button.textContent = loading ? "Stop loading" : `A closer rating${megabytes > 0 ? `, ${megabytes} MB` : ""}`;
}

async function load(): Promise<void> {
  loading = new AbortController();
  void draw();
  const { signal } = loading;
  await attempt("The closer rating could not be loaded", () => loadSigLIP(signal));
  loading = undefined;
  await draw();
}

button.addEventListener("click", () => (loading ? loading.abort(declined) : load()));
follow(draw, ({ siglip }) => [siglip]);
