// The changes to the workspace that keep its rules. Each gives the next workspace, and touches nothing else.
import { earlierOf, photosForNewSheet, repairedBy, rivalSets } from "./sets.ts";
import type { Block, Given, GivenPhoto, Model, Photo, Sheet, Subject, Target, View, Workspace } from "./state.ts";
import { baseName, empty, filesOf, pinnedView } from "./state.ts";

// What the visitor does.

/** Adds photos to the table. One is also shown, and two are compared. A repaired one takes the failed one's row. */
export function addPhotos(workspace: Workspace, given: GivenPhoto[]): Workspace {
  const drop = workspace.drops + 1;
  const repairs = repairedBy(given, workspace.photos);
  const failed = new Set(repairs.values());
  const byStamp = new Map(workspace.photos.filter((photo) => !failed.has(photo)).map((photo) => [photo.stamp, photo]));
  const labels = new Set([...byStamp.values()].map(({ label }) => label));
  const added = given.map((photo): Photo => {
    const [known, old] = [byStamp.get(photo.stamp), repairs.get(photo.id)];
    const name = old ? old.name.replace(/[^/]*$/, () => baseName(photo.name)) : photo.name;
    let label = known?.label ?? name;
    for (let copy = 2; !known && labels.has(label); copy++) label = `(${copy})/${name}`;
    labels.add(label);
    const fresh = { ...photo, name, label, blocks: [] };
    // A photo that comes again by itself stays in its set.
    const set = (given.length === 1 && (known ?? old)?.drop) || drop;
    const next = { ...(known && known.error === undefined ? known : fresh), drop: set };
    byStamp.set(photo.stamp, next);
    return next;
  });
  let next: Workspace = { ...workspace, photos: [...byStamp.values()], drops: drop, problem: undefined };
  const own = workspace.sheet?.photos ?? [];
  const joining = [...repairs].flatMap(([id, old]) => (own.includes(old.id) ? id : []));
  if (joining.length > 0) next = changeSheet(next, { photos: [...own, ...joining] });
  for (const { id } of failed) next = removePhoto(next, id);
  if (added.length > 2) return { ...next, stopped: { ...next.stopped, table: undefined }, latest: "table" };
  return open(next, ...added.map(({ id }) => ({ source: id })));
}

/** Opens one view in place of the current one, or two side by side. */
export function open(workspace: Workspace, ...targets: Target[]): Workspace {
  const opening = targets.map(({ source, crop }, i): View => {
    return { source, crop, id: workspace.views + i + 1, pinned: i < targets.length - 1 || undefined };
  });
  return restaged({ ...workspace, opening, views: workspace.views + targets.length });
}

/** Puts something on an empty stage, and leaves any problem to be read. */
export function fillStage(workspace: Workspace, source: string): Workspace {
  return { ...open(workspace, { source }), problem: workspace.problem };
}

/** Pins the view on show, for the next one to stand beside, or ends the comparison. */
export function toggleComparing(workspace: Workspace): Workspace {
  const last = workspace.shown.at(-1);
  return last ? { ...workspace, shown: [{ ...last, pinned: pinnedView(workspace) ? undefined : true }] } : workspace;
}

export function ratePortrait(workspace: Workspace, id: number): Workspace {
  return restaged(withView(workspace, id, { portrait: true, done: undefined }));
}

/** SigLIP has loaded, so what is on show is rated again. */
export function useSigLIP(workspace: Workspace): Workspace {
  if (workspace.siglip) return workspace;
  return restaged({ ...workspace, siglip: true, shown: workspace.shown.map((view) => ({ ...view, done: undefined })) });
}

export function cancel(workspace: Workspace): Workspace {
  return { ...workspace, stopped: { stage: {}, table: {} }, problem: undefined };
}

export function resume(workspace: Workspace): Workspace {
  return { ...workspace, stopped: {}, problem: undefined };
}

