// Does the work of the workspace's views, and puts what arrives on the stage.
import type { AnalyzeOptions } from "../../engine/types.ts";
import { InputError } from "../../runtime/errors.ts";
import { abortable } from "../../runtime/queue.ts";
import { canvasOf } from "../shell/canvas.ts";
import { fillStage, viewDone, viewFailed, viewProgressed } from "../workspace/actions.ts";
import { engine } from "../workspace/engine.ts";
import { fileOf } from "../workspace/files.ts";
import { runJobs } from "../workspace/jobs.ts";
import { modelFile } from "../workspace/model.ts";
import { keepResult } from "../workspace/results.ts";
import { type Subject, unfinishedViews, type View } from "../workspace/state.ts";
import { act, workspace } from "../workspace/workspace.ts";
import { loadSample, sampleFile, sampleOf, samples } from "./samples.ts";

export function nameOf({ source }: Pick<View, "source">): string {
  return sampleOf(source)?.name ?? workspace.value.photos.find(({ id }) => id === source)?.label ?? "";
}

export function sourceFile(source: string): Promise<Blob> {
  const sample = sampleOf(source);
  return sample ? sampleFile(sample) : fileOf(source);
}

async function analyse(view: View, signal: AbortSignal): Promise<void> {
  const { source, crop, portrait } = view;
  const sample = sampleOf(source);
  // A view that is analysed again stays on show meanwhile.
  let subject: Subject = view.subject ?? { source, crop, name: nameOf(view), credit: sample?.credit, layers: [] };
  const update = (changes: Partial<Subject>) => {
    subject = { ...subject, ...changes };
    if (!signal.aborted) act(viewProgressed, view.id, subject);
  };
  const model = await modelFile();
  const { siglip } = workspace.value;
  if (sample && !crop && !portrait && !model && !siglip) return update(await abortable(loadSample(sample), signal));

  const options: AnalyzeOptions = {
    signal,
    crop,
    portrait,
    model,
    siglip,
    scales: true,
    onPicture: (pixels, whole) => update({ picture: canvasOf(pixels), whole }),
    onLayer: (layer, index) => update({ layers: subject.layers[index] ? subject.layers : [...subject.layers, layer] }),
    onReading: (reading) => subject.record || update({ reading }),
  };
  const analysis = await (await engine(signal)).analyze(await sourceFile(source), options);
  const { kind, guess, finding, findings, ratings, record, sha256, inputs } = analysis;
  update({ reading: { kind, guess, finding, findings, ratings } as Subject["reading"], record, sha256, inputs });
  if (!sample && !crop && !signal.aborted) keepResult(source, analysis);
}

async function run(view: View, signal: AbortSignal): Promise<void> {
  try {
    await analyse(view, signal);
    signal.throwIfAborted();
    act(viewDone, view.id);
  } catch (error) {
    if (!(error instanceof InputError) || signal.aborted) throw error;
    act(viewFailed, view, nameOf(view), error.message);
  }
}

void runJobs("stage", (now) => {
  // The stage is never left empty, but a model that has just failed would fail on the sample too.
  const isEmpty = now.shown.length + now.opening.length === 0;
  if (isEmpty && !(now.problem && (now.model || now.siglip)) && samples[0]) act(fillStage, samples[0].id);
  const wanted = now.stopped.stage ? [] : unfinishedViews(now);
  const keyOf = ({ id, portrait }: View) => `${id} ${portrait} ${now.model?.id} ${now.siglip}`;
  return new Map(wanted.map((view) => [keyOf(view), (signal) => run(view, signal)]));
});
