import type { Crop, Size, Vec } from "../../programs.ts";
import { contextOf, drawInto, resize } from "../shell/canvas.ts";
import { showDialog } from "../shell/dialog.ts";
import { byId } from "../shell/dom.ts";

const dialog = byId("cropper", HTMLDialogElement);
const frame = byId("crop-frame", HTMLDivElement);
const box = byId("crop-box", HTMLDivElement);
const beside = byId("crop-compare", HTMLButtonElement);
const sides = ["x", "y", "width", "height"] as const;
const field = (side: keyof Crop) => byId(`crop-${side}`, HTMLInputElement);

const read = () => Object.fromEntries(sides.map((side) => [side, field(side).valueAsNumber])) as unknown as Crop;
const within = (value: number, most: number) => Math.min(Math.max(value, 0), most);

/** The size is in the file's own pixels. */
type Whole = Size & { picture: HTMLCanvasElement };

function between(a: Vec, b: Vec): Crop {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

/** What a drag does: near a corner it resizes the box, inside it moves it, and elsewhere it draws a new one. */
function dragFrom(from: Vec, grabbed: HTMLElement, region: Crop, whole: Whole): (to: Vec) => Crop {
  const { corner } = grabbed.dataset;
  if (corner) {
    const x = region.x + (corner.includes("left") ? region.width : 0);
    const y = region.y + (corner.includes("top") ? region.height : 0);
    return (to) => between({ x, y }, to);
  }
  const canMove = region.width < whole.width || region.height < whole.height;
  if (grabbed !== box || !canMove) return (to) => between(from, to);
  return (to) => ({
    ...region,
    x: within(region.x + to.x - from.x, whole.width - region.width),
    y: within(region.y + to.y - from.y, whole.height - region.height),
  });
}

/** Lets the visitor mark a region by dragging or by typing. The whole photo is given as undefined. */
export function openCropper(
  whole: Whole,
  crop: Crop | undefined,
  apply: (crop: Crop | undefined, besideWhole: boolean) => void,
): void {
  const { picture, width, height } = whole;
  const canvas = byId("crop-photo", HTMLCanvasElement);
  drawInto(contextOf(canvas), picture, resize(canvas, picture.width, picture.width / picture.height));
  frame.style.setProperty("--aspect", String(width / height));
  const isWhole = (region: Crop) => region.width === width && region.height === height;

  const outline = () => {
    const region = read();
    field("x").max = String(width - 1);
    field("y").max = String(height - 1);
    field("width").max = String(width - region.x);
    field("height").max = String(height - region.y);
    const percent = (value: number, of: number) => `${(100 * value) / of}%`;
    Object.assign(box.style, {
      left: percent(region.x, width),
      top: percent(region.y, height),
      width: percent(region.width, width),
      height: percent(region.height, height),
    });
    beside.disabled = isWhole(region);
    box.classList.toggle("whole", isWhole(region));
  };
  const write = (region: Crop) => {
    for (const side of sides) field(side).valueAsNumber = region[side];
    outline();
  };
  const locate = ({ clientX, clientY }: PointerEvent): Vec => {
    const bounds = frame.getBoundingClientRect();
    return {
      x: Math.round(width * within((clientX - bounds.left) / bounds.width, 1)),
      y: Math.round(height * within((clientY - bounds.top) / bounds.height, 1)),
    };
  };

  // Assigned rather than added, so that each opening replaces the handlers of the last.
  frame.onpointerdown = (down) => {
    const regionAt = dragFrom(locate(down), down.target as HTMLElement, read(), whole);
    let isDrag = false;
    frame.setPointerCapture(down.pointerId);
    frame.onpointermove = (move) => {
      // A click that misses the box, by a hand that is not quite still, must not replace it.
      isDrag ||= Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) > 6;
      const region = regionAt(locate(move));
      if (isDrag && region.width > 0 && region.height > 0) write(region);
    };
  };
  frame.onpointerup = frame.onpointercancel = () => {
    frame.onpointermove = null;
  };
  const form = byId("crop-form", HTMLFormElement);
  form.oninput = outline;
  form.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const region = read();
    apply(isWhole(region) ? undefined : region, event.submitter === beside);
  };
  const everything = { x: 0, y: 0, width, height };
  byId("crop-whole", HTMLButtonElement).onclick = () => write(everything);
  byId("crop-close", HTMLButtonElement).onclick = () => dialog.close();
  write(crop ?? everything);
  showDialog(dialog);
}
