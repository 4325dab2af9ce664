// A control for each setting that Go's remedies can name.
import type { Remedy } from "../../programs.ts";
import { button, html } from "../shell/dom.ts";
import { capital } from "../stage/words.ts";
import { changeSheet } from "../workspace/actions.ts";
import { act, workspace } from "../workspace/workspace.ts";

interface Setting {
  label: string;
  /** Shown while it is empty. */
  hint: string;
  /** It is one of the sheet's columns, or one of these. Otherwise it is typed. */
  options?: "columns" | Record<string, string>;
  /** Parts the items of a list. */
  separator?: string;
}

const settings: Record<string, Setting> = {
  rating: { label: "Ratings", hint: "Automatic", options: "columns" },
  predictors: {
    label: "Predictors",
    hint: "Automatic",
    options: {
      features: "VGG16’s features",
      sparsity: "Layer sparsity (the paper’s)",
      "channel-sparsity": "Channel sparsity",
    },
  },
  where: { label: "Only rows where", hint: "such as trait=beauty", separator: "; " },
  missing: { label: "No answer", hint: "such as -99" },
  levels: { label: "Answers that are words", hint: "lowest first, such as no, yes" },
  "image-column": { label: "Names of the photos", hint: "such as stimulus" },
  rater: { label: "Names of the raters", hint: "Automatic", options: "columns" },
  "rater-columns": { label: "Columns that are raters", hint: "titles, or all", separator: ", " },
  counts: { label: "Columns that count votes", hint: "titles, or all", separator: ", " },
  repeats: { label: "Columns that number repeats", hint: "such as block", separator: ", " },
  scale: { label: "Ends of the scale", hint: "such as 1, 7" },
  pair: { label: "Columns of a choice’s two photos", hint: "such as left, right" },
  "titles-row": { label: "Row of the titles", hint: "a number, or 0 for none" },
  worksheet: { label: "Worksheet", hint: "its name" },
  group: { label: "Keep in one fold", hint: "Only copies", options: "columns" },
};

export const mainSettings = ["rating", "predictors"];
export const otherSettings = Object.keys(settings).filter((name) => !mainSettings.includes(name));

export const settingValue = (name: string) => workspace.value.sheet?.settings[name] ?? "";
const set = (name: string, value: string) => act(changeSheet, { settings: { [name]: value } });

/** `idPrefix` tells apart the two controls of a setting that a remedy also shows. */
export function settingControl(name: string, columns: string[], idPrefix: string): HTMLElement {
  const { label, hint, options }: Setting = settings[name] ?? { label: name, hint: "" };
  const [id, value] = [`${idPrefix}-${name}`, settingValue(name)];
  const titles = [...new Set([...columns, value])].filter(Boolean);
  const choices = options === "columns" ? titles.map((title) => [title, title]) : Object.entries(options ?? {});
  const control =
    choices.length > 0
      ? html("select", { id }, new Option(hint, ""), ...choices.map(([key, text]) => new Option(text, key)))
      : html("input", { id, type: "text", placeholder: hint, autocapitalize: "off" });
  control.value = value;
  control.addEventListener("change", () => set(name, control.value.trim()));
  return html("label", {}, html("span", {}, label), control);
}

/** A condition on rows in words. Any other value is already named by the question. */
function explain(setting: string, value: string): string {
  const [, column, not, levels] = (setting === "where" && /^(.*?)(!?)=(.*)$/.exec(value)) || [];
  return column ? `Rows where ${column} is ${not ? "not " : ""}${levels?.replaceAll(",", " or ") || "empty"}` : "";
}

/** A button for each answer that the remedy knows, with what the sheet has there, or else its setting's control. */
export function remedyControl({ action, setting, value, candidates = [] }: Remedy, columns: string[]): HTMLElement {
  const { separator } = settings[setting] ?? {};
  const answer = (label: string, value: string, detail: string) => {
    const kept = separator && settingValue(setting) ? settingValue(setting) + separator : "";
    const choice = button(label, () => set(setting, kept + value));
    choice.append(html("small", {}, detail));
    return choice;
  };
  // The words are made to stand before a flag.
  const words = capital(action.replace(/^or,? |,$/g, "").replace(/^if (.*), say so$/, "$1"));
  if (value) return html("li", {}, answer(words, value, explain(setting, value)));
  const answers = candidates.map(({ value, examples = [] }) => answer(value, value, examples.join(", ")));
  const control =
    answers.length > 0 ? html("div", { class: "row" }, ...answers) : settingControl(setting, columns, "remedy");
  return html("li", {}, html("div", {}, `${words}:`), control);
}
