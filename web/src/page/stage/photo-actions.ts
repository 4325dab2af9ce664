// The buttons under the photo.
import { decodePhoto } from "../../engine/decoder.ts";
import { displaySide } from "../../engine/pipeline.ts";
import { canvasOf } from "../shell/canvas.ts";
import { byId, save } from "../shell/dom.ts";
import { open, toggleComparing } from "../workspace/actions.ts";
import { engine } from "../workspace/engine.ts";
import { attempt } from "../workspace/jobs.ts";
import { tableModel } from "../workspace/model.ts";
import { pinnedView, type Subject } from "../workspace/state.ts";
import { act, follow } from "../workspace/workspace.ts";
import { openCropper } from "./cropper.ts";
import { findingOnShow } from "./finding.ts";
import { saveSheet } from "./png.ts";
import { tileOpacity } from "./stage.ts";
import { fileStem, subjects } from "./subjects.ts";
import { sourceFile } from "./views.ts";

async function crop({ source, picture, whole, crop }: Subject): Promise<void> {
  if (!source || !picture || !whole) return;
  const uncropped = crop ? canvasOf(await decodePhoto(await sourceFile(source), displaySide)) : picture;
  openCropper({ picture: uncropped, ...whole }, crop, (region, beside) => {
    act(open, ...(beside ? [{ source }] : []), { source, crop: region });
  });
}

async function saveNumbers(all: Subject[]): Promise<void> {
  const rows = all.flatMap(({ name, crop, record, sha256, inputs }) => {
    if (!record) return [];
    // A crop is not its file, and so has no key.
    return crop
      ? { name: `${name} (${crop.width}x${crop.height} at ${crop.x},${crop.y})`, record, inputs }
      : { name, record, sha256, inputs };
  });
  save(await (await engine()).csv(rows, { model: await tableModel() }), `${fileStem(all)}.csv`);
}

const control = (id: string, failure: string, work: (last: Subject) => unknown) => {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => attempt(failure, async () => work(subjects().at(-1) as Subject)));
  return button;
};
const cropButton = control("crop", "The photo could not be cropped", crop);
const compare = control("compare", "The photo could not be compared", () => act(toggleComparing));
const whenComplete = [
  control("sculpt", "The photo could not be changed", async (last) =>
    (await import("./sculptor.ts")).openSculptor(last),
  ),
  control("save-sheet", "The maps could not be saved", () => saveSheet(tileOpacity, findingOnShow())),
  control("save-numbers", "The numbers could not be saved", () => saveNumbers(subjects())),
];
follow((now) => {
  const last = subjects().at(-1);
  cropButton.disabled = compare.disabled = !last?.whole;
  compare.textContent = pinnedView(now) ? "Stop comparing" : "Compare";
  for (const button of whenComplete) button.disabled = !last || !subjects().every(({ record }) => record);
});
