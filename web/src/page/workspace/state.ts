// All that the visitor has done in this tab, and all that is on show. Files and results are kept by id, in files.ts.

import type { MapName, MetricName, Records } from "../../engine/types.ts";
import type { About, Crop, Kind, Layer, Reading, Size } from "../../programs.ts";

/** A file that the visitor gave. */
export interface Given {
  id: string;
  /** The path from the folder that was given, or just the name. */
  name: string;
}

export interface GivenPhoto extends Given {
  /** Equal for one file that is given twice. */
  stamp: string;
}

/** Measures that are taken on demand: SigLIP's, and the classic ones at each photo's own size or at a model's. */
export type Block = "siglip" | "classic" | `classic ${number}`;

export interface Photo extends GivenPhoto {
  /** The name, made unlike that of any other photo. */
  label: string;
  /** The drop that it last came in, counted from 1. */
  drop: number;
  measured?: true;
  /** Those that it has. */
  blocks: Block[];
  /** By the workspace's rater: a number, or the reason why there is none, and the shipped model that gave it. */
  rating?: { value?: number | string; by?: string; heldOut?: boolean };
  /** Why it could not be read. */
  error?: string;
}

/** What to put on the stage. */
export interface Target {
  /** The id of a photo or a sample. */
  source: string;
  crop?: Crop;
  /** The visitor has asked for the face to be rated. */
  portrait?: true;
}

/** A picture on show. Its pixels, its layers, its reading and its records arrive in turn. */
export interface Subject extends Partial<Records> {
  /** The id of its photo or sample. A frame of the camera has none. */
  source?: string;
  name: string;
  credit?: string;
  crop?: Crop;
  picture?: HTMLCanvasElement;
  /** The size of the uncropped photo, in the file's own pixels. */
  whole?: Size;
  layers: Layer[];
  reading?: Reading;
}

export interface View extends Target {
  id: number;
  /** It is, or will be, the left one of a comparison. */
  pinned?: true;
  done?: true;
  subject?: Subject;
}

export interface Model extends Given {
  /** What it reads beside the network's measures. */
  blocks: Block[];
  about: Pick<About, "accuracy" | "weak">;
}

/** Why work waits: the visitor cancelled it, or else there was this fault. */
export interface Stop {
  fault?: string;
}

export interface Sheet {
  files: Given[];
  /** What else the visitor may have meant by the last files: those alone, or those with the earlier ones. */
  alternative?: Given[];
  /** A sheet about the images, whose columns are added. */
  join: Given[];
  /** The photos that it came for, and the number of drops by then. */
  photos: string[];
  drops: number;
  /** It came by itself, and could be about any of the rival sets. */
  undecided?: boolean;
  /** By the name that Go gives each setting. */
  settings: Record<string, string>;
}

export interface Workspace {
  photos: Photo[];
  drops: number;
  /** The pinned view, if any, and then the current one, if any. */
  shown: View[];
  /** Views that take their places, in turn, once there is something of them to see. */
  opening: View[];
  views: number;
  /** The camera's newest frame, which covers the views while there is one. */
  live?: Subject;
  /** The kind that the visitor has said the last picture is, in place of the guess and of their own model. */
  kind?: Kind;
  map: MapName;
  /** Work that waits for Resume. */
  stopped: { stage?: Stop; table?: Stop };
  /** The columns on show. */
  columns: MetricName | "classic";
  /** Whether the table is to have the classic measures, on show or not. */
  classic: boolean;
  /** SigLIP has been loaded, and gives the ratings from now on. */
  siglip?: true;
  sheet?: Sheet;
  /** Sheets that lay among photos. They need not hold ratings, so none is read unasked. */
  offered: Given[];
  model?: Model;
  /** The model is the sheet's, so each new fit takes its place. */
  followsFit?: boolean;
  /** The last thing that went wrong. A fault is the browser's or the network's, and may pass. */
  problem?: { message: string; fault?: true };
  /** What the visitor last waited for. */
  latest: "stage" | "table";
}

export const empty: Workspace = {
  photos: [],
  drops: 0,
  shown: [],
  opening: [],
  views: 0,
  map: "influence",
  stopped: {},
  columns: "gini",
  classic: false,
  offered: [],
  latest: "stage",
};

/** What can be stored. The stage is drawn again after a reload. */
export function withoutSubjects(workspace: Workspace): Workspace {
  const bare = (views: View[]) => views.map(({ subject, done, ...view }) => view);
  return { ...workspace, shown: bare(workspace.shown), opening: bare(workspace.opening), live: undefined };
}

export const pinnedView = ({ shown }: Workspace) => shown.find(({ pinned }) => pinned);

/** The views that have work left. */
export function unfinishedViews({ shown, opening }: Workspace): View[] {
  return [...shown.filter(({ done }) => !done), ...opening.slice(0, 1)];
}

export const isWaiting = ({ measured, error }: Photo) => !measured && error === undefined;

/** The photos that the table has yet to measure. It leaves to the stage any that is being analysed there. */
export function waitingPhotos(workspace: Workspace): Photo[] {
  const views = workspace.stopped.stage ? [] : [...unfinishedViews(workspace), ...workspace.opening];
  return workspace.photos.filter(
    (photo) => isWaiting(photo) && !views.some(({ source, crop }) => source === photo.id && !crop),
  );
}

const hasAll = (photo: Photo, blocks: Block[]) => blocks.every((block) => photo.blocks.includes(block));

const shipped: Pick<Model, "id" | "blocks"> = { id: "auto", blocks: ["siglip"] };

/** What rates the table: the visitor's model, or else SigLIP's for each photo's kind. */
export const raterOf = ({ model, siglip }: Workspace) => model ?? (siglip && shipped);

/** The blocks that every photo is to have, the model's first. */
export const wantedBlocks = ({ classic, model, siglip }: Workspace): Block[] => [
  ...(model?.blocks ?? []),
  ...(siglip ? shipped.blocks : []),
  ...(classic ? (["classic"] as const) : []),
];

export function waitingForBlocks(workspace: Workspace): Photo[] {
  const wanted = wantedBlocks(workspace);
  return workspace.photos.filter((photo) => photo.measured && !hasAll(photo, wanted));
}

export function waitingForRating(workspace: Workspace): Photo[] {
  const [{ photos }, model] = [workspace, raterOf(workspace)];
  return photos.filter((photo) => model && photo.measured && photo.rating === undefined && hasAll(photo, model.blocks));
}

/** The files that are still needed. */
export function filesOf({ photos, sheet, offered, model }: Workspace): Given[] {
  return [photos, sheet?.files ?? [], sheet?.alternative ?? [], sheet?.join ?? [], offered, model ?? []].flat();
}

export const baseName = (path: string) => path.replace(/^.*\//, "");
