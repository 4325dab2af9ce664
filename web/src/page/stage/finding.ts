// The sentence that opens the page: what is special about the picture, or how two differ.
import { ignore } from "../../runtime/queue.ts";
import { byId } from "../shell/dom.ts";
import { engine } from "../workspace/engine.ts";
import type { Subject } from "../workspace/state.ts";
import { follow } from "../workspace/workspace.ts";
import { findingOf, rankedKind, subjects } from "./subjects.ts";
import { capital } from "./words.ts";

// Written into the script by the build: what two pictures are called, and the sentence for each two samples and kind.
declare const SIDES: [string, string];
declare const COMPARISONS: Record<string, string>;

const place = byId("finding", HTMLHeadingElement);
let newest = 0;

async function comparison(left: Subject, right: Subject): Promise<string | undefined> {
  if (!left.record || !right.record) return undefined;
  const kind = rankedKind();
  const stored = left.crop || right.crop ? undefined : COMPARISONS[`${left.source} ${right.source} ${kind}`];
  if (stored) return stored;
  const pair = [
    { name: SIDES[0], record: left.record },
    { name: SIDES[1], record: right.record },
  ] as const;
  return (await (await engine()).compare(...pair, { kind })).sentence;
}

/** What the page says of the pictures on show. */
export const findingOnShow = () => (place.classList.contains("stale") ? "" : (place.textContent ?? ""));

function say(sentence: string | undefined): void {
  // The last sentence holds its room until the next comes, so that the page shifts only once.
  place.classList.toggle("stale", !sentence);
  if (sentence) place.textContent = capital(sentence);
}

function draw(): void {
  const [first, second] = subjects();
  const turn = ++newest;
  say(first && !second ? findingOf(first)?.sentence : undefined);
  if (first && second) comparison(first, second).then((sentence) => turn === newest && say(sentence), ignore);
}

follow(draw, () => [rankedKind(), ...subjects().flatMap(({ reading, record }) => [reading, record])]);
