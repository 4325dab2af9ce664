import { svg } from "../shell/dom.ts";

export type Spot = [x: number, y: number];

/** What a map and a plot share: a scale, and a marker that follows the slider. */
export class Chart {
  protected readonly marker = svg("circle", { class: "marker", r: 7, visibility: "hidden" });
  protected marked: Spot | undefined;
  protected place = (spot: Spot) => spot;

  /** The marker glides only when the whole chart does. */
  mark(spot: Spot | undefined, glide: boolean): void {
    this.marked = spot;
    if (!spot) return;
    const attributes = { class: glide ? "marker glide" : "marker", visibility: "visible", ...this.centre(spot) };
    copyAttributes(svg("circle", attributes), this.marker);
  }

  // Hundreds of transforms would cost the browser milliseconds on every frame.
  protected centre(spot: Spot): { cx: number; cy: number } {
    const [cx, cy] = this.place(spot);
    return { cx, cy };
  }

  protected dot(spot: Spot, side: string): SVGElement {
    return svg("circle", { class: `dot ${side}`, r: 2.6, ...this.centre(spot) });
  }

  protected line(spots: Spot[], kind: string): SVGElement {
    return svg("path", { class: kind, d: `M${spots.map(this.place).join("L")}` });
  }
}

/** Makes a group show some shapes of one kind. It keeps the children that it has, so that they glide. */
export function glideTo(group: SVGElement, shapes: SVGElement[]): void {
  while (group.children.length > shapes.length) group.lastElementChild?.remove();
  for (const [i, shape] of shapes.entries()) copyAttributes(shape, group.children[i] ?? group.appendChild(shape));
}

function copyAttributes(from: Element, to: Element): void {
  for (const { name, value } of Array.from(from.attributes)) to.setAttribute(name, value);
}
