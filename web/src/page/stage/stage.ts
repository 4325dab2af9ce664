// The photo, its 15 layers and their profile.
import { layerNames, weightsName } from "../../engine/pack.ts";
import type { MapName } from "../../engine/types.ts";
import { contextOf, resize, scaled } from "../shell/canvas.ts";
import { addRadios, button, byId, check, chosen, html } from "../shell/dom.ts";
import { pinnedView, type Subject, type Workspace } from "../workspace/state.ts";
import { change, follow, workspace } from "../workspace/workspace.ts";
import { profileChart } from "./charts.ts";
import { openDetail } from "./detail.ts";
import { drawHeatmap, legend } from "./paint.ts";
import { amongWhich, aspectOf, findingOf, groupWords, subjects } from "./subjects.ts";
import { capital, describeMap, groups } from "./words.ts";

// Drawing competes with the network for the processor, so tiles are no larger than a screen can show.
const tileWidth = 200 * Math.min(devicePixelRatio, 2);
export const tileOpacity = 0.85;

const stage = byId("stage", HTMLElement);
const photos = byId("photos", HTMLDivElement);

const isComparing = () => pinnedView(workspace.value) !== undefined && !workspace.value.live;

function photoFigure(subject: Subject, series: number): HTMLElement {
  // WebKit can leave a canvas unpainted once it is moved, so each figure gets a new one.
  const picture = subject.picture ? scaled(subject.picture) : html("div", { class: "blank" });
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", subject.name);
  const details = [subject.crop && `cropped to ${subject.crop.width} × ${subject.crop.height}`, subject.credit];
  const name = html("b", { class: `key photo-${series}` }, subject.name);
  const caption = html("figcaption", {}, name, ...details.flatMap((text) => (text ? ` · ${text}` : [])));
  return html("figure", {}, picture, caption);
}

function drawPhotos(): void {
  stage.classList.toggle("comparing", isComparing());
  const isVacant = isComparing() && subjects().length === 1;
  const vacancy = isVacant
    ? [html("p", { class: "vacancy note" }, "Now choose a second photo or a sample, or crop this one.")]
    : [];
  photos.replaceChildren(...subjects().map(photoFigure), ...vacancy);
}

const shrunk = new WeakMap<HTMLCanvasElement, HTMLCanvasElement>();

/** The photo at a tile's size, made once for all its tiles. */
function atTileSize(subject: Subject): Subject {
  const { picture } = subject;
  if (picture && !shrunk.has(picture)) shrunk.set(picture, scaled(picture, tileWidth, aspectOf(subject)));
  return { ...subject, picture: picture && shrunk.get(picture) };
}

/** A tile keeps its elements, so that a tap on it outlasts the next frame of the camera. */
function makeTile(name: string): HTMLElement {
  const index = layerNames.indexOf(name);
  const pictures = html("span", { class: "pair" });
  const values = html("span", { class: "values" });
  const caption = html("span", { class: "caption" }, html("span", { class: "name" }, name), values);
  const tile = button([pictures, caption], () => openDetail(index), { "data-layer": name });

  const draw = () => {
    const all = subjects().length > 0 ? subjects() : [undefined];
    tile.disabled = !all.some((subject) => subject?.layers[index]);
    if (pictures.children.length !== all.length) pictures.replaceChildren(...all.map(() => html("canvas")));
    all.forEach((subject, series) => {
      const canvas = pictures.children[series] as HTMLCanvasElement;
      const box = resize(canvas, tileWidth, aspectOf(subject));
      canvas.style.setProperty("--aspect", String(aspectOf(subject)));
      if (subject) drawHeatmap(contextOf(canvas), box, atTileSize(subject), index, tileOpacity);
    });
    const ginis = subjects().map(({ layers }) => layers[index]?.gini.toFixed(3));
    values.replaceChildren(...inColours(ginis, " Gini "));
  };
  follow(draw, ({ map }) => [map, ...subjects().flatMap(({ layers, picture }) => [layers[index], picture])]);
  return tile;
}

/** A value of each photo that has one, in that photo's colour, and with words for a screen reader before it. */
function inColours(values: (string | undefined)[], spoken: string): HTMLElement[] {
  return values.flatMap((value, series) =>
    value
      ? [html("span", { class: "visually-hidden" }, spoken), html("span", { class: `photo-${series}` }, value)]
      : [],
  );
}

const ranks = groups.map(({ name, meaning, layers }) => {
  const rank = html("span", { class: "ranks" });
  const heading = html("h3", { title: meaning }, capital(name), rank);
  const tiles = html("div", { class: "tiles" }, ...layers.map(makeTile));
  byId("layers", HTMLOListElement).append(html("li", { "data-count": layers.length }, heading, tiles));
  return rank;
});

function drawRanks(): void {
  const all = subjects();
  const isUnranked = all.length > 0 && all.every((subject) => findingOf(subject)?.groups.length === 0);
  stage.classList.toggle("unranked", isUnranked);
  stage.classList.toggle("paired", all.length > 1);
  for (const [group, place] of ranks.entries()) place.replaceChildren(...inColours(groupWords(group), ": "));
  byId("profile", HTMLDivElement).replaceChildren(profileChart(all.map(findingOf), amongWhich()));
  for (const place of stage.querySelectorAll(".among")) place.textContent = amongWhich();
  byId("scale-note", HTMLSpanElement).textContent =
    all.length > 1 ? "In each layer, both photos share one colour scale." : "Each layer has its own colour scale.";
}

// The stage and the enlarged layer show the same choice.
const mapChoices = ["map-choice", "detail-choice"].map((id) => {
  const choice = html("fieldset", { class: "segmented" }, html("legend", { class: "visually-hidden" }, "Kind of map"));
  addRadios(choice, id, { influence: "Influence", local: "Local" });
  choice.addEventListener("change", () => change({ map: chosen<MapName>(choice) }));
  return byId(id, HTMLDivElement).appendChild(choice);
});

function drawLegend({ map }: Workspace): void {
  for (const choice of mapChoices) check(choice, map);
  byId("overview-legend", HTMLDivElement).replaceChildren(legend(map, describeMap(map)));
  byId("map-meaning", HTMLParagraphElement).textContent = describeMap(map).meaning;
}

byId("origin", HTMLSpanElement).textContent = `Weights: ${weightsName}; resize: bicubic.`;
follow(drawPhotos, () => [isComparing(), ...subjects().map(({ picture }) => picture)]);
follow(drawRanks, ({ kind }) => [kind, ...subjects().map(({ reading }) => reading)]);
follow(drawLegend, ({ map }) => [map]);
