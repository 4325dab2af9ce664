import type { Finding, Layer } from "../../programs.ts";
import { chart, label, svg } from "../shell/dom.ts";
import { groupWords } from "./subjects.ts";
import { capital, groups } from "./words.ts";

const points = (pairs: number[][]) => pairs.map((pair) => pair.map((value) => value.toFixed(1)).join(",")).join(" ");
const seriesClass = (index: number) => `photo-${index}`;

/** A row for each group of layers, with a mark at each photo's percentile. */
export function profileChart(findings: (Finding | undefined)[], among: string): SVGElement {
  const [left, right, top, rowHeight] = [104, 352, 20, 24];
  const bottom = top + rowHeight * groups.length;
  const x = (percentile: number) => left + (percentile / 100) * (right - left);
  const y = (group: number) => top + (group + 0.5) * rowHeight;
  const summary = groups.map(({ name }, group) => `${name}, ${groupWords(group).join(", ")}`).join("; ");
  const shapes = [
    svg("rect", { class: "usual", x: x(25), width: x(75) - x(25), y: top, height: bottom - top }),
    label(x(0), top - 7, "start", "densest"),
    label(x(50), top - 7, "middle", "ordinary"),
    label(x(100), top - 7, "end", "sparsest"),
    ...groups.flatMap(({ name }, group) => [
      label(0, y(group) + 4, "start", capital(name)),
      svg("line", { class: "grid", x1: left, x2: right, y1: y(group), y2: y(group) }),
    ]),
    ...findings.flatMap(
      (finding, series) =>
        finding?.groups.map(({ percentile }, group) =>
          svg("circle", { class: `rank ${seriesClass(series)}`, cx: x(percentile), cy: y(group), r: 6 - 2 * series }),
        ) ?? [],
    ),
  ];
  return chart(360, bottom, `Among ${among}: ${summary}`, ...shapes);
}

/** The Lorenz curve of one layer of each photo. */
export function lorenzChart(layers: (Layer | undefined)[]): SVGElement {
  const [left, right, top, bottom] = [40, 312, 22, 142];
  const at = (x: number, y: number) => [left + x * (right - left), bottom - y * (bottom - top)];
  const summary = layers
    .flatMap((layer) => (layer ? `${Math.round(100 * (layer.lorenz[90] ?? 0))}%` : []))
    .join(" and ");
  const shapes: SVGElement[] = [
    svg("polygon", { class: "grid", points: points([at(0, 0), at(1, 0), at(1, 1)]) }),
    svg("polyline", { class: "grid", points: points([at(0, 0), at(0, 1)]) }),
    label(0, 10, "start", "Share of all activity"),
    label(left - 6, top + 8, "end", "100%"),
    label(left - 6, bottom + 4, "end", "0"),
    label((left + right) / 2 - 10, bottom + 17, "middle", "Neurons, quietest first"),
    label(right, bottom + 17, "end", "100%"),
  ];
  for (const [series, layer] of layers.entries()) {
    if (!layer) continue;
    const curve = points(Array.from(layer.lorenz, (share, i) => at(i / (layer.lorenz.length - 1), share)));
    const area = svg("polygon", { points: curve, fill: "currentColor", opacity: 0.1 });
    shapes.push(svg("g", { class: seriesClass(series) }, area, svg("polyline", { class: "series", points: curve })));
  }
  return chart(320, 164, `Lorenz curve: the quietest 90% of neurons hold ${summary} of the activity`, ...shapes);
}
