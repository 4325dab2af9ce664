// The photo, its 15 layers and their profile.
import { layerNames, weightsName } from "../../engine/pack.ts";
import { byId, html } from "../shell/dom.ts";
import { profileChart } from "./charts.ts";
import { openDetail } from "./detail.ts";
import { legend, mapChoice } from "./legend.ts";
import { contextOf, drawHeatmap, drawInto, resize } from "./paint.ts";
import { aspectOf, mapName, type Subject, sharedScale, shown, subjects } from "./state.ts";

// Drawing competes with the network for the processor, so tiles are no larger than a screen can show.
const tileWidth = 176 * Math.min(devicePixelRatio, 2);
export const tileOpacity = 0.85;

const stage = byId("stage", HTMLElement);
const photos = byId("photos", HTMLDivElement);

/** Returns a function that draws only when one of the things that the drawing depends on has changed. */
function whenChanged(draw: () => void): (...inputs: unknown[]) => void {
  let last: unknown[] | undefined;
  return (...inputs) => {
    if (last?.length === inputs.length && inputs.every((input, i) => input === last?.[i])) return;
    last = inputs;
    draw();
  };
}

/** WebKit can leave a canvas unpainted once it is moved, so each figure gets a new one. */
function copyOf(picture: HTMLCanvasElement): HTMLCanvasElement {
  const copy = html("canvas", { width: picture.width, height: picture.height });
  contextOf(copy).drawImage(picture, 0, 0);
  return copy;
}

function photoFigure(subject: Subject, series: number): HTMLElement {
  const picture = subject.picture ? copyOf(subject.picture) : html("div", { class: "blank" });
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", subject.name);
  const details = [subject.crop && `cropped to ${subject.crop.width} × ${subject.crop.height}`, subject.credit];
  const name = html("b", { class: `key photo-${series}` }, subject.name);
  return html(
    "figure",
    {},
    picture,
    html("figcaption", {}, name, ...details.flatMap((text) => (text ? ` · ${text}` : []))),
  );
}

const drawPhotos = whenChanged(() => {
  const { pinned, current } = shown.value;
  const vacancy =
    pinned && !current ? [html("p", { class: "vacancy note" }, "Now choose a second photo or a sample.")] : [];
  photos.replaceChildren(...subjects().map(photoFigure), ...vacancy);
});

const shrunk = new WeakMap<HTMLCanvasElement, HTMLCanvasElement>();

/** The photo at a tile's size, made once for all its tiles. */
function tilePicture(subject: Subject): HTMLCanvasElement | undefined {
  const { picture } = subject;
  if (picture && !shrunk.has(picture)) {
    const small = html("canvas");
    drawInto(contextOf(small), picture, resize(small, tileWidth, aspectOf(subject)));
    shrunk.set(picture, small);
  }
  return picture && shrunk.get(picture);
}

function makeTile(name: string, index: number) {
  const pictures = html("span", { class: "pair" });
  const values = html("span", { class: "values" });
  const button = html(
    "button",
    { type: "button", "data-layer": name },
    pictures,
    html("span", { class: "name" }, name),
    values,
  );
  button.addEventListener("click", () => openDetail(index));

  const draw = whenChanged(() => {
    const all = subjects();
    button.disabled = !all.some(({ layers }) => layers[index]);
    pictures.replaceChildren(
      ...(all.length > 0 ? all : [undefined]).map((subject) => {
        const canvas = html("canvas");
        const box = resize(canvas, tileWidth, aspectOf(subject));
        canvas.style.setProperty("--aspect", String(aspectOf(subject)));
        const layer = subject?.layers[index];
        const look = { map: mapName.value, scale: sharedScale(index), opacity: tileOpacity };
        if (layer) drawHeatmap(contextOf(canvas), box, { layer, picture: tilePicture(subject), ...look });
        return canvas;
      }),
    );
    values.replaceChildren(
      ...all.flatMap(({ layers }, series) => {
        const gini = layers[index]?.gini.toFixed(3);
        return gini
          ? [html("span", { class: "visually-hidden" }, " Gini "), html("span", { class: `photo-${series}` }, gini)]
          : [];
      }),
    );
  });
  return { button, draw };
}

export function startStage(): void {
  const tiles = layerNames.map(makeTile);
  byId("layers", HTMLOListElement).append(...tiles.map(({ button }) => html("li", {}, button)));
  byId("map-choice", HTMLDivElement).append(mapChoice("overview-map"));
  byId("origin", HTMLSpanElement).textContent =
    `Each layer has its own colour scale. Weights: ${weightsName}; resize: bicubic.`;

  const draw = () => {
    const all = subjects();
    stage.classList.toggle("comparing", shown.value.pinned !== undefined);
    stage.classList.toggle("paired", all.length > 1);
    drawPhotos(shown.value.pinned, ...all.flatMap((subject) => [subject, subject.picture]));
    tiles.forEach((tile, i) => {
      tile.draw(mapName.value, ...all.flatMap(({ layers, picture }) => [layers[i], picture]));
    });
    const chart = profileChart(
      all.map(({ layers }) => layers),
      openDetail,
    );
    byId("profile", HTMLDivElement).replaceChildren(chart);
  };
  shown.follow(draw);
  mapName.follow((map) => {
    byId("overview-legend", HTMLDivElement).replaceChildren(legend(map));
    draw();
  });
}
