// The columns that the table can show.
import { layerNames } from "../../engine/pack.ts";
import type { MetricName } from "../../engine/types.ts";
import { whenChanged } from "../shell/changed.ts";
import { capital, groupOf, metrics } from "../stage/words.ts";
import { partOf } from "../workspace/files.ts";
import type { Photo, Workspace } from "../workspace/state.ts";

// Written into the script by the build, from internal/measure/block.
declare const CLASSIC_MEASURES: { name: string; meaning: string }[];

export interface Column {
  title: string;
  meaning: string;
  /** A number, or the reason why there is none, or nothing yet. */
  value(photo: Photo): number | string | undefined;
  /** A word that qualifies the number. */
  mark?(photo: Photo): string | undefined;
}

export type Choice = Workspace["columns"];

export const choices = {
  ...metrics,
  classic: {
    label: "Classic measures",
    meaning:
      "The 47 measures of the Aesthetics Toolbox, at each photo’s own size. Many depend on that size. Its “sparseness” is not the network’s sparsity.",
  },
};

const rating: Column = {
  title: "Rating",
  meaning: "The mean rating that the model predicts",
  value: ({ rating }) => rating?.value,
  mark: ({ rating }) => [rating?.by?.split("-")[0], rating?.heldOut && "held out"].filter(Boolean).join(", "),
};

const classicColumns = CLASSIC_MEASURES.map(
  ({ name, meaning }): Column => ({
    title: name,
    meaning,
    value({ id }) {
      const classic = partOf(id, "classic");
      return classic && (classic.missing[name] ?? classic.values[name] ?? classic.missing.all);
    },
  }),
);

const layerColumns = (metric: MetricName) =>
  layerNames.map(
    (name, index): Column => ({
      title: name,
      meaning: capital(groupOf(name).name),
      value: ({ id }) => partOf(id, "result")?.metrics[index]?.[metric],
    }),
  );

/** The same array until the choice or the model changes. */
export const columnsOf = whenChanged((choice: Choice, model: string | undefined) => [
  ...(model ? [rating] : []),
  ...(choice === "classic" ? classicColumns : layerColumns(choice)),
]);
