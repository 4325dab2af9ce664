import { svg } from "../shell/dom.ts";
import { decimal } from "../shell/numbers.ts";
import { Chart, glideTo, type Spot } from "./chart.ts";

export type Line = { kind: string; spots: Spot[] };

export interface Drawing {
  title: string;
  ticks: [at: number, label: string][];
  lines: Line[];
  dots?: Spot[];
}

const roundingNoise = 1e-6;
const margin = { left: 36, right: 12, top: 26, bottom: 22 };

/** A chart that spans its ticks across, and its data upwards. It redraws when it is resized. */
export class Plot extends Chart {
  readonly #element: SVGSVGElement;
  readonly #axes = svg("g");
  readonly #lines = svg("g");
  #drawing: Drawing | undefined;

  constructor(element: SVGSVGElement) {
    super();
    this.#element = element;
    element.append(this.#axes, this.#lines, this.marker);
    new ResizeObserver(() => {
      if (this.#drawing) this.draw(this.#drawing);
      // The axes jump to a new size, so the lines must not trail behind them.
      for (const glide of element.getAnimations({ subtree: true })) glide.finish();
    }).observe(element);
  }

  draw(drawing: Drawing): void {
    this.#drawing = drawing;
    const { title, ticks, lines, dots = [] } = drawing;
    const { width, height } = this.#element.getBoundingClientRect();
    const values = [...lines.flatMap(({ spots }) => spots), ...dots].map(([, y]) => y);
    const [left, right] = [ticks[0]?.[0] ?? 0, ticks.at(-1)?.[0] ?? 1];
    const range = Math.max(...values) - Math.min(...values);
    const air = range > roundingNoise ? 0.08 * range : 1;
    const [bottom, top] = [Math.min(...values) - air, Math.max(...values) + air];
    const x = (value: number) => margin.left + ((value - left) / (right - left)) * (width - margin.left - margin.right);
    const y = (value: number) => margin.top + ((top - value) / (top - bottom)) * (height - margin.top - margin.bottom);
    this.place = ([across, up]) => [x(across), y(up)];

    const anchor = (i: number) => (i === 0 ? "start" : i === ticks.length - 1 ? "end" : "middle");
    this.#axes.replaceChildren(
      svg("text", { class: "plot-title", y: 12 }, title),
      ...roundTicks(bottom, top).flatMap(([value, label]) => [
        svg("path", { class: "grid", d: `M${x(left)},${y(value)}H${x(right)}` }),
        svg("text", { x: margin.left - 6, y: y(value) + 4, "text-anchor": "end" }, label),
      ]),
      ...ticks.map(([value, label], i) => svg("text", { x: x(value), y: height - 5, "text-anchor": anchor(i) }, label)),
      ...dots.map((spot) => this.dot(spot, "neither")),
    );
    const paths = lines.map(({ spots, kind }) => this.line(spots, kind));
    glideTo(this.#lines, paths);
    this.mark(this.marked, true);
  }

  /** How far across the chart a pointer is, from 0 to 1. */
  shareAt({ clientX }: MouseEvent): number {
    const { left, width } = this.#element.getBoundingClientRect();
    return Math.min(1, Math.max(0, (clientX - left - margin.left) / (width - margin.left - margin.right)));
  }
}

/** Up to six labelled multiples of 1, 2 or 5 times a power of ten. */
function roundTicks(low: number, high: number): [number, string][] {
  const least = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    return [value, decimal(value, Math.max(0, -Math.floor(Math.log10(step) + 1e-9)))];
  });
}
