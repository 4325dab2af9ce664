import type { MapName, MetricName } from "../../engine/types.ts";
import type { Layer, Scale } from "../../programs.ts";
import { formatNumber, percent } from "../shell/numbers.ts";

// Written into the script by the build, from internal/rating/finding.
declare const GROUPS: { name: string; meaning: string; layers: string[] }[];

/** The layers under their plain names. */
export const groups = GROUPS;
export const groupOf = (layer: string) =>
  groups.find(({ layers }) => layers.includes(layer)) as (typeof groups)[number];
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** One layer's percentile. None is sparser than all the pictures that there could be. */
export function rankWords(percentile: number): string {
  const share = Math.min(Math.round(Math.max(percentile, 100 - percentile)), 99);
  return `${percentile < 50 ? "denser" : "sparser"} than ${share}%`;
}

// The sizes are VGG16's receptive fields in its 224-pixel input.
const patch = (pixels: number) => `Each neuron looks at a patch ${pixels} pixels wide`;

/** What each layer typically responds to. */
export const whatItSees = [
  `${patch(3)}, and responds to a colour or to the smallest step from light to dark.`,
  `${patch(5)}, and responds to edges at one angle or to contrasts of colour.`,
  `${patch(10)}, and responds to lines, spots and fine stripes.`,
  `${patch(14)}, and responds to corners, line ends and fine texture.`,
  `${patch(24)}, and responds to curves and to junctions of lines.`,
  `${patch(32)}, and responds to simple repeating patterns.`,
  `${patch(40)}, and responds to textures such as fur, mesh or print.`,
  `${patch(60)}, and responds to outlines and simple shapes.`,
  `${patch(76)}, and responds to motifs such as rings, scales or spokes.`,
  `${patch(92)}, and responds to small parts of things, such as an eye or a wheel.`,
  `${patch(132)}, and responds to parts in their surroundings.`,
  `${patch(164)}, and responds to larger parts, such as a muzzle or a roof.`,
  `${patch(196)}, nearly the whole picture, and responds to faces and whole objects.`,
  "These 4,096 neurons each see the whole picture, so they have no position and are drawn as a grid. They respond to kinds of object and scene.",
  "The last 4,096 neurons before the network names what it sees, drawn as a grid. Pictures of similar things light up similar neurons.",
];

export const metrics: Record<MetricName, { label: string; meaning: string }> = {
  gini: { label: "Gini index", meaning: "0 if all neurons fire alike, 1 if one does all the work." },
  treves_rolls: { label: "Treves-Rolls", meaning: "Another measure of sparsity from 0 to 1, used for real neurons." },
  zeros: { label: "Share of zeros", meaning: "The share of neurons that are silent." },
  mean: { label: "Mean activity", meaning: "How strongly the average neuron fires, in the layer’s own units." },
  hoyer: { label: "Hoyer", meaning: "Sparsity from 0 to 1, as signal processing measures it." },
  kurtosis: { label: "Kurtosis", meaning: "High when a few neurons fire far more than the rest." },
};

/** True for a layer whose map lies over the photo; the others are grids of neurons. */
export function hasPositions(layer: Layer): boolean {
  return layer.channels !== undefined;
}

/** What a map shows, and what the two ends of its colours mean. Without a layer, it speaks for all of them. */
export function describeMap(map: MapName, layer?: Layer, scale?: Scale) {
  const isGrid = layer && !hasPositions(layer);
  if (map === "influence") {
    // An influence is too small to mean much as a number.
    const meaning = `Amber ${isGrid ? "neurons" : "places"} make the layer sparser, and blue ones make it denser.`;
    return { title: "Influence on sparsity", meaning, low: "denser", high: "sparser" };
  }
  const [low, high] = scale ? [formatNumber(scale.min), formatNumber(scale.max)] : ["fc: silent", "fc: active"];
  if (isGrid) {
    const meaning = "Light neurons are active, and dark ones silent.";
    return { title: "Activity", meaning, low: `silent (${low})`, high: `active (${high})` };
  }
  const ofGrids = layer ? "" : " In fc1 and fc2, each dot is one neuron, light if it is active.";
  const meaning = `Light places are coded by few neurons, and dark ones take many.${ofGrids}`;
  return { title: "Sparsity at each place", meaning, low: `many neurons (${low})`, high: `few neurons (${high})` };
}

/** What one value of a map says of its place. */
export function describeValue(map: MapName, layer: Layer, value: number): string {
  if (map === "local")
    return `${hasPositions(layer) ? "has a Gini index of" : "has an activity of"} ${formatNumber(value)}`;
  if (value === 0) return "leaves the layer as sparse as it is";
  const strongest = layer.maps.influence.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  const strength = `${percent(Math.abs(value) / strongest)} of the strongest pull in this map`;
  return `makes the layer ${value > 0 ? "sparser" : "denser"}, with ${strength}`;
}
