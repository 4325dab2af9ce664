// Fits a model to the workspace's sheet and its photos, again whenever either changes.
import type { ExtrasCalls, Fitted } from "../../programs.ts";
import { InputError, messageOf } from "../../runtime/errors.ts";
import { extrasAsset, WorkerQueue } from "../../runtime/go-worker.ts";
import { whenChanged } from "../shell/changed.ts";
import { button, byId, html, save } from "../shell/dom.ts";
import { count } from "../shell/numbers.ts";
import { changeSheet, giveSheetTo, setModel, setSheet } from "../workspace/actions.ts";
import { agreeToDownload } from "../workspace/engine.ts";
import { fileOf, recordsOf } from "../workspace/files.ts";
import { attempt, declined } from "../workspace/jobs.ts";
import { chip, loadModel, modelFile } from "../workspace/model.ts";
import { photosOfSheet, setsToChooseFrom } from "../workspace/sets.ts";
import type { Block, Given, Photo, Sheet, Workspace } from "../workspace/state.ts";
import { baseName, isWaiting } from "../workspace/state.ts";
import { act, follow, workspace } from "../workspace/workspace.ts";
import { mainSettings, otherSettings, remedyControl, settingControl, settingValue } from "./settings.ts";

const section = byId("fit", HTMLElement);
const outcome = byId("fit-outcome", HTMLDivElement);
let running: AbortController | undefined;
let columns: string[] = [];
const fitter = new WorkerQueue<ExtrasCalls>(extrasAsset, 64 << 20);

const tell = (text: string, ...more: Node[]) => outcome.replaceChildren(html("p", {}, text), ...more);
const nameOf = ([first, ...rest]: Given[]) =>
  `${first?.name}${rest.length > 0 ? ` and ${count(rest.length, "more file")}` : ""}`;
const contentsOf = (files: Given[]) =>
  Promise.all(files.map(async ({ id, name }) => ({ name, data: await fileOf(id) })));

/** In the order in which the command line would take them, so that both deal the same folds. */
const measuredPhotos = () =>
  photosOfSheet(workspace.value)
    .filter(({ measured }) => measured)
    .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));

/** What a fit reads beside the network's measures. */
const blocksToFit = ({ siglip, sheet }: Workspace): Block[] =>
  siglip && !sheet?.settings.predictors ? ["siglip"] : [];

/** A cancelled table is fitted as far as it has come, but to every photo's blocks. */
function waitsForPhotos(now: Workspace): boolean {
  const photos = photosOfSheet(now);
  const lacksBlock = ({ measured, blocks }: Photo) => measured && blocksToFit(now).some((b) => !blocks.includes(b));
  return photos.some(lacksBlock) || (!now.stopped.table && photos.some(isWaiting));
}

async function fit(sheet: Sheet, signal: AbortSignal): Promise<Fitted> {
  const images = measuredPhotos().map(({ name }) => name);
  const blocks = blocksToFit(workspace.value);
  const photos = Object.fromEntries(measuredPhotos().map(({ id, name }) => [name, recordsOf(id, { blocks })]));
  await agreeToDownload([extrasAsset], "To fit a model, Beholder downloads its program once", signal);
  const [files, join] = [await contentsOf(sheet.files), await contentsOf(sheet.join)];
  const request = { files, join, images, photos, settings: sheet.settings };
  return fitter.run(async (worker) => {
    // Whatever is wrong with the sheet, the fit says so.
    columns = await worker.call("columns", request).catch(() => []);
    drawControls();
    return worker.call("fit", request);
  }, signal);
}

/** There is no model until the visitor answers, so the question comes into view, and an earlier fit rates no more. */
function ask(...question: Node[]): void {
  outcome.replaceChildren(...question);
  outcome.scrollIntoView({ block: "nearest" });
  if (workspace.value.followsFit) act(setModel, undefined, true);
}

function askForSet(sheet: Sheet): void {
  const choices = setsToChooseFrom(workspace.value).map((set) =>
    button(`The ${set.length} photos from ${set[0]?.label} on`, () => act(giveSheetTo, set)),
  );
  const question = `Some sets here have the same file names. Which is ${nameOf(sheet.files)} about?`;
  ask(html("p", {}, question), html("div", { class: "row" }, ...choices));
}

function refit(): void {
  running?.abort();
  const [{ sheet }, job] = [workspace.value, new AbortController()];
  running = job;
  if (!sheet) return;
  if (setsToChooseFrom(workspace.value).length > 0) {
    askForSet(sheet);
    return;
  }
  const isEarly = measuredPhotos().length === 0 || waitsForPhotos(workspace.value);
  if (isEarly) {
    tell(`A model will be fitted to ${nameOf(sheet.files)} once its photos are here and analysed.`);
    return;
  }
  const again = button("Try again", refit);
  const cancel = () => {
    job.abort();
    ask(html("p", {}, "Cancelled."), again);
  };
  tell(`Fitting a model to ${nameOf(sheet.files)}…`, button("Cancel", cancel));
  fit(sheet, job.signal).then(
    (fitted) => job.signal.aborted || show(fitted, sheet, job.signal),
    (error: unknown) => {
      if (job.signal.aborted) return;
      if (error === declined) return cancel();
      const remedies =
        error instanceof InputError ? error.remedies.map((remedy) => remedyControl(remedy, columns)) : undefined;
      ask(
        html("p", { class: "error" }, messageOf(error)),
        remedies ? html("ul", { class: "remedies" }, ...remedies) : again,
      );
    },
  );
}