export function removePhoto(workspace: Workspace, id: string): Workspace {
  const others = (views: View[]) => views.filter(({ source }) => source !== id);
  const photos = workspace.photos.filter((photo) => photo.id !== id);
  return { ...workspace, photos, shown: others(workspace.shown), opening: others(workspace.opening) };
}

export function clear({ views, siglip, map }: Workspace): Workspace {
  return { ...empty, views, siglip, map };
}

/** The classic measures go on being taken once they have been asked for, unless they were stopped and then left. */
export function showColumns(workspace: Workspace, columns: Workspace["columns"]): Workspace {
  const { classic, stopped } = workspace;
  if (columns !== "classic") return { ...workspace, columns, classic: classic && !stopped.table };
  return { ...workspace, columns, classic: true, stopped: { ...stopped, table: undefined }, latest: "table" };
}

/** Takes files as one sheet, in place of any other, or with none removes it. */
export function setSheet(workspace: Workspace, files: Given[], cameWithPhotos = false): Workspace {
  if (files.length === 0) return { ...workspace, sheet: undefined };
  const next = giveSheetTo({ ...workspace, sheet: { files, join: [], photos: [], drops: 0, settings: {} } }, []);
  return cameWithPhotos || rivalSets(next).length === 0 ? next : changeSheet(next, { undecided: true });
}

/**
 * Takes files that come after a sheet. Each replaces its namesake. A few more join a sheet of many, as a late
 * participant's does, and any others replace it. The other choice is kept, since only the visitor knows.
 */
export function addToSheet(workspace: Workspace, given: Given[]): Workspace {
  const files = workspace.sheet?.files ?? [];
  const replaced = new Set(given.map((file) => earlierOf(file, files)));
  const others = files.filter((file) => !replaced.has(file));
  if (others.length === 0) return setSheet(workspace, given);
  const joined = [...others, ...given];
  if (given.length < files.length) return changeSheet(workspace, { files: joined, alternative: given });
  return changeSheet(setSheet(workspace, given), { alternative: joined });
}

export function giveSheetTo(workspace: Workspace, set: Photo[]): Workspace {
  const photos = photosForNewSheet(workspace, set).map(({ id }) => id);
  return changeSheet(workspace, { photos, drops: workspace.drops, undecided: false });
}

export function changeSheet(workspace: Workspace, changes: Partial<Sheet>): Workspace {
  const { sheet } = workspace;
  const settings = { ...sheet?.settings, ...changes.settings };
  return { ...workspace, sheet: sheet && { ...sheet, ...changes, settings } };
}

/** Rates everything with a model of the visitor's. A sample on the stage gives way to a photo of theirs. */
export function setModel(workspace: Workspace, model: Model | undefined, followsFit = false): Workspace {
  const photos = workspace.photos.map((photo) => ({ ...photo, rating: undefined }));
  if (!model) return { ...workspace, model, followsFit, photos };
  const { opening } = workspace;
  const shown = workspace.shown.map((view) => ({ ...view, done: undefined }));
  const next = restaged({ ...workspace, model, followsFit, photos, shown, kind: undefined });
  const showsTheirs = [...shown, ...opening].some(({ source }) => photos.some(({ id }) => id === source));
  const first = photos.find(({ measured }) => measured);
  return first && !showsTheirs ? open(next, { source: first.id }) : next;
}

// What the work reports. A report may come late, about a photo or a view that has gone.

/** More of a view has arrived. With its picture there is something to see, so it takes its place. */
export function viewProgressed(workspace: Workspace, id: number, subject: Subject): Workspace {
  const [first, ...opening] = workspace.opening;
  if (first?.id !== id) return withView(workspace, id, { subject });
  if (!subject.picture) return workspace;
  const [view, kept] = [{ ...first, subject }, first.pinned ? undefined : pinnedView(workspace)];
  const kind = view.source === workspace.shown.at(-1)?.source ? workspace.kind : undefined;
  return { ...workspace, opening, kind, shown: kept ? [kept, view] : [view] };
}

export function viewDone(workspace: Workspace, id: number): Workspace {
  return withView(workspace, id, { done: true });
}

