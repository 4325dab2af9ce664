// What the panel says about one kind of picture.
import type { About, Facts, Rating } from "../../programs.ts";
import { contextOf, drawInto, scaled } from "../shell/canvas.ts";
import { html } from "../shell/dom.ts";
import { percent } from "../shell/numbers.ts";
import { coloured, legend } from "../stage/paint.ts";
import { aspectOf } from "../stage/subjects.ts";
import type { Subject } from "../workspace/state.ts";
import { contributionChart, distributionChart, onScale } from "./charts.ts";

/** The answer of a model that has been loaded. */
export type Answer = Rating & { facts: Facts };

const headings: Record<string, string> = {
  sparsity: "From sparsity alone",
  "channel-sparsity": "From each channel’s sparsity",
};
const headingOf = ({ predictors, facts: { siglip, about } }: Answer) =>
  siglip && !about.weak ? "A closer rating, from SigLIP" : (headings[predictors] ?? "From what the network sees");

/** Who was asked what. */
export function introduction({ question, raters }: Pick<About, "question" | "raters">): HTMLElement {
  return html("p", { class: "asked" }, question && html("b", {}, `${question} `), raters && `Raters: ${raters}`);
}

/** The first answer leads, and any other waits with the details. */
export function showAnswers(answers: [Answer, ...Answer[]], subject: Subject): HTMLElement[] {
  const [first, ...others] = answers;
  const { about } = first.facts;
  return [
    introduction(about),
    html("div", { class: "columns" }, answerPanel(first), ...mapFigure(first, subject)),
    html(
      "div",
      { class: "model-card" },
      html("p", { class: "note" }, `${about.caution} ${about.terms}`),
      html(
        "details",
        {},
        html("summary", {}, "How accurate is it?"),
        html("p", {}, `${about.scale} ${about.interval}`),
        ...others.filter(({ cannot_tell: reason }) => !reason || reason !== first.cannot_tell).map(aside),
        accuracyTable(answers),
        ...answers.flatMap(layerFigure),
        html("p", { class: "note" }, about.credit),
      ),
    ),
  ];
}

function answerPanel(answer: Answer): HTMLElement {
  const { facts, prediction, sentence = "" } = answer;
  const { about, ratings } = facts;
  const panel = (...content: Node[]) =>
    html(
      "div",
      { class: "panel", "data-predictors": answer.predictors },
      html("h3", {}, headingOf(answer)),
      ...content,
    );
  const headline = (text: string, rest = "") => html("p", { class: "score" }, html("b", {}, text), rest);
  if (!prediction) return panel(headline("Cannot tell"), html("p", {}, sentence));
  if (about.weak)
    return panel(
      headline("No better than a guess"),
      html("p", {}, about.accuracy),
      html("p", { class: "note" }, sentence),
    );
  const [low, high] = ratings.scale.map((end) => onScale(facts, end));
  const range = about.scale_known
    ? ` on a scale from ${ratings.scale.join(" to ")}`
    : ` where others averaged ${low} to ${high}`;
  return panel(
    headline(onScale(facts, prediction.rating), range),
    html("p", {}, sentence),
    distributionChart(facts, prediction),
    html("p", { class: "note" }, about.accuracy),
  );
}

function aside(answer: Answer): HTMLElement {
  const { facts, prediction, sentence = "" } = answer;
  const { weak, accuracy } = facts.about;
  const said = !prediction
    ? [sentence]
    : weak
      ? [accuracy]
      : [html("b", {}, onScale(facts, prediction.rating)), `. ${accuracy}`];
  return html("p", { class: "aside", "data-predictors": answer.predictors }, `${headingOf(answer)}: `, ...said);
}

function mapFigure({ map, facts }: Answer, subject: Subject): HTMLElement[] {
  if (!map || !subject.picture || facts.about.weak) return [];
  const canvas = scaled(subject.picture, 720 * Math.min(aspectOf(subject), 1), aspectOf(subject));
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The photo, coloured by what each place adds to its rating");
  const [context, box] = [contextOf(canvas), { x: 0, y: 0, width: canvas.width, height: canvas.height }];
  // The photo's own colours would pass for the map's.
  context.globalCompositeOperation = "saturation";
  context.fillRect(0, 0, box.width, box.height);
  context.globalCompositeOperation = "source-over";
  context.globalAlpha = 0.6;
  drawInto(context, coloured(map.values, "influence", map.scale), box);
  const mean = onScale(facts, facts.ratings.mean);
  return [
    html(
      "figure",
      { class: "panel", id: "rating-map" },
      html("h3", {}, "Where the rating comes from"),
      canvas,
      legend("influence", { low: "lowers it", high: "raises it" }),
      html("figcaption", {}, `The average picture gets ${mean}. Each place adds to that or takes from it.`),
    ),
  ];
}

function layerFigure({ predictors, facts, prediction }: Answer): HTMLElement[] {
  if (predictors !== "sparsity" || !prediction || prediction.in_training || facts.about.weak) return [];
  const caption =
    "What each layer’s sparsity adds to the rating from sparsity alone. Being sparser adds in some layers and takes " +
    "away in others, and neighbouring layers move together, so their parts often cancel.";
  return [html("figure", {}, contributionChart(facts, prediction), html("figcaption", {}, caption))];
}

function accuracyTable(answers: [Answer, ...Answer[]]): HTMLElement {
  const first = answers[0].facts;
  const row = (title: string, cell: (facts: Facts) => string) =>
    html("tr", {}, html("th", { scope: "row" }, title), ...answers.map(({ facts }) => html("td", {}, cell(facts))));
  const rows = [
    row("Variance explained, R²", ({ cv }) => percent(cv.r2)),
    row("Its 95% interval", ({ cv }) => cv.r2_interval.map(percent).join(" to ")),
    row("Typical error", (facts) => onScale(facts, facts.cv.rmse, 1)),
    row("Ratings inside the 80% interval", ({ cv }) => percent(cv.coverage)),
    ...(first.cv.subgroups ?? []).map(({ name, images }, i) =>
      row(`R² and error: ${name} (${images})`, (facts) => {
        const { r2 = 0, rmse = 0 } = facts.cv.subgroups?.[i] ?? {};
        return `${percent(r2)}, ${onScale(facts, rmse, 1)}`;
      }),
    ),
  ];
  const { elsewhere } = first.cv;
  if (elsewhere) {
    const rated = `${elsewhere.images - elsewhere.cannot_tell} of ${elsewhere.images} rated`;
    rows.push(row(`Correlation on ${elsewhere.name} (${rated})`, ({ cv }) => cv.elsewhere?.r.toFixed(2) ?? ""));
  }
  const { ceiling } = first.ratings;
  if (ceiling !== undefined) rows.push(row("The most that the raters’ agreement allows", () => percent(ceiling)));
  const titles = ["On held-out pictures", ...answers.map(headingOf)];
  const head = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
  return html(
    "div",
    { class: "scroll", tabindex: 0, role: "region", "aria-label": "Accuracy" },
    html("table", {}, head, ...rows),
  );
}
