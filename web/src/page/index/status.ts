import { whenChanged } from "../shell/changed.ts";
import { button, byId } from "../shell/dom.ts";
import { sampleOf } from "../stage/samples.ts";
import { nameOf } from "../stage/views.ts";
import { cancel, resume } from "../workspace/actions.ts";
import { stopDownload } from "../workspace/engine.ts";
import { summarise } from "../workspace/summary.ts";
import { act, follow, restored, workspace } from "../workspace/workspace.ts";

const bar = byId("status", HTMLDivElement);
const text = byId("status-text", HTMLParagraphElement);
const actions = byId("status-actions", HTMLSpanElement);

const live = "Live: no frame is stored or sent. Tap the picture to keep one.";

const stop = () => {
  act(cancel);
  void stopDownload();
};

// The buttons stay while the message changes, or a click could fall between two of them.
const drawButtons = whenChanged((...labels: string[]) => {
  const hadFocus = actions.contains(document.activeElement);
  actions.replaceChildren(...labels.map((label) => button(label, label === "Cancel" ? stop : () => act(resume))));
  // A keyboard's place must not vanish with the button that it was on.
  if (hadFocus) (actions.querySelector("button") ?? byId("choose", HTMLButtonElement)).focus({ preventScroll: true });
});

function whenDone(): string {
  const view = workspace.value.shown.at(-1);
  if (!view) return "";
  const isSample = sampleOf(view.source) && !view.crop;
  return `${isSample ? `Sample: ${nameOf(view)}.` : `${nameOf(view)} is done.`} Pick a layer to enlarge it.`;
}

function draw(): void {
  const { state, message: said, buttons } = summarise(workspace.value, nameOf, whenDone());
  const message = workspace.value.live && state === "idle" ? live : said;
  bar.dataset.state = state;
  if (text.textContent !== message) text.textContent = message;
  text.classList.toggle("error", state === "failed");
  drawButtons(...buttons);
}

void restored.then(() => follow(draw));
