// Ways to bring a ratings sheet to a batch, besides dropping it.
import { hooks } from "../index/hooks.ts";
import { button, byId } from "../shell/dom.ts";

const mostOffered = 4;
const input = byId("sheet", HTMLInputElement);
const found = byId("sheets-found", HTMLSpanElement);

byId("choose-sheet", HTMLButtonElement).addEventListener("click", () => input.click());
input.addEventListener("change", () => {
  const [file] = input.files ?? [];
  // Otherwise choosing the sheet again, once it is mended, would be no change.
  input.value = "";
  if (file) hooks.sheet.set(file);
});

/** Offers the sheets that lay in a folder of photos. They need not hold ratings, so none is read unasked. */
export function offerSheets(files: File[]): void {
  const offer = (file: File) => button(`Fit to ${file.name}`, () => hooks.sheet.set(file));
  found.replaceChildren(...(files.length > mostOffered ? [] : files.map(offer)));
}
