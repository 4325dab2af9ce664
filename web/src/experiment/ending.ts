// The last screen, which sends the answers or else hands them to the participant.
import { html } from "../page/shell/dom.ts";
import type { Host } from "./host.ts";

const display = document.querySelector("main") as HTMLElement;

/** Replaces the page with a sentence, and any controls. */
export function say(text: string, ...controls: HTMLElement[]): void {
  display.replaceChildren(html("div", { class: "text" }, html("p", { role: "status" }, text), ...controls));
}

export function showThanks(markup: string): void {
  display.insertAdjacentHTML("beforeend", `<div class="text">${markup}</div>`);
}

/** Settles once the host has the answers or, if it cannot take any, once they have been downloaded. */
export async function deliver(host: Host, csv: string, participant: string): Promise<void> {
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  const link = html("a", { href, download: `${participant}.csv`, class: "jspsych-btn" }, "Download my answers");
  const pressed = (control: HTMLElement) => new Promise((resolve) => control.addEventListener("click", resolve));
  if (!host.save) {
    say("Please download your answers, and send the file to the researcher.", link);
    return void (await pressed(link));
  }
  for (;;) {
    say("Saving your answers…");
    try {
      await host.save(csv);
      return say("Your answers are saved.");
    } catch {
      const again = html("button", { class: "jspsych-btn" }, "Try again");
      say(
        "Your answers could not be saved. Try again, or download them and send the file to the researcher.",
        again,
        link,
      );
      await pressed(again);
    }
  }
}
