// Points over a photo, which mouse, finger and keyboard move in place.
import type { Landmarks, Vec } from "../../programs.ts";
import { canvasOf, contextOf } from "../shell/canvas.ts";
import { byId, svg } from "../shell/dom.ts";
import type { Spot } from "./chart.ts";

/** The face's share of the frame's width, and the frame's height over its width: as the model paints. */
const faceShare = 0.72;
const aspect = 11 / 9;
/** In CSS pixels: how far a finger slips in a tap. */
const tremor = 1.5;
const nudges: Record<string, Spot> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The part of the photo to show, around a face's points. */
export function frameAround(points: Vec[]): DOMRect {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return frameOf(new DOMRect(Math.min(...xs), Math.min(...ys), extent(xs), extent(ys)), faceShare);
}

export const wholeFrame = ({ width, height }: ImageData) => frameOf(new DOMRect(0, 0, width, height), 1);

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
const extent = (values: number[]) => Math.max(...values) - Math.min(...values);

function frameOf(box: DOMRect, share: number): DOMRect {
  const width = Math.max(box.width, box.height / aspect) / share;
  const height = width * aspect;
  return new DOMRect(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height);
}

/** `points` start as given and are moved in place. Putting them back returns to the landmarks. */
export function trace(photo: ImageData, frame: DOMRect, landmarks: Landmarks, points: Vec[], onMove: () => void): void {
  const { points: found, outlines } = landmarks;
  const [overlay, handle] = [byId("own-points", SVGSVGElement), byId("own-handle", HTMLDivElement)];
  handle.hidden = true;
  const canvas = Object.assign(byId("own-photo", HTMLCanvasElement), { width: frame.width, height: frame.height });
  contextOf(canvas).drawImage(canvasOf(photo), -frame.x, -frame.y);
  overlay.setAttribute("viewBox", `${frame.x} ${frame.y} ${frame.width} ${frame.height}`);
  const lines = svg("path");
  const dots = points.map(() => svg("circle", { r: frame.width / (points.length > 3 ? 130 : 60) }));
  overlay.replaceChildren(lines, ...dots);
  let current = 0;

  function draw(): void {
    lines.setAttribute(
      "d",
      outlines.map((outline) => `M${outline.map((i) => `${points[i]?.x},${points[i]?.y}`).join("L")}`).join(""),
    );
    for (const [i, { x, y }] of points.entries()) {
      dots[i]?.setAttribute("transform", `translate(${x} ${y})`);
      dots[i]?.classList.toggle("current", i === current);
    }
    const { x, y } = points[current] as Vec;
    handle.style.left = `${(100 * (x - frame.x)) / frame.width}%`;
    handle.style.top = `${(100 * (y - frame.y)) / frame.height}%`;
  }

  function moveTo(x: number, y: number): void {
    points[current] = { x: clamp(x, frame.left, frame.right), y: clamp(y, frame.top, frame.bottom) };
    draw();
    onMove();
  }

  const pointerAt = ({ clientX, clientY }: MouseEvent) =>
    new DOMPoint(clientX, clientY).matrixTransform(overlay.getScreenCTM()?.inverse());

  function chooseNearest(event: MouseEvent): void {
    const at = pointerAt(event);
    const distances = points.map(({ x, y }) => Math.hypot(x - at.x, y - at.y));
    current = distances.indexOf(Math.min(...distances));
    draw();
  }

  // The point keeps its offset from the pointer, so that a finger need not cover it.
  function drag(element: HTMLElement | SVGElement, event: PointerEvent): void {
    const [start, { x, y }] = [pointerAt(event), points[current] as Vec];
    element.setPointerCapture(event.pointerId);
    element.onpointermove = (move) => moveTo(x + pointerAt(move).x - start.x, y + pointerAt(move).y - start.y);
    element.onpointerup = element.onpointercancel = (end) => {
      element.onpointermove = null;
      // A tap, where a neighbouring point may lie under the ring. A click would also follow a short drag.
      if (element !== handle || Math.hypot(end.x - event.x, end.y - event.y) > tremor) return;
      moveTo(x, y);
      chooseNearest(end);
    };
  }

  overlay.onpointerdown = (event) => {
    handle.hidden ||= event.pointerType === "mouse";
    if (event.pointerType === "mouse") {
      chooseNearest(event);
      drag(overlay, event);
    } else {
      // A touch that becomes a scroll is cancelled, and never comes up.
      overlay.onpointerup = (tap) => {
        chooseNearest(tap);
        handle.hidden = false;
      };
    }
  };
  handle.onpointerdown = (event) => drag(handle, event);
  overlay.onkeydown = (event) => {
    const [nudge, turn] = [nudges[event.key], { n: 1, p: -1 }[event.key.toLowerCase()]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(nudge || turn)) return;
    event.preventDefault();
    current = (current + (turn ?? 0) + points.length) % points.length;
    byId("own-point", HTMLSpanElement).textContent = `Point ${current + 1} of ${points.length}`;
    const { x, y } = points[current] as Vec;
    if (nudge) moveTo(x + (nudge[0] * frame.width) / 150, y + (nudge[1] * frame.width) / 150);
    else draw();
  };
  byId("own-reset", HTMLButtonElement).onclick = () => {
    points.splice(0, points.length, ...found);
    draw();
    onMove();
  };
  draw();
}
