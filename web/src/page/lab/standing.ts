// What the portrait panel says about a face's typicality. Words and chart share one scale: the London faces'.
import type { Reference } from "../../programs.ts";
import { decimal, percent } from "../shell/numbers.ts";
import type { Drawing } from "./plot.ts";

export function rankOf(own: number, { typicality }: Reference): string {
  const [below, all] = [typicality.filter((value) => value < own).length, typicality.length];
  if (below > 0 && below < all) return `is more typical than ${below} of the ${all} London faces`;
  return `is ${below > 0 ? "more" : "less"} typical than all ${all} London faces`;
}

export function caveatOf(unlike: boolean, { correlation, r2 }: Reference): string {
  const interval = `${decimal(correlation.low, 2)} to ${decimal(correlation.high, 2)}`;
  return (
    `This is not a beauty score. Among those faces, typicality predicts only ${percent(r2.value)} of the variation ` +
    `in rated attractiveness (r = ${decimal(correlation.value, 2)}, 95% interval ${interval}). ` +
    "They are one small group, unsmiling and evenly lit, so expression, pose and light move it too." +
    (unlike ? " Your photo is unlike theirs, as many everyday photos are, so its place says little about you." : "")
  );
}

export function scatterOf(own: number, { typicality, ratings }: Reference): Drawing {
  const heights = [Math.min(...ratings), Math.max(...ratings)];
  return {
    title: "Their rated attractiveness",
    ticks: [
      [Math.min(own, ...typicality) - 4, "less typical"],
      [Math.max(own, ...typicality) + 1, "more typical"],
    ],
    dots: Array.from(typicality, (value, i) => [value, ratings[i] ?? 0]),
    lines: [{ kind: "series own-line", spots: heights.map((height) => [own, height]) }],
  };
}
