// Which photos a sheet is about, where several sets have been given.
import { baseName, type Given, type GivenPhoto, type Photo, type Workspace } from "./state.ts";

/** A file's name as a sheet may have it. */
export const stemOf = ({ name }: Given) =>
  baseName(name)
    .replace(/\.\w+$/, "")
    .toLowerCase();

/** The one earlier file that a new one can stand for. It may come without its folder, or in another format. */
export function earlierOf<File extends Given>(file: Given, earlier: File[]): File | undefined {
  const folderOf = ({ name }: Given) => name.slice(0, -baseName(name).length);
  const found = earlier.filter((old) => stemOf(old) === stemOf(file) && ["", folderOf(old)].includes(folderOf(file)));
  return found.length === 1 ? found[0] : undefined;
}

/** The photos that the sheet can be about: those that it came for, and later ones that repeat none of their names. */
export function photosOfSheet(workspace: Workspace): Photo[] {
  const { photos, sheet } = workspace;
  if (!sheet || setsToChooseFrom(workspace).length > 0) return [];
  const own = new Set(sheet.photos);
  const later = byDrop(photos.filter(({ id, drop }) => drop > sheet.drops && !own.has(id)));
  const chosen = new Set(withoutNamesakes([photos.filter(({ id }) => own.has(id)), ...later]));
  return photos.filter((photo) => chosen.has(photo));
}

/** The photos that a sheet given now is for: any chosen set, then the newest, but a stray photo displaces no set. */
export function photosForNewSheet({ photos }: Workspace, chosen: Photo[] = []): Photo[] {
  const isLone = (drop: Photo[]) => Number(drop.length === 1);
  const drops = byDrop(photos).reverse();
  return withoutNamesakes([chosen, ...drops.sort((a, b) => isLone(a) - isLone(b))]);
}

/** The sets that share a file name with another, so that no sheet can tell which it is about. */
export function rivalSets({ photos }: Workspace): Photo[][] {
  const sets = byDrop(photos).filter((set) => set.length > 1);
  return sets.filter((set) =>
    sets.some((other) => other !== set && !withoutNamesakes([other, set]).includes(set[0] as Photo)),
  );
}

export const setsToChooseFrom = (workspace: Workspace) => (workspace.sheet?.undecided ? rivalSets(workspace) : []);

function byDrop(photos: Photo[]): Photo[][] {
  const drops: Photo[][] = [];
  for (const photo of photos) {
    drops[photo.drop] ??= [];
    drops[photo.drop]?.push(photo);
  }
  return drops.filter(Boolean);
}

/** Two sets often number their files alike, so a set that repeats a name of an earlier one is left out whole. */
function withoutNamesakes(sets: Photo[][]): Photo[] {
  const taken = new Set<string>();
  return sets.flatMap((set) => {
    const names = set.map(stemOf);
    if (names.some((name) => taken.has(name))) return [];
    for (const name of names) taken.add(name);
    return set;
  });
}

/** The photos that could not be read and are now given again, by the id of the new file. Another set repairs none. */
export function repairedBy(given: GivenPhoto[], photos: Photo[]): Map<string, Photo> {
  const failed = photos.filter(({ error }) => error !== undefined);
  const sound = photos.filter(({ error }) => error === undefined);
  const [stamps, stems] = [new Set(sound.map(({ stamp }) => stamp)), new Set(sound.map(stemOf))];
  const fresh = given.filter(({ stamp }) => !stamps.has(stamp));
  const repairs = new Map<string, Photo>();
  for (const photo of fresh) {
    const old = earlierOf(photo, failed);
    if (old) repairs.set(photo.id, old);
    else if (stems.has(stemOf(photo))) return new Map();
  }
  return repairs;
}
