// Every way that files reach the page: chosen, dropped or pasted, alone or in folders.
import { messageOf } from "../../runtime/errors.ts";
import { byId } from "../shell/dom.ts";
import { say } from "./status.ts";

export interface NamedFile {
  /** The path from the folder that was given, or just the name. */
  name: string;
  file: File;
}

export interface Delivery {
  photos: NamedFile[];
  sheet?: File;
  /** Sheets that lay in a folder, and may hold anything. */
  sheetsFound: File[];
  model?: File;
}

// Written into the script by the build, so that a folder means the same here as to the command line.
declare const FOLDER_RULES: { endings: string[]; clutter: string[]; mapsSuffix: string };

const sheetEnding = /\.(csv|tsv|txt|xlsx|xlsm|xls|ods)$/i;
// Excel keeps a lock file, ~$NAME, beside a workbook that is open.
const likelySheet = /^(?!~\$).*\.(csv|tsv|xlsx)$/i;
const modelEnding = /\.json$/i;
const systemFile = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

const { endings, clutter, mapsSuffix } = FOLDER_RULES;
const isClutter = (name: string) => name.startsWith(".") || name.endsWith(mapsSuffix) || clutter.includes(name);
const hasPhotoName = (path: string) => endings.some((ending) => path.toLowerCase().endsWith(ending));

/** In a folder only photos count. A file given by itself is tried as a photo, whatever its name, unless it is a sheet or a model. */
function sort(files: NamedFile[]): Delivery {
  const delivery: Delivery = { photos: [], sheetsFound: [] };
  for (const named of files) {
    const { name, file } = named;
    if (name.includes("/")) {
      if (name.split("/").slice(1).some(isClutter)) continue;
      if (hasPhotoName(name)) delivery.photos.push(named);
      else if (likelySheet.test(file.name)) delivery.sheetsFound.push(file);
    } else if (sheetEnding.test(name)) delivery.sheet = file;
    else if (modelEnding.test(name)) delivery.model = file;
    else if (!systemFile.test(name)) delivery.photos.push(named);
  }
  delivery.photos.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  return delivery;
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[][] = [];
  // A reader gives at most 100 entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.filter(({ name }) => !isClutter(name)).map(filesIn))));
  }
}

const named = (file: File): NamedFile => ({ name: file.webkitRelativePath || file.name, file });

async function filesOf(transfer: DataTransfer): Promise<NamedFile[]> {
  // The items must be read before the first await, after which the browser empties them.
  const parts = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [named(file)] : [];
  });
  return (await Promise.all(parts)).flat();
}

export function startIntake(receive: (delivery: Delivery) => void): void {
  for (const [buttonId, inputId] of [
    ["choose", "files"],
    ["choose-folder", "folder"],
  ] as const) {
    const input = byId(inputId, HTMLInputElement);
    byId(buttonId, HTMLButtonElement).addEventListener("click", () => input.click());
    const take = () => {
      const files = [...(input.files ?? [])];
      // Otherwise choosing the same file again would be no change.
      input.value = "";
      if (files.length > 0) receive(sort(files.map(named)));
    };
    input.addEventListener("change", take);
  }

  const takeTransfer = (event: Event, transfer: DataTransfer | null) => {
    if (!transfer?.types.includes("Files")) return;
    event.preventDefault();
    filesOf(transfer).then(
      (files) => receive(sort(files)),
      (error) => say("failed", `The folder could not be read: ${messageOf(error)}`),
    );
  };
  const highlight = (on: boolean) => document.body.classList.toggle("dropping", on);
  document.addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget === null && highlight(false));
  document.addEventListener("drop", (event) => {
    highlight(false);
    takeTransfer(event, event.dataTransfer);
  });
}
