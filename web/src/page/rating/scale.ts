import type { Facts } from "../../programs.ts";

/** Writes a rating to a thirtieth of its scale, or finer. */
export function onScale({ ratings: { scale } }: Facts, value: number, moreDigits = 0): string {
  const digits = Math.ceil(1.5 - Math.log10(scale[1] - scale[0])) + moreDigits;
  return value.toFixed(Math.min(Math.max(digits, 0), 12)).replace("-", "−");
}
