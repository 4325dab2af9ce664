import type { Map as FaceMap } from "../../programs.ts";
import { svg } from "../shell/dom.ts";
import { Chart, glideTo } from "./chart.ts";

const half = 150;
/** Each category is drawn at these numbers of standard deviations. */
const contours = [2, 1];

const pathEnd = (side: string, name: string) =>
  svg("g", { class: `end ${side}`, visibility: "hidden" }, svg("circle", { r: 10 }), svg("text", {}, name));

/** A scatter of faces, and a path through it from A. */
export class MapView extends Chart {
  readonly #regions = svg("g");
  readonly #crowd = svg("g");
  readonly #path = svg("g");
  readonly #ends = [pathEnd("first", "A"), pathEnd("second", "B")] as const;

  constructor(element: SVGSVGElement) {
    super();
    element.setAttribute("viewBox", `${-half} ${-half} ${2 * half} ${2 * half}`);
    element.append(this.#regions, this.#crowd, this.#path, ...this.#ends, this.marker);
  }

  draw({ crowd, regions, path, reach }: FaceMap, endsAtB: boolean): void {
    const scale = half / reach;
    this.place = ([x, y]) => [x * scale, -y * scale];
    const rings = regions.flatMap(({ centre, radius: [rx, ry], side }) =>
      contours.map((size) => {
        const radii = { rx: size * rx * scale, ry: size * ry * scale };
        return svg("ellipse", { class: `region ${side}`, ...radii, ...this.centre(centre) });
      }),
    );
    const dots = crowd.map(({ at, side }) => this.dot(at, side));
    glideTo(this.#regions, rings);
    glideTo(this.#crowd, dots);
    glideTo(this.#path, [this.line(path, "trail")]);
    for (const [i, end] of this.#ends.entries()) {
      end.style.transform = `translate(${this.place(path.at(-i) ?? [0, 0]).join("px, ")}px)`;
      end.style.visibility = i === 0 || endsAtB ? "visible" : "hidden";
    }
  }
}
