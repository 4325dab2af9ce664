// The live camera. Its frames go to the stage and nowhere else, unless the visitor keeps one.
import { EngineError } from "../../runtime/errors.ts";
import { abortable } from "../../runtime/queue.ts";
import { canvasOf, pngOf } from "../shell/canvas.ts";
import { byId, html } from "../shell/dom.ts";
import { engine } from "../workspace/engine.ts";
import { attempt, declined } from "../workspace/jobs.ts";
import type { Subject } from "../workspace/state.ts";
import { change, follow, workspace } from "../workspace/workspace.ts";
import { receive } from "./intake.ts";

const toggle = byId("camera", HTMLButtonElement);
const keepButton = byId("keep-frame", HTMLButtonElement);
let filming: AbortController | undefined;
let framesKept = 0;

const refusals: Record<string, string> = {
  NotAllowedError: "The browser has not allowed the camera. Allow it for this site, beside the address, and try again.",
  NotFoundError: "This device has no camera that the browser can use.",
  NotReadableError: "The camera could not be started. Close any other program that is using it.",
};

const showLive = (live: Subject | undefined) => change({ live, kind: undefined });

async function openCamera(): Promise<MediaStream> {
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
  } catch (cause) {
    throw new EngineError(refusals[(cause as Error).name] ?? "The camera could not be started.", { cause });
  }
}

async function film(stop: AbortController): Promise<void> {
  const { signal } = stop;
  const beholder = await engine(signal);
  const stream = await openCamera();
  const video = Object.assign(html("video", { playsinline: true }), { muted: true, srcObject: stream });
  for (const track of stream.getTracks()) {
    track.addEventListener("ended", () => stop.abort(new EngineError("The camera was disconnected.")));
  }
  try {
    await abortable(video.play(), signal);
    await beholder.watch(video, {
      signal,
      onFrame: (frame, pixels) => showLive({ name: "Camera", picture: canvasOf(pixels), ...frame }),
    });
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

const stop = () => filming?.abort(declined);

async function start(): Promise<void> {
  filming = new AbortController();
  toggle.textContent = "Stop camera";
  try {
    await film(filming);
  } finally {
    filming = undefined;
    toggle.textContent = "Camera";
    showLive(undefined);
  }
}

/** The frame that is on show becomes a photo like any other, which ends the filming. */
async function keep(): Promise<void> {
  const picture = workspace.value.live?.picture;
  if (!picture) return;
  const name = `Camera ${++framesKept}.png`;
  await receive([{ name, file: new File([await pngOf(picture)], name) }]);
}

toggle.hidden = !navigator.mediaDevices;
toggle.addEventListener("click", () => (filming ? stop() : attempt("The camera stopped", start)));
// The picture is replaced with each frame, so a click could start on one and end on none.
byId("photos", HTMLDivElement).addEventListener("pointerup", () => attempt("The frame could not be kept", keep));
keepButton.addEventListener("click", () => attempt("The frame could not be kept", keep));
follow(({ live: frame }) => {
  byId("stage", HTMLElement).classList.toggle("live", frame !== undefined);
  keepButton.hidden = !frame;
  // A screen reader cannot keep up with the frames.
  byId("finding", HTMLHeadingElement).ariaLive = frame ? "off" : "polite";
});
follow(stop, ({ views, drops }) => [views, drops]);