/** Says which photos a model was not fitted to, and why. */
function leftOut({ images }: Fitted): string {
  const [{ photos }, candidates] = [workspace.value, photosOfSheet(workspace.value)];
  const reasons = {
    "still to be analysed": candidates.filter(isWaiting).length,
    "that could not be read": candidates.filter(({ error }) => error !== undefined).length,
    "without a rating": measuredPhotos().length - images,
    "from another set with the same file names": photos.length - candidates.length,
  };
  const parts = Object.entries(reasons).flatMap(([reason, n]) => (n > 0 ? `${n} ${reason}` : []));
  return parts.length > 0
    ? `Fitted to only ${images} of the ${count(photos.length, "photo")}. Left out: ${parts.join("; ")}.`
    : "";
}

let describeLeftOut = () => {};

/** A new fit takes the place of the one in use. After a reload it is the same, and the ratings stand. */
async function replaceModel(file: File, signal: AbortSignal): Promise<void> {
  const isSame = (await (await modelFile())?.text()) === (await file.text());
  if (!isSame) await loadModel(file, true, signal).catch((error: unknown) => signal.aborted || Promise.reject(error));
}

function show(fitted: Fitted, sheet: Sheet, signal: AbortSignal): void {
  const name = `${baseName(sheet.files[0]?.name ?? "").replace(/\.\w+$/, "")} model.json`;
  const file = new File([fitted.model], name, { type: "application/json" });
  const rate = () => loadModel(file, true).then(() => byId("batch", HTMLElement).scrollIntoView({ block: "start" }));
  const keep = button("Save model", () => save(file, name), { id: "fit-save" });
  const use = button("Rate photos with it", () => attempt(name, rate), { id: "fit-use" });
  if (workspace.value.followsFit) void attempt(name, () => replaceModel(file, signal));
  const partial = html("p", { class: "error" });
  describeLeftOut = () => partial.replaceChildren(leftOut(fitted));
  describeLeftOut();
  outcome.replaceChildren(
    html("p", {}, html("b", {}, fitted.accuracy)),
    partial,
    ...fitted.warnings.map((warning) => html("p", { class: "error" }, warning)),
    html("p", { class: "note" }, fitted.notes.join(" ")),
    html("details", {}, html("summary", {}, "The figures in full"), html("p", {}, fitted.summary.join(" "))),
    html("div", { class: "row" }, keep, use),
  );
}

function drawControls(): void {
  const { sheet } = workspace.value;
  section.hidden = !sheet;
  if (!sheet) return;
  const focused = document.activeElement?.id;
  const { files, alternative } = sheet;
  const swap = files.length < (alternative?.length ?? 0) ? "Add it to the earlier sheet" : "Use the new file alone";
  const joined =
    sheet.join.length > 0 ? [chip(`Joined: ${nameOf(sheet.join)}`, () => act(changeSheet, { join: [] }))] : [];
  byId("fit-files", HTMLSpanElement).replaceChildren(
    chip(`Sheet: ${nameOf(sheet.files)}`, () => act(setSheet, [])),
    ...joined,
    ...(alternative ? [button(swap, () => act(changeSheet, { files: alternative, alternative: files }))] : []),
  );
  // A setting that is in force stays in sight.
  const inSight = [...mainSettings, ...otherSettings.filter(settingValue)];
  const controls = (names: string[]) => names.map((name) => settingControl(name, columns, "fit"));
  byId("fit-settings", HTMLDivElement).replaceChildren(...controls(inSight));
  byId("fit-more-settings", HTMLDivElement).replaceChildren(
    ...controls(otherSettings.filter((name) => !inSight.includes(name))),
    button("Join a sheet about the photos", () => byId("join", HTMLInputElement).click()),
  );
  if (focused?.startsWith("fit-")) document.getElementById(focused)?.focus({ preventScroll: true });
}

function forgetColumns(): void {
  columns = [];
}

const refitIfChanged = whenChanged(refit);

function update(now: Workspace): void {
  const measured =
    waitsForPhotos(now) ||
    photosOfSheet(now)
      .flatMap(({ id, measured }) => (measured ? id : []))
      .join();
  refitIfChanged(now.sheet, setsToChooseFrom(now).flat().length, now.siglip, measured);
  describeLeftOut();
}

follow(forgetColumns, ({ sheet }) => [sheet?.files]);
follow(drawControls, ({ sheet }) => [sheet]);
follow(update, ({ photos, sheet, stopped, siglip }) => [photos, sheet, stopped.table, siglip]);
