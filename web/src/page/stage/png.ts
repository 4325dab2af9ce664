// Heatmaps as pictures to keep or share. They look the same in either theme.
import { layerNames, weightsName } from "../../engine/pack.ts";
import type { Layer, Scale } from "../../programs.ts";
import { type Box, contextOf, drawInto, pngOf } from "../shell/canvas.ts";
import { html, save } from "../shell/dom.ts";
import { attempt } from "../workspace/jobs.ts";
import type { Subject } from "../workspace/state.ts";
import { workspace } from "../workspace/workspace.ts";
import { drawHeatmap, ramp } from "./paint.ts";
import { amongWhich, aspectOf, fileStem, groupWords, sharedScale, subjects, titleOf } from "./subjects.ts";
import { capital, describeMap, groups, hasPositions } from "./words.ts";

const [paper, ink, muted] = ["#111014", "#eeecf0", "#a7a3ae"];
const margin = 48;
const gap = 20;
const headerHeight = 140;
const captionHeight = 56;
const footerHeight = 150;

class Sheet {
  readonly context: CanvasRenderingContext2D;
  readonly #width: number;
  readonly #footerTop: number;

  constructor(width: number, height: number, title: string, subtitle = "") {
    this.#width = width;
    this.#footerTop = headerHeight + height;
    this.context = contextOf(
      html("canvas", { width: width + 2 * margin, height: Math.round(this.#footerTop + footerHeight) }),
    );
    this.context.fillStyle = paper;
    this.context.fillRect(0, 0, this.context.canvas.width, this.context.canvas.height);
    this.context.translate(margin, 0);
    this.text(title, 0, 78, { size: 36, weight: 600, room: width - 200 });
    this.text(subtitle, 0, 116, {});
    this.text("Beholder", width, 78, { size: 26, weight: 600, colour: muted, align: "right" });
  }

  text(
    text: string,
    x: number,
    y: number,
    style: { size?: number; weight?: number; colour?: string; align?: CanvasTextAlign; room?: number },
  ): void {
    const { size = 22, weight = 400, colour = ink, align = "left", room = this.#width } = style;
    Object.assign(this.context, { font: `${weight} ${size}px Inter, sans-serif`, fillStyle: colour, textAlign: align });
    const letters = [...text];
    while (letters.length > 1 && this.context.measureText(letters.join("")).width > room) letters.splice(-2, 2, "…");
    this.context.fillText(letters.join(""), x, y);
  }

  caption(box: Box, left: string, right = ""): void {
    const y = box.y + box.height + 32;
    this.text(left, box.x, y, { colour: muted, room: box.width - (right ? 130 : 0) });
    this.text(right, box.x + box.width, y, { weight: 600, align: "right" });
  }

  /** Draws a layer, and gives its Gini index in words. */
  heatmap(box: Box, subject: Subject, index: number, opacity: number): string {
    drawHeatmap(this.context, box, subject, index, opacity);
    return `Gini ${subject.layers[index]?.gini.toFixed(3)}`;
  }

  finish(stem: string, layer?: Layer, scale?: Scale): void {
    const { map } = workspace.value;
    const [{ title, low, high }, fileName] = [describeMap(map, layer, scale), `${stem} ${map}.png`];
    const [top, width] = [this.#footerTop + 10, 640];
    drawInto(this.context, ramp(map), { x: 0, y: top, width, height: 14 });
    this.text(low, 0, top + 42, { size: 20, colour: muted });
    this.text(high, width, top + 42, { size: 20, colour: muted, align: "right" });
    this.text(scale ? title : `${title}, each layer on its own scale`, width + 32, top + 15, { size: 20 });
    const note = `How the picture is encoded, not where it is beautiful. VGG16; weights: ${weightsName}; resize: bicubic.`;
    this.text(note, 0, top + 96, { size: 20, colour: muted });
    void attempt(fileName, async () => save(await pngOf(this.context.canvas), fileName));
  }
}

/** Saves one layer of the photos on show. */
export function saveLayer(index: number, opacity: number): void {
  const all = subjects().filter(({ layers }) => layers[index]);
  const layer = all[0]?.layers[index];
  if (!layer) return;
  const aspects = all.map((subject) => (hasPositions(layer) ? aspectOf(subject) : 1));
  const width = all.length > 1 ? 1800 : 1200;
  const height = (width - gap * (all.length - 1)) / aspects.reduce((sum, aspect) => sum + aspect);
  const sheet = new Sheet(width, height + captionHeight, `Sparsity in ${layer.name}`);
  let x = 0;
  all.forEach((subject, i) => {
    const box = { x, y: headerHeight, width: height * (aspects[i] as number), height };
    sheet.caption(box, titleOf(subject), sheet.heatmap(box, subject, index, opacity));
    x += box.width + gap;
  });
  sheet.finish(`${fileStem(all)} ${layer.name}`, layer, sharedScale(index));
}

/** Saves the photos on show and all their layers, with each group under its heading, as on the page. */
export function saveSheet(opacity: number, finding: string): void {
  const all = subjects();
  const [columns, headingHeight] = [all.length > 1 ? 8 : 6, 44];
  const width = 2040 / columns - gap;
  const rowHeight = headingHeight + Math.max(...all.map((subject) => width / aspectOf(subject))) + captionHeight;
  // The photos come first, and no group breaks across rows.
  let next = all.length;
  const starts = groups.map(({ layers }) => {
    const count = layers.length * all.length;
    if ((next % columns) + count > columns) next += columns - (next % columns);
    next += count;
    return next - count;
  });
  const cell = (place: number, subject: Subject): Box => {
    const y = headerHeight + headingHeight + Math.floor(place / columns) * rowHeight;
    return { x: (place % columns) * (width + gap), y, width, height: width / aspectOf(subject) };
  };
  const title = `Sparsity, layer by layer, among ${amongWhich()}`;
  const sheet = new Sheet(2040 - gap, Math.ceil(next / columns) * rowHeight, title, finding);
  all.forEach((subject, series) => {
    if (subject.picture) drawInto(sheet.context, subject.picture, cell(series, subject));
    sheet.caption(cell(series, subject), titleOf(subject));
    groups.forEach(({ name, layers }, group) => {
      const start = starts[group] as number;
      const { x, y } = cell(start, subject);
      const heading = [capital(name), ...groupWords(group)].filter(Boolean).join(" · ");
      if (series === 0) sheet.text(heading, x, y - 14, { weight: 600 });
      layers.forEach((layer, i) => {
        const box = cell(start + i * all.length + series, subject);
        const measured = sheet.heatmap(box, subject, layerNames.indexOf(layer), opacity);
        // Side by side, one layer's numbers could seem to deny what is said of its group.
        sheet.caption(box, layer, all.length > 1 ? "" : measured);
      });
    });
  });
  sheet.finish(`${fileStem(all)} layers`);
}
