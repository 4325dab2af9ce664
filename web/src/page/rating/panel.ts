// The rating panel: a choice of the kind of picture, and its models' answers for the photo on show.
import "./rating.css";
import { portraitAssets } from "../../engine/rater.ts";
import type { About, Kind, Reading } from "../../programs.ts";
import { bytesToDownload } from "../../runtime/download.ts";
import { addRadios, button, byId, check, chosen, html } from "../shell/dom.ts";
import { megabytes } from "../shell/numbers.ts";
import { subjects, titleOf } from "../stage/subjects.ts";
import { ratePortrait } from "../workspace/actions.ts";
import { modelControl } from "../workspace/model.ts";
import type { Subject } from "../workspace/state.ts";
import { act, change, follow, workspace } from "../workspace/workspace.ts";
import { type Answer, introduction, showAnswers } from "./answers.ts";

// Written into the script by the build, since the portrait models are only fetched on request.
declare const PORTRAIT_CARD: Pick<About, "question" | "raters" | "caution">;

const tabs = {
  everyday: "Everyday photo",
  portraits: "Portrait",
  abstract: "Abstract painting",
  representational: "Other painting",
  own: "Your model",
};
type Tab = keyof typeof tabs;

const section = byId("ratings", HTMLElement);
const choice = byId("kinds", HTMLFieldSetElement);
const body = byId("answers", HTMLDivElement);

const predicting = () => [html("p", { class: "note" }, "Predicting…")];

function tabFor(reading: Reading): Tab {
  const { model, kind } = workspace.value;
  const wanted = kind ?? (model ? "own" : reading.kind);
  return wanted in tabs ? (wanted as Tab) : "everyday";
}

function contentFor(subject: Subject, reading: Reading, tab: Tab): Node[] {
  const view = workspace.value.shown.at(-1);
  const isOfTab = ({ model }: { model: string }) =>
    tab === "own"
      ? model === workspace.value.model?.name
      : /^(\w+)-(features|sparsity|siglip)$/.exec(model)?.[1] === tab;
  // SigLIP's answer is the only one shown, and comes last.
  const isEarly = workspace.value.siglip && !subject.inputs?.siglip && !workspace.value.stopped.stage;
  const [first, ...others] = reading.ratings.filter(isOfTab).filter((rating): rating is Answer => !!rating.facts);
  const readsFace = tab === "portraits" || first?.facts.portrait;
  if (readsFace && view && !view.portrait) return offerPortrait(view.id, first?.facts.about ?? PORTRAIT_CARD);
  if (!first || isEarly || (readsFace && !view?.done)) return predicting();
  return showAnswers([first, ...others], subject);
}

function offerPortrait(view: number, card: typeof PORTRAIT_CARD): Node[] {
  const ask = button("Rate this face", () => act(ratePortrait, view), { id: "rate-portrait" });
  void bytesToDownload(portraitAssets).then((bytes) => bytes > 0 && ask.append(` (${megabytes(bytes)} MB)`));
  return [introduction(card), html("p", {}, `A face is rated only if you ask. ${card.caution}`), html("div", {}, ask)];
}

function draw(): void {
  const subject = subjects().at(-1);
  // A frame of the camera is not rated.
  section.hidden = !subject?.source;
  section.setAttribute("aria-busy", String(!workspace.value.shown.at(-1)?.done));
  byId("ratings-model", HTMLSpanElement).replaceChildren(modelControl());
  if (!subject?.source) return;
  const { reading } = subject;
  const tab = reading && tabFor(reading);
  const guess = reading && tab !== "own" ? ` ${reading.guess}` : "";
  byId("ratings-picture", HTMLParagraphElement).textContent = `Picture: ${titleOf(subject)}.${guess}`;
  check(choice, tab);
  choice.querySelector("[value=own]")?.parentElement?.toggleAttribute("hidden", !workspace.value.model);
  const hadFocus = body.contains(document.activeElement);
  body.replaceChildren(...(reading && tab ? contentFor(subject, reading, tab) : predicting()));
  if (hadFocus) choice.querySelector<HTMLElement>(":checked")?.focus({ preventScroll: true });
}

addRadios(choice, "kind", tabs);
choice.addEventListener("change", () => change({ kind: chosen(choice) === "own" ? undefined : chosen<Kind>(choice) }));
follow(draw, ({ shown, live, model, kind, stopped }) => {
  const { id, done, portrait, subject } = shown.at(-1) ?? {};
  return [id, done, portrait, subject?.reading, live === undefined, model, kind, stopped.stage];
});