/** A view could not be opened. What is on show stays, and a file that came alone leaves no row. */
export function viewFailed(workspace: Workspace, view: View, name: string, error: string): Workspace {
  const others = (views: View[]) => views.filter(({ id }) => id !== view.id);
  const problem = { message: `${name}: ${error}` };
  const next = { ...workspace, shown: others(workspace.shown), opening: others(workspace.opening), problem };
  const photo = next.photos.find(({ id }) => id === view.source);
  if (!photo || photo.measured || view.crop) return next;
  const cameAlone = next.photos.every((other) => other === photo || other.drop !== photo.drop);
  return cameAlone ? removePhoto(next, photo.id) : photoDone(next, photo.id, { error });
}

export function photoDone(workspace: Workspace, id: string, outcome: Pick<Photo, "measured" | "error">): Workspace {
  return withPhotos(workspace, (photo) => photo.id === id && outcome);
}

export function blockDone(workspace: Workspace, id: string, block: Block): Workspace {
  return withPhotos(workspace, (photo) => photo.id === id && { blocks: [...new Set([...photo.blocks, block])] });
}

export function rated(workspace: Workspace, ratings: Map<string, Photo["rating"]>): Workspace {
  return withPhotos(workspace, ({ id }) => ratings.has(id) && { rating: ratings.get(id) });
}

/** The browser or the network failed, which stops that work until it is tried again. */
export function fault(workspace: Workspace, where: "stage" | "table", message: string): Workspace {
  return {
    ...workspace,
    stopped: { ...workspace.stopped, [where]: { fault: message } },
    problem: { message, fault: true },
  };
}

export function complain(workspace: Workspace, message: string): Workspace {
  return { ...workspace, problem: { message } };
}

/** The visitor has moved on, so a complaint is out of date. A fault lasts until it is tried again. */
export function dropComplaint(workspace: Workspace): Workspace {
  return { ...workspace, problem: workspace.problem?.fault && workspace.problem };
}

/** The workspace after a reload, which keeps the table's results but not the stage's. `has` tells what was stored. */
export function reloaded(workspace: Workspace, has: (id: string, part: "file" | "result" | Block) => boolean) {
  const lost = new Set(filesOf(workspace).filter(({ id }) => !has(id, "file") && !has(id, "result")));
  const isKept = (file: Given) => !lost.has(file);
  const { sheet, model } = workspace;
  let next: Workspace = {
    ...dropComplaint(workspace),
    photos: workspace.photos.map(({ measured, rating, blocks, ...photo }) =>
      measured && has(photo.id, "result")
        ? { ...photo, measured, rating, blocks: blocks.filter((block) => has(photo.id, block)) }
        : { ...photo, blocks: [] },
    ),
    stopped: { table: workspace.stopped.table },
    offered: workspace.offered.filter(isKept),
    sheet: sheet && [...sheet.files, ...sheet.join, ...(sheet.alternative ?? [])].every(isKept) ? sheet : undefined,
    model: model && isKept(model) ? model : undefined,
  };
  for (const { id } of lost) next = removePhoto(next, id);
  const [first] = lost;
  const more = lost.size > 1 ? ` and ${lost.size - 1} more` : "";
  return first ? complain(next, `The browser did not keep ${first.name}${more}. Please choose again.`) : next;
}

/** The stage has new work, which starts even after a cancel. */
function restaged(workspace: Workspace): Workspace {
  return { ...workspace, stopped: { ...workspace.stopped, stage: undefined }, problem: undefined, latest: "stage" };
}

/** A photo without changes stays the same object, so that its row is not drawn again. */
function withPhotos(workspace: Workspace, changesTo: (photo: Photo) => Partial<Photo> | false): Workspace {
  const photos = workspace.photos.map((photo) => (changesTo(photo) ? { ...photo, ...changesTo(photo) } : photo));
  return { ...workspace, photos };
}

function withView(workspace: Workspace, id: number, changes: Partial<View>): Workspace {
  return { ...workspace, shown: workspace.shown.map((view) => (view.id === id ? { ...view, ...changes } : view)) };
}
