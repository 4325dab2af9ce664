// The table of the workspace's photos, and the controls around it.

import { storageEvents } from "../../runtime/download.ts";
import { button, byId, html, save } from "../shell/dom.ts";
import { setSheet, showColumns } from "../workspace/actions.ts";
import { engine } from "../workspace/engine.ts";
import { partOf, recordsOf } from "../workspace/files.ts";
import { attempt } from "../workspace/jobs.ts";
import { modelControl, tableModel } from "../workspace/model.ts";
import { isWaiting, raterOf, type Workspace } from "../workspace/state.ts";
import { tally } from "../workspace/summary.ts";
import { act, clearAll, follow, workspace } from "../workspace/workspace.ts";
import { drawTable } from "./batch-table.ts";
import { type Choice, choices } from "./columns.ts";

const mostOffered = 4;
const heldOutNote =
  " “Held out” marks a photo that the model learned from. Its rating was predicted while it was left out.";
const shippedNote = "by the model named under each, on its own scale. To rate a face, pick it and ask.";
const metric = byId("batch-metric", HTMLSelectElement);
const saveButton = byId("batch-save", HTMLButtonElement);

async function saveCSV(): Promise<void> {
  const [{ photos }, model] = [workspace.value, raterOf(workspace.value)];
  const rows = photos.flatMap(({ id, label, measured }) =>
    measured ? { name: label, ...recordsOf(id, model), classic: partOf(id, "classic") } : [],
  );
  save(await (await engine()).csv(rows, { model: await tableModel() }), "beholder.csv");
}

function drawFiles({ offered, sheet }: Workspace): void {
  const unused = offered.filter(({ id }) => !sheet?.files.some((file) => file.id === id));
  const each =
    offered.length > mostOffered
      ? []
      : unused.map((file) => button(`Fit to ${file.name}`, () => act(setSheet, [file])));
  const all =
    unused.length > 1 ? [button(`Fit to all ${offered.length} sheets as one`, () => act(setSheet, offered))] : [];
  byId("sheets-found", HTMLSpanElement).replaceChildren(...each, ...all);
  byId("batch-model", HTMLSpanElement).replaceChildren(modelControl());
}

const isSet = () => workspace.value.photos.length > 2;

// A photo's rating comes next to its maps. It fills in late, though, and must not push a running table off the screen.
const placeRatings = () => byId(isSet() ? "fit" : "stage", HTMLElement).after(byId("ratings", HTMLElement));

// Laying out a long table takes as long as analysing a photo, so it rests for a millisecond a row between drawings.
const longTable = 200;
let restsUntil = 0;
let nextDrawing = 0;

function drawRows(): void {
  const { photos } = workspace.value;
  const rest = restsUntil - performance.now();
  clearTimeout(nextDrawing);
  if (photos.length > longTable && rest > 0) {
    nextDrawing = self.setTimeout(drawRows, rest);
    return;
  }
  drawTable();
  restsUntil = performance.now() + photos.length;
}

function draw(now: Workspace): void {
  const { photos } = now;
  byId("batch", HTMLElement).hidden = photos.length === 0;
  byId("batch-count", HTMLParagraphElement).textContent = tally(now);
  const waiting = photos.filter(isWaiting).length;
  Object.assign(byId("batch-bar", HTMLProgressElement), {
    hidden: waiting === 0,
    max: photos.length,
    value: photos.length - waiting,
  });
  saveButton.disabled = !photos.some(({ measured }) => measured);
  metric.value = now.columns;
  const { label, meaning } = choices[now.columns];
  const about = now.model?.about;
  const accuracy = about?.accuracy ?? (now.siglip && shippedNote);
  const heldOut = photos.some(({ rating }) => rating?.heldOut) ? heldOutNote : "";
  byId("batch-meaning", HTMLParagraphElement).replaceChildren(
    `${label}: ${meaning} `,
    html("span", { class: about?.weak && "error" }, accuracy ? `Rating: ${accuracy}${heldOut}` : ""),
  );
  drawRows();
}

metric.append(...Object.entries(choices).map(([value, { label }]) => html("option", { value }, label)));
metric.addEventListener("change", () => act(showColumns, metric.value as Choice));
saveButton.addEventListener("click", () => attempt("The table could not be saved", saveCSV));
byId("batch-clear", HTMLButtonElement).addEventListener("click", () => {
  if ((!isSet() && !workspace.value.sheet) || confirm("Remove every photo, sheet and model from this tab?")) clearAll();
});
storageEvents.addEventListener("tab refused", () => byId("batch-unkept", HTMLElement).removeAttribute("hidden"));
follow(placeRatings, () => [isSet()]);
follow(draw, ({ photos, columns, model, siglip }) => [photos, columns, model, siglip]);
follow(drawFiles, ({ offered, sheet, model }) => [offered, sheet?.files, model]);
