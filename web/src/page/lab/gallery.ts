import { showDialog } from "../shell/dialog.ts";
import { button, byId, html } from "../shell/dom.ts";
import type { Engine } from "./engine.ts";

const thumbnailWidth = 144;

/** Returns a function that asks the visitor for one of the space's faces. */
export function createGallery(engine: Engine): (title: string) => Promise<number | undefined> {
  const dialog = byId("gallery", HTMLDialogElement);
  const thumbnails = engine.sides.map(() => html("canvas", { width: 0, height: 0 }));
  const buttons = thumbnails.map((canvas, member) =>
    button(canvas, () => dialog.close(String(member)), { "aria-label": `Face ${member + 1}` }),
  );
  const grid = byId("gallery-faces", HTMLDivElement);
  grid.append(...buttons);
  grid.onkeydown = (event) => {
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  };
  byId("gallery-close", HTMLButtonElement).onclick = () => dialog.close();
  dialog.onclick = ({ clientX, clientY, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)) dialog.close();
  };

  const whole = html("canvas");
  async function paintThumbnails(): Promise<void> {
    for (const [member, canvas] of thumbnails.entries()) {
      if (!dialog.open) return;
      if (canvas.width > 0) continue;
      await engine.paint(whole, engine.members[member] as Float64Array);
      Object.assign(canvas, { width: thumbnailWidth, height: (thumbnailWidth * whole.height) / whole.width });
      canvas.getContext("2d")?.drawImage(whole, 0, 0, canvas.width, canvas.height);
    }
  }

  return async (title) => {
    byId("gallery-title", HTMLHeadingElement).textContent = title;
    dialog.returnValue = "";
    showDialog(dialog);
    const closed = new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    await Promise.all([closed, paintThumbnails()]);
    return dialog.returnValue === "" ? undefined : Number(dialog.returnValue);
  };
}
