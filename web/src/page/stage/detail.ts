// One layer, enlarged.
import { layerNames } from "../../engine/pack.ts";
import { type MetricName, metricNames } from "../../engine/types.ts";
import { contextOf, resize } from "../shell/canvas.ts";
import { showDialog } from "../shell/dialog.ts";
import { byId, html } from "../shell/dom.ts";
import { formatNumber } from "../shell/numbers.ts";
import type { Subject } from "../workspace/state.ts";
import { follow, workspace } from "../workspace/workspace.ts";
import { lorenzChart } from "./charts.ts";
import { drawHeatmap, legend } from "./paint.ts";
import { saveLayer } from "./png.ts";
import { amongWhich, aspectOf, findingOf, sharedScale, subjects, titleOf } from "./subjects.ts";
import { capital, describeMap, describeValue, groupOf, hasPositions, metrics, rankWords, whatItSees } from "./words.ts";

const dialog = byId("detail", HTMLDialogElement);
const maps = byId("detail-maps", HTMLDivElement);
const readout = byId("detail-value", HTMLOutputElement);
const opacity = byId("opacity", HTMLInputElement);
const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

let index = 0;
let painters: (() => void)[] = [];

export function openDetail(layer: number): void {
  index = layer;
  draw();
  showDialog(dialog);
}

function draw(): void {
  const layers = subjects().map(({ layers }) => layers[index]);
  const first = layers.find((layer) => layer);
  if (!first) return void dialog.close();
  byId("detail-title", HTMLHeadingElement).replaceChildren(
    capital(groupOf(first.name).name),
    html("span", { class: "note" }, ` ${first.name}, layer ${index + 1} of ${layerNames.length}`),
  );
  byId("detail-sees", HTMLParagraphElement).textContent = whatItSees[index] ?? "";
  const about = describeMap(workspace.value.map, first, sharedScale(index));
  byId("detail-meaning", HTMLParagraphElement).textContent = about.meaning;
  byId("detail-legend", HTMLDivElement).replaceChildren(legend(workspace.value.map, about));
  byId("lorenz", HTMLDivElement).replaceChildren(lorenzChart(layers));
  const heads = subjects().map((subject, series) =>
    html("th", { scope: "col", class: `photo-${series}`, title: titleOf(subject) }, titleOf(subject)),
  );
  const percentiles = subjects().map((subject) => findingOf(subject)?.percentiles[index]);
  const ranks = percentiles.map((value) => (value === undefined ? "" : rankWords(value)));
  const alone = { label: "This layer alone", meaning: `Among ${amongWhich()}. It can differ from its group.` };
  const valuesOf = (metric: MetricName) => layers.map((layer) => (layer ? formatNumber(layer[metric]) : ""));
  byId("detail-metrics", HTMLTableElement).replaceChildren(
    ...(heads.length > 1 ? [html("tr", {}, html("td"), ...heads)] : []),
    ...(ranks.some(Boolean) ? [tableRow(alone, ranks)] : []),
    ...metricNames.map((metric) => tableRow(metrics[metric], valuesOf(metric))),
  );
  dialog.classList.toggle("paired", layers.length > 1);
  opacity.disabled = !hasPositions(first);
  readout.value = "Point at the map to read it.";
  painters = [];
  maps.replaceChildren(...subjects().flatMap(mapView));
}

function tableRow({ label, meaning }: { label: string; meaning: string }, values: string[]): HTMLElement {
  const cells = values.map((value, series) => html("td", { class: `photo-${series}` }, value));
  return html("tr", {}, html("th", { scope: "row" }, label, html("small", {}, meaning)), ...cells);
}

/** A photo's map, which tells the value under the pointer or under a marker moved by the arrow keys. */
function mapView(subject: Subject): HTMLElement[] {
  const layer = subject.layers[index];
  if (!layer) return [];
  const { map } = workspace.value;
  const aspect = hasPositions(layer) ? aspectOf(subject) : 1;
  const canvas = html("canvas");
  const paint = () => {
    const box = resize(canvas, 1024 * Math.min(aspect, 1), aspect);
    drawHeatmap(contextOf(canvas), box, subject, index, opacity.valueAsNumber / 100);
  };
  painters.push(paint);
  paint();

  const { title } = describeMap(map, layer);
  const marker = html("span", { class: "marker", hidden: true });
  const label = `${title} in ${layer.name} for ${titleOf(subject)}. The arrow keys read its values.`;
  const view = html("div", { class: "map", tabindex: 0, role: "application", "aria-label": label }, canvas, marker);
  view.style.setProperty("--aspect", String(aspect));

  const { side } = layer;
  let [column, row] = [side >> 1, side >> 1];
  const point = (x: number, y: number) => {
    [column, row] = [x, y].map((value) => Math.min(Math.max(Math.floor(value), 0), side - 1)) as [number, number];
    const place = hasPositions(layer) ? `Column ${column + 1}, row ${row + 1}` : `Neuron ${row * side + column + 1}`;
    readout.value = `${place} ${describeValue(map, layer, layer.maps[map][row * side + column] ?? 0)}.`;
    marker.hidden = false;
    marker.style.left = `${(100 * (column + 0.5)) / side}%`;
    marker.style.top = `${(100 * (row + 0.5)) / side}%`;
  };
  const pointAt = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    point((side * (clientX - left)) / width, (side * (clientY - top)) / height);
  };
  view.addEventListener("pointermove", pointAt);
  view.addEventListener("pointerdown", pointAt);
  view.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    point(column + stride * arrow[0], row + stride * arrow[1]);
  });
  return [view];
}

const step = (by: number) => {
  const available = Math.max(...subjects().map(({ layers }) => layers.length));
  openDetail((index + by + available) % available);
};
byId("detail-previous", HTMLButtonElement).addEventListener("click", () => step(-1));
byId("detail-next", HTMLButtonElement).addEventListener("click", () => step(1));
byId("detail-close", HTMLButtonElement).addEventListener("click", () => dialog.close());
byId("detail-save", HTMLButtonElement).addEventListener("click", () => saveLayer(index, opacity.valueAsNumber / 100));
opacity.addEventListener("input", () => {
  for (const paint of painters) paint();
});
dialog.addEventListener("keydown", (event) => {
  const by = arrows[event.key]?.[0];
  if (by && event.target instanceof HTMLButtonElement) step(by);
});
follow(
  () => dialog.open && draw(),
  ({ map }) => [map, ...subjects().flatMap(({ layers, picture, reading }) => [layers[index], picture, reading])],
);
