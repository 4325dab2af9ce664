// What the stage reads from the workspace's views.
import type { Kind, Scale } from "../../programs.ts";
import { baseName, type Subject } from "../workspace/state.ts";
import { workspace } from "../workspace/workspace.ts";

// Written into the script by the build: the plural of each kind.
declare const KINDS: Record<Kind, string>;

/** The one or two pictures on show, from left to right. */
export function subjects(): Subject[] {
  const { live, shown } = workspace.value;
  return live ? [live] : shown.flatMap(({ subject }) => subject ?? []);
}

/** The kind that the pictures on show are ranked among: the chosen, or that of the last that has been read. */
export function rankedKind(): Kind {
  return workspace.value.kind ?? subjects().findLast(({ reading }) => reading)?.reading?.finding.kind ?? "everyday";
}

export const findingOf = ({ reading }: Subject) => reading?.findings[rankedKind()];

/** The pictures that ranks are among, such as "everyday photos". */
export const amongWhich = () => KINDS[rankedKind()];

/** What is said of a group of layers in each picture on show, in the words of the sentence. */
export function groupWords(group: number): (string | undefined)[] {
  const all = subjects().map((subject) => findingOf(subject)?.groups[group]?.words);
  return all.map((words, side) => (words && all.length > 1 ? `${side === 0 ? "left" : "right"}: ${words}` : words));
}

/** A photo's name, and what tells it from a crop or a namesake. */
export function titleOf({ name, crop }: Subject): string {
  const hasNamesake = subjects().some((other) => other.name !== name && baseName(other.name) === baseName(name));
  const title = hasNamesake ? name : baseName(name);
  return crop ? `${title}, cropped to ${crop.width} × ${crop.height}` : title;
}

/** The start of a saved file's name. */
export function fileStem(of: Subject[]): string {
  const stem = ({ name, crop }: Subject) =>
    baseName(name).replace(/\.\w+$/, "") + (crop ? ` crop ${crop.width}x${crop.height} at ${crop.x},${crop.y}` : "");
  return of.map(stem).join(" and ");
}

/** One scale that covers a layer of every photo on show, so that a colour means the same in each. */
export function sharedScale(index: number): Scale {
  const scales = subjects().flatMap(({ layers }) => layers[index]?.scales?.[workspace.value.map] ?? []);
  return { min: Math.min(...scales.map(({ min }) => min)), max: Math.max(...scales.map(({ max }) => max)) };
}

/** Width over height of a photo's maps. A panorama is squeezed, as it is for the network. */
export function aspectOf(subject: Subject | undefined): number {
  const picture = subject?.picture;
  return picture ? Math.min(Math.max(picture.width / picture.height, 9 / 16), 2) : 3 / 2;
}
