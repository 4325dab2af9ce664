// A row for each photo, sortable by any column. Only the rows that have changed are drawn again.
import { imageDataOf } from "../../engine/pixels.ts";
import { canvasOf } from "../shell/canvas.ts";
import { whenChanged } from "../shell/changed.ts";
import { button, byId, html } from "../shell/dom.ts";
import { formatNumber } from "../shell/numbers.ts";
import { open, removePhoto } from "../workspace/actions.ts";
import { partOf } from "../workspace/files.ts";
import { type Photo, raterOf } from "../workspace/state.ts";
import { act, workspace } from "../workspace/workspace.ts";
import { type Column, columnsOf } from "./columns.ts";

const byName = new Intl.Collator("en", { numeric: true });
const nameTitle = "Photo";
const [head, body] = [html("tr"), html("tbody")];
byId("batch-table", HTMLTableElement).append(html("thead", {}, head), body);

let order = { title: nameTitle, direction: 1 };
let rows = new Map<string, ReturnType<typeof newRow>>();

/** The folders that every name starts with, which would fill the column and tell no row from another. */
function commonFolder(photos: Photo[]): string {
  let folder = photos[0]?.label.replace(/[^/]*$/, "") ?? "";
  while (!photos.every(({ label }) => label.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

function cell(value: number | string | undefined, mark?: string): HTMLElement {
  if (typeof value === "number") return html("td", {}, formatNumber(value), mark ? html("small", {}, ` ${mark}`) : "");
  return value
    ? html("td", { title: value }, "–", html("span", { class: "visually-hidden" }, value))
    : html("td", {}, "…");
}

function show(source: string): void {
  byId("stage", HTMLElement).scrollIntoView({ block: "start" });
  act(open, { source });
}

function cellsOf(photo: Photo, columns: Column[], folder: string): HTMLElement[] {
  const { id, label, measured, error } = photo;
  const thumbnail = partOf(id, "result")?.thumbnail;
  const picture = html("span", { class: "thumbnail" }, thumbnail ? canvasOf(imageDataOf(thumbnail)) : "");
  const name = html("span", {}, label.slice(folder.length));
  const opener = button([picture, name], () => show(id), {
    class: "open",
    disabled: error !== undefined,
    title: label,
  });
  const remover = button([], () => act(removePhoto, id), { class: "remove", "aria-label": `Remove ${label}` });
  const first = html("th", { scope: "row" }, html("div", {}, opener, remover));
  if (measured) return [first, ...columns.map(({ value, mark }) => cell(value(photo), mark?.(photo)))];
  const note = html("span", {}, error ?? "waiting");
  return [first, html("td", { colspan: columns.length, class: error ? "error" : "note" }, note)];
}

function newRow() {
  const element = html("tr");
  const draw = (...inputs: Parameters<typeof cellsOf>) => element.replaceChildren(...cellsOf(...inputs));
  return { element, draw: whenChanged(draw) };
}

function sortBy(title: string): void {
  order = { title, direction: order.title === title ? -order.direction : 1 };
  drawTable();
}

const drawHead = whenChanged((columns: Column[]) => {
  const header = ({ title, meaning }: { title: string; meaning?: string }) => {
    const sorter = button(title, () => sortBy(title));
    return html("th", { scope: "col", title: meaning }, sorter);
  };
  head.replaceChildren(...[{ title: nameTitle }, ...columns].map(header));
});

function compare(a: Photo, b: Photo, column?: Column): number {
  if (!column) return order.direction * byName.compare(a.label, b.label);
  const [first, second] = [column.value(a), column.value(b)];
  if (typeof first === "number" && typeof second === "number") return order.direction * (first - second);
  // Rows without a value go last in either direction.
  return Number(typeof first !== "number") - Number(typeof second !== "number");
}

export function drawTable(): void {
  const { photos, columns: choice } = workspace.value;
  const [columns, folder] = [columnsOf(choice, raterOf(workspace.value)?.id), commonFolder(photos)];
  const sorted = columns.find(({ title }) => title === order.title);
  drawHead(columns);
  for (const header of head.children) {
    if (header.textContent !== (sorted?.title ?? nameTitle)) header.removeAttribute("aria-sort");
    else header.setAttribute("aria-sort", order.direction > 0 ? "ascending" : "descending");
  }
  const earlier = rows;
  rows = new Map(photos.map(({ id }) => [id, earlier.get(id) ?? newRow()]));
  for (const [id, { element }] of earlier) if (!rows.has(id)) element.remove();
  // Rows that are in their place stay put, and so keep the focus.
  let place = body.firstElementChild;
  for (const photo of photos.toSorted((a, b) => compare(a, b, sorted))) {
    const { element, draw } = rows.get(photo.id) as ReturnType<typeof newRow>;
    draw(photo, columns, folder);
    if (element === place) place = element.nextElementSibling;
    else body.insertBefore(element, place);
  }
}
