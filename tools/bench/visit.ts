// Times a first and a second visit to the page over a 50 Mbit/s link, with a photo dropped at once and then sculpted.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "puppeteer-core";
import { samplePath } from "../../web/test/harness/product.ts";
import { type Responder, sendWhole } from "../../web/test/harness/server.ts";
import { medianAndRange } from "./compare.ts";
import { inBrowser, newPage } from "./tab.ts";

const bytesPerMillisecond = 50e6 / 8 / 1000;
const roundTrip = 20;
const packet = 32 << 10;
const runs = 5;

// GitHub Pages compresses whatever it serves.
const compressed = new Map<string, Buffer>();

// The link is slowed in the server, where every worker and the service worker must share it.
let linkFreeAt = 0;
const overSlowLink: Responder = async (path, file, response) => {
  await sleep(roundTrip);
  if (!file) return sendWhole(path, file, response);
  const body = compressed.get(path) ?? gzipSync(file);
  compressed.set(path, body);
  response.writeHead(200, { "Content-Encoding": "gzip", "Cache-Control": "max-age=600" });
  for (let sent = 0; sent < body.length && !response.destroyed; sent += packet) {
    const part = body.subarray(sent, sent + packet);
    // A timer that wakes a little late must not count as an idle link.
    linkFreeAt = Math.max(linkFreeAt, performance.now() - 3) + part.length / bytesPerMillisecond;
    await sleep(Math.max(linkFreeAt - performance.now(), 0));
    response.write(part);
  }
  response.end();
};

/** Milliseconds to each moment. */
type Times = Record<string, number>;

/** Runs in the page. Usable means that the first sample is drawn, by when every control works. */
function watch(base64: string): Promise<Times> {
  const drawn = () => document.querySelectorAll("#layers button:enabled").length;
  const dropped = () => document.querySelector("#photos b")?.textContent === "dropped.jpg";
  const says = (selector: string, words: string) => document.querySelector(selector)?.textContent?.includes(words);
  const answered = () =>
    says("#finding:not(.stale)", "photos") && says("#ratings", "dropped.jpg") && says("#answers", "about");
  const when = (holds: () => unknown) =>
    new Promise<number>((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
      });
      observer.observe(document, { attributes: true, childList: true, subtree: true });
    });
  const usable = when(() => drawn() === 15).then((time) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], "dropped.jpg"));
    document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
    return time;
  });
  const moments = Object.entries({
    usable,
    "first heatmap": when(() => dropped() && drawn() >= 1),
    "the finding, 13 heatmaps and the rating": when(() => dropped() && drawn() >= 13 && answered()),
    "all 15": when(() => dropped() && drawn() === 15),
  });
  return Promise.all(moments.map(async ([name, time]) => [name, await time])).then(Object.fromEntries);
}

/** Runs in the page: from a press on one of the sculptor's controls to the first changed picture. */
function firstChange(selector: string): Promise<number> {
  const control = document.querySelector(selector) as HTMLInputElement;
  const context = (document.querySelector("#sculpt-photo") as HTMLCanvasElement).getContext("2d");
  const { drawImage } = CanvasRenderingContext2D.prototype;
  const start = performance.now();
  if (control.type === "range") {
    control.stepUp();
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else control.click();
  return new Promise((resolve) => {
    Object.assign(context ?? {}, {
      drawImage(...args: Parameters<typeof drawImage>) {
        drawImage.apply(context, args);
        resolve(performance.now() - start);
      },
    });
  });
}

async function sculpt(page: Page): Promise<Times> {
  const layer = (n: number) => `#sculpt-layers label:nth-of-type(${n}) input`;
  const times: Times = {};
  await page.locator("#sculpt").click();
  await page.waitForSelector("#sculptor[open]");
  for (const [name, control] of Object.entries({
    "fine detail": "#sculpt-shift",
    textures: layer(2),
    objects: layer(3),
  })) {
    times[`from the slider to its first change in ${name}`] = await page.evaluate(firstChange, control);
    await page.waitForSelector("#sculpt-save:enabled");
  }
  return times;
}

async function visit(browser: Browser, url: string): Promise<Times> {
  const page = await newPage(browser);
  await page.evaluateOnNewDocument(`times = (${watch})("${readFileSync(samplePath("rocket"), "base64")}")`);
  await page.goto(url);
  const times = (await page.evaluate("times")) as Times;
  // A visitor looks at the result, which lets storage and the service worker finish.
  await sleep(2000);
  Object.assign(times, await sculpt(page));
  await page.close();
  return times;
}

function twoVisits(): Promise<Times[]> {
  return inBrowser(async (browser, site) => {
    site.respond = overSlowLink;
    await sleep(1000);
    return [await visit(browser, site.url), await visit(browser, site.url)];
  });
}

/** Gives the seconds from the start of navigation to each moment. */
export async function visits(): Promise<string[][]> {
  await twoVisits(); // which has the server compress its files, off the clock
  const pairs: Times[][] = [];
  while (pairs.length < runs) pairs.push(await twoVisits());
  return ["first visit", "second visit"].flatMap((name, i) =>
    Object.keys(pairs[0]?.[i] ?? {}).map((moment) => {
      const seconds = pairs.map((pair) => (pair[i]?.[moment] ?? NaN) / 1000);
      return [`${name}, ${moment}`, medianAndRange(seconds, " s")];
    }),
  );
}
