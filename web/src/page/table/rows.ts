// Does the work of the workspace's table: the network's measures, the classic ones, and the visitor's model's ratings.
import type { Outcome } from "../../engine/pool.ts";
import { EngineError, InputError } from "../../runtime/errors.ts";
import { extrasAsset } from "../../runtime/go-worker.ts";
import { blockDone, photoDone, rated } from "../workspace/actions.ts";
import { agreeToDownload, engine } from "../workspace/engine.ts";
import { fileOf, recordsOf, setPart } from "../workspace/files.ts";
import { type Jobs, runJobs } from "../workspace/jobs.ts";
import { tableModel } from "../workspace/model.ts";
import { keepResult } from "../workspace/results.ts";
import type { Block, Photo } from "../workspace/state.ts";
import {
  isWaiting,
  raterOf,
  waitingForBlocks,
  waitingForRating,
  waitingPhotos,
  wantedBlocks,
} from "../workspace/state.ts";
import { act, workspace } from "../workspace/workspace.ts";

const classicPurpose = "To take the classic measures, Beholder downloads their program once";

/** The photos of the run under way. Any that are added meanwhile get the next run. */
let run: { number: number; photos: Photo[] } = { number: 0, photos: [] };

async function measure(photos: Photo[], signal: AbortSignal): Promise<void> {
  let fault: EngineError | undefined;
  const onResult = ({ analysis, error }: Outcome, index: number) => {
    const { id } = photos[index] as Photo;
    if (analysis) keepResult(id, analysis);
    // The file may be sound: its decoder could not be downloaded, or ran out of memory.
    else if (error instanceof EngineError) fault = error;
    else act(photoDone, id, { error: error.message });
  };
  const files = photos.map((photo) => () => fileOf(photo.id));
  await (await engine(signal)).analyzeAll(files, { signal, onResult });
  if (fault) throw fault;
}

async function measureBlock({ id }: Photo, block: Block, signal: AbortSignal): Promise<void> {
  const isClassic = block !== "siglip";
  if (isClassic) await agreeToDownload([extrasAsset], classicPurpose, signal);
  const options = { signal, longSide: Number(block.split(" ")[1] ?? 0) };
  try {
    const [beholder, file] = [await engine(signal), await fileOf(id)];
    setPart(id, block, await (isClassic ? beholder.classic(file, options) : beholder.siglip(file, options)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A file that has been lost gets no record, and its rating says so.
    const record = new Uint8Array();
    setPart(id, block, isClassic ? { values: {}, missing: { all: error.message }, record } : record);
  }
  act(blockDone, id, block);
}

async function rate(photos: Photo[], signal: AbortSignal): Promise<void> {
  const records = photos.map(({ id }) => recordsOf(id, raterOf(workspace.value)));
  const model = (await tableModel()) ?? "auto";
  const answers = await (await engine(signal)).rate(model, records);
  signal.throwIfAborted();
  const ratings = answers.map(({ model: name, prediction, cannot_tell: reason }, i) => {
    const by = prediction && model === "auto" ? name : undefined;
    const answer = { value: prediction?.rating ?? reason, by, heldOut: prediction?.in_training };
    return [(photos[i] as Photo).id, answer] as const;
  });
  act(rated, new Map(ratings));
}

void runJobs("table", (now) => {
  const wanted: Jobs = new Map();
  const waiting = new Set(now.photos.filter(isWaiting).map(({ id }) => id));
  if (now.stopped.table) run = { ...run, photos: [] };
  else if (!run.photos.some(({ id }) => waiting.has(id))) run = { number: run.number + 1, photos: waitingPhotos(now) };
  const { number, photos } = run;
  const [lacking] = now.stopped.table ? [] : waitingForBlocks(now);
  const block = wantedBlocks(now).find((block) => !lacking?.blocks.includes(block));
  if (photos.length > 0) wanted.set(`measure ${number}`, (signal) => measure(photos, signal));
  else if (lacking && block) wanted.set(`${block} ${lacking.id}`, (signal) => measureBlock(lacking, block, signal));
  // Rating takes no time, so only a fault stops it.
  const unrated = now.stopped.table?.fault ? [] : waitingForRating(now);
  if (unrated[0]) wanted.set(`rate ${raterOf(now)?.id} ${unrated[0].id}`, (signal) => rate(unrated, signal));
  return wanted;
});
