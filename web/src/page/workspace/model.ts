// The visitor's own rating model.

import { siglipAssets } from "../../engine/rater.ts";
import { whenChanged } from "../shell/changed.ts";
import { button, byId, html } from "../shell/dom.ts";
import { setModel, useSigLIP } from "./actions.ts";
import { agreeToDownload, engine, showDownload } from "./engine.ts";
import { addFile, fileOf } from "./files.ts";
import type { Block } from "./state.ts";
import { act, workspace } from "./workspace.ts";

const read = whenChanged((id: string, name: string) => fileOf(id).then((blob) => new File([blob], name)));

/** The workspace's model. It is the same File each time, so that the engine reads it once. */
export function modelFile(): Promise<File> | undefined {
  const { model } = workspace.value;
  return model && read(model.id, model.name);
}

/** The same, or else SigLIP's models if that has been loaded. */
export const tableModel = async () => (await modelFile()) ?? (workspace.value.siglip && ("auto" as const));

/** Gives closer ratings from now on. */
export async function loadSigLIP(signal?: AbortSignal): Promise<void> {
  const beholder = await engine(signal);
  await beholder.loadSigLIP({ signal, onProgress: showDownload }).finally(showDownload);
  act(useSigLIP);
}

/** Rates everything with a model from now on. It rejects, and changes nothing, if the engine refuses the file. */
export async function loadModel(file: File, followsFit = false, signal?: AbortSignal): Promise<void> {
  const { about, long_side: size, siglip } = await (await engine(signal)).facts(file);
  if (siglip && !workspace.value.siglip) {
    await agreeToDownload(siglipAssets, "This model reads a second network, which Beholder downloads once", signal);
    await loadSigLIP(signal);
  }
  signal?.throwIfAborted();
  const { accuracy, weak } = about;
  const blocks: Block[] = size > 0 ? [`classic ${size}`] : [];
  if (siglip) blocks.push("siglip");
  act(setModel, { ...addFile(file.name, file), blocks, about: { accuracy, weak } }, followsFit);
}

/** The model's name with a way to remove it, or else a way to load one. */
export function modelControl(): HTMLElement {
  const { model } = workspace.value;
  if (!model) return button("Load a model", () => byId("model", HTMLInputElement).click());
  return chip(`Model: ${model.name}`, () => act(setModel, undefined));
}

/** Names a file that is in use, with a button that removes it. */
export function chip(label: string, remove: () => void): HTMLElement {
  const cross = button("×", remove, { "aria-label": `Remove ${label}` });
  return html("span", { class: "chip" }, html("span", {}, label), cross);
}
