// The rows that measure the site's own pages.
import { gzipSync } from "node:zlib";
import type { Browser, ElementHandle, Page } from "puppeteer-core";
import { type SiteServer, sendWhole } from "../../web/test/harness/server.ts";
import { analyzeAsThePage } from "./browser.ts";
import type { Rows } from "./compare.ts";
import { phonePhoto, portraits } from "./install.ts";
import { run } from "./process.ts";
import { inBrowser, loadOurs, newPage, openTab } from "./tab.ts";
import { visits } from "./visit.ts";

const mebibytes = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MiB`;

async function upload(page: Page, selector: string, paths: string[]): Promise<void> {
  await ((await page.$(selector)) as ElementHandle<HTMLInputElement>).uploadFile(...paths);
}

async function processesOf(browser: Browser) {
  return (await (await browser.target().createCDPSession()).send("SystemInfo.getProcessInfo")).processInfo;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

async function wasmMemory(browser: Browser, site: SiteServer) {
  const [photo, use] = [await phonePhoto(), await openTab(browser, site, loadOurs)];
  const bytes: number[] = [];
  while (bytes.length < 50) {
    await use(analyzeAsThePage, [photo]);
    bytes.push(await use(async ({ memoryBytes }) => memoryBytes, []));
  }
  const readings = [bytes[0] ?? NaN, bytes.at(-1) ?? NaN, Math.max(...bytes)].map(mebibytes);
  return [["wasm memory after one 12-megapixel JPEG; after fifty; at most", readings.join("; ")]];
}

/** Pages that processes share are counted in each, so the level is too high; its change is what matters. */
async function batchMemory(browser: Browser, site: SiteServer) {
  const [page, lines] = [await newPage(browser), [] as string[][]];
  await page.goto(site.url);
  await upload(page, "#files", portraits(200));
  const reached = (count: number) =>
    Number.parseInt(document.querySelector("#batch-count")?.textContent ?? "", 10) >= count;
  // The last reading comes before the end, when the extra workers are freed.
  for (const count of [25, 50, 75, 100, 125, 150, 175, 195]) {
    await page.waitForFunction(reached, { polling: 100 }, count);
    const { output } = await run(["ps", "-o", "rss=", "-p", (await processesOf(browser)).map(({ id }) => id).join()]);
    lines.push([`resident after ${count} of 200`, mebibytes(1024 * sum(output.split("\n").map(Number)))]);
  }
  return lines;
}

/** Runs in the page. It moves the slider a step on each of the browser's frames, and counts the faces painted. */
async function framesPainted(seconds: number): Promise<number> {
  const slider = document.querySelector("#mix") as HTMLInputElement;
  let painted = 0;
  const painting = new MutationObserver(() => painted++);
  painting.observe(slider, { attributeFilter: ["aria-valuetext"] });
  const start = performance.now();
  while (performance.now() - start < 1000 * seconds) {
    slider.valueAsNumber = (slider.valueAsNumber + 1) % 101;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  painting.disconnect();
  return painted;
}

async function lab(browser: Browser, site: SiteServer) {
  const seconds = 5;
  const sent = new Map<string, Buffer>();
  site.respond = (path, body, response) => {
    if (body) sent.set(path, body);
    // The service worker would fetch the site's other pages too.
    sendWhole(path, path === "service-worker.js" ? undefined : body, response);
  };
  const megabytes = (bodies: Buffer[]) => `${(sum(bodies.map(({ length }) => length)) / 1e6).toFixed(1)} MB`;
  const download = () => {
    const bodies = [...sent.values()];
    return `${megabytes(bodies)}, ${megabytes(bodies.map((body) => gzipSync(body)))} gzipped`;
  };
  const cpuSeconds = async () => sum((await processesOf(browser)).map(({ cpuTime }) => cpuTime));

  const page = await newPage(browser);
  await page.goto(`${site.url}lab.html`);
  await page.waitForSelector("#sandbox-verdict:not(:empty)");
  const lines = [["opening the lab", download()]];
  for (const task of ["none", "sex", "familiar"]) {
    await page.click(`#task [value="${task}"]`);
    await page.evaluate(framesPainted, 1);
    const [before, frames] = [await cpuSeconds(), await page.evaluate(framesPainted, seconds)];
    const cost = (1000 * ((await cpuSeconds()) - before)) / frames;
    lines.push([`task ${task}`, `${frames / seconds} frames a second, ${cost.toFixed(1)} ms of CPU a frame`]);
  }
  await upload(page, "#own-file", portraits(1));
  await page.waitForSelector("#own-percentile:not(:empty)");
  return [...lines, ["with a portrait", download()]];
}

export const pageRows: Rows = {
  visit: visits,
  lab: () => inBrowser(lab),
  "browser-memory": () => inBrowser(wasmMemory),
  "batch-memory": () => inBrowser(batchMemory),
};
