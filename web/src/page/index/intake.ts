// Every way that files reach the page: chosen, dropped or pasted, alone or in folders.
import { Queue } from "../../runtime/queue.ts";
import { byId } from "../shell/dom.ts";
import { addPhotos, addToSheet, changeSheet, complain, setSheet } from "../workspace/actions.ts";
import { addFile } from "../workspace/files.ts";
import { attempt } from "../workspace/jobs.ts";
import { loadModel } from "../workspace/model.ts";
import { act, change, restored } from "../workspace/workspace.ts";
import { isClutter, type NamedFile, sortFiles, stampOf } from "./delivery.ts";

// Files take effect in the order in which they were given, though a folder is slow to read.
const deliveries = new Queue();

const addFiles = (files: NamedFile[]) => files.map(({ name, file }) => addFile(name, file));
const takeModel = (file: File) => void attempt(file.name, () => loadModel(file));

export async function receive(files: NamedFile[]): Promise<void> {
  const { photos, sheet, offered, model } = await sortFiles(files);
  const stamps = await Promise.all(photos.map(stampOf));
  const stamped = addFiles(photos).map((given, i) => ({ ...given, stamp: stamps[i] as string }));
  if (photos.length > 0) act(addPhotos, stamped);
  if (offered.length > 0) change({ offered: addFiles(offered) });
  const sheetFiles = addFiles(sheet);
  if (sheet.length > 0)
    act((now) => (photos.length > 1 ? setSheet(now, sheetFiles, true) : addToSheet(now, sheetFiles)));
  if (model) takeModel(model);
  if (photos.length + sheet.length === 0 && !model) act(complain, "There is no photo, sheet or model in that.");
  // Once it has been drawn.
  const next = photos.length > 2 ? "batch" : photos.length === 0 && sheet.length > 0 ? "fit" : undefined;
  if (next) queueMicrotask(() => bringIntoView(next));
}

function bringIntoView(section: string): void {
  byId(section, HTMLElement).scrollIntoView({ block: "start" });
  byId(`${section}-title`, HTMLHeadingElement).focus({ preventScroll: true });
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

/** What each of the page's file inputs does with its files. */
const inputs: Record<string, (files: NamedFile[]) => unknown> = {
  files: receive,
  folder: receive,
  sheet: (files) => act(addToSheet, addFiles(files)),
  join: (files) => act(changeSheet, { join: addFiles(files) }),
  model: ([given]) => given && takeModel(given.file),
};

// The page listens at once, but what it is given waits for the workspace.
void deliveries.run(() => restored);
const deliver = (work: () => Promise<unknown>) => attempt("The files could not be read", () => deliveries.run(work));
for (const [id, use] of Object.entries(inputs)) {
  const input = byId(id, HTMLInputElement);
  for (const opener of document.querySelectorAll(`[data-opens=${id}]`))
    opener.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])].map(named);
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (files.length > 0) void deliver(async () => use(files));
  });
}

const takeTransfer = (event: Event, transfer: DataTransfer | null) => {
  if (!transfer?.types.includes("Files")) return;
  event.preventDefault();
  const files = filesOf(transfer);
  void deliver(async () => receive(await files));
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
