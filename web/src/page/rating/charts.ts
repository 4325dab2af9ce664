import { layerNames } from "../../engine/pack.ts";
import type { Facts, Prediction } from "../../programs.ts";
import { chart, label, svg } from "../shell/dom.ts";
import { decimal } from "../shell/numbers.ts";

const width = 360;

/** Writes a rating to a thirtieth of its scale, or finer. */
export function onScale({ ratings: { scale } }: Facts, value: number, moreDigits = 0): string {
  const digits = Math.ceil(1.5 - Math.log10(scale[1] - scale[0])) + moreDigits;
  return decimal(value, Math.min(Math.max(digits, 0), 12));
}

const box = (kind: string, x1: number, y1: number, x2: number, y2: number) =>
  svg("rect", {
    class: kind,
    x: Math.min(x1, x2),
    y: Math.min(y1, y2),
    width: Math.abs(x2 - x1),
    height: Math.abs(y2 - y1),
  });

/** The prediction and its interval, over the ratings of the training images. */
export function distributionChart(model: Facts, { rating, low, high }: Prediction): SVGElement {
  const { scale, histogram, images } = model.ratings;
  const [top, bottom] = [6, 74];
  const x = (value: number) => (width * (value - scale[0])) / (scale[1] - scale[0]);
  const [step, tallest] = [width / histogram.length, Math.max(...histogram, 1)];
  const shapes = [
    ...histogram.map((count, i) =>
      box("others", i * step + 0.75, bottom, (i + 1) * step - 0.75, bottom - ((bottom - top - 8) * count) / tallest),
    ),
    box("interval", x(low), top, x(high), bottom),
    box("mine", x(rating) - 1, top, x(rating) + 1, bottom),
    svg("line", { class: "grid", x1: 0, x2: width, y1: bottom, y2: bottom }),
    label(0, bottom + 16, "start", onScale(model, scale[0])),
    label(width / 2, bottom + 16, "middle", `Ratings of ${images.toLocaleString("en")} pictures`),
    label(width, bottom + 16, "end", onScale(model, scale[1])),
  ];
  return chart(width, 94, `The prediction among the ratings of ${images} pictures`, ...shapes);
}

/** What each layer adds to the mean rating, or takes from it. */
export function contributionChart(model: Facts, { contributions }: Prediction): SVGElement {
  const [left, top, rowHeight] = [62, 18, 16];
  const [middle, reach, bottom] = [(left + width) / 2, (width - left) / 2 - 44, top + layerNames.length * rowHeight];
  const largest = Math.max(...contributions.map(Math.abs), Number.MIN_VALUE);
  const signed = (value: number) => `${value < 0 ? "−" : "+"}${onScale(model, Math.abs(value), 1)}`;
  const rows = Array.from(contributions, (value, layer) => {
    const [end, y, adds] = [middle + (reach * value) / largest, top + (layer + 0.5) * rowHeight, value >= 0];
    return [
      label(0, y + 4, "start", layerNames[layer] as string),
      box(adds ? "mine" : "takes", middle, y - 4, end, y + 4),
      label(end + (adds ? 5 : -5), y + 4, adds ? "start" : "end", signed(value)),
    ];
  });
  const axis = svg("line", { class: "grid", x1: middle, x2: middle, y1: top, y2: bottom });
  const title = label(middle, 11, "middle", `from the mean of ${onScale(model, model.ratings.mean, 1)}`);
  const listed = Array.from(contributions, (value, layer) => `${layerNames[layer]} ${signed(value)}`).join(", ");
  return chart(width, bottom + 2, `What each layer adds to the rating: ${listed}`, axis, title, ...rows.flat());
}
