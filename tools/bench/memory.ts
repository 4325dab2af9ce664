// Follows the resident memory of all the browser's processes over a batch of 200 on the page.
// Usage: npx tsx tools/bench/memory.ts
import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ElementHandle, Page } from "puppeteer-core";
import { launchBrowser } from "../../web/test/harness/browser.ts";
import { samplePath } from "../../web/test/harness/product.ts";
import { serveSite } from "../../web/test/harness/server.ts";

const batchSize = 200;
const mebibytes = (bytes: number) => `${(bytes / (1 << 20)).toFixed(1)} MiB`;

/** Pages that processes share are counted in each, so the level is too high; its change is what matters. */
function residentBytes(root: number): number {
  const lines = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = lines.map((line) => line.trim().split(/\s+/).map(Number) as [number, number, number]);
  const below = (id: number): number =>
    processes.reduce(
      (sum, [pid, parent, kibibytes]) => sum + (pid === id ? kibibytes * 1024 : parent === id ? below(pid) : 0),
      0,
    );
  return below(root);
}

async function batch(page: Page, browserId: number): Promise<void> {
  const [folder, from] = [await mkdtemp(join(tmpdir(), "beholder-")), dirname(samplePath("cat"))];
  const samples = await readdir(from);
  const paths = Array.from({ length: batchSize }, (_, i) => join(folder, `${i}.jpg`));
  await Promise.all(paths.map((path, i) => copyFile(join(from, samples[i % samples.length] as string), path)));
  await ((await page.$("#files")) as ElementHandle<HTMLInputElement>).uploadFile(...paths);
  const reached = (count: number) =>
    Number.parseInt(document.querySelector("#batch-count")?.textContent ?? "", 10) >= count;
  // The last reading comes before the end, when the extra workers are freed.
  for (const count of [25, 50, 75, 100, 125, 150, 175, 195]) {
    await page.waitForFunction(reached, { polling: 100, timeout: 0 }, count);
    console.log(`resident after ${count} of ${batchSize}: ${mebibytes(residentBytes(browserId))}`);
  }
  await page.waitForFunction(reached, { polling: 100, timeout: 0 }, batchSize);
  await rm(folder, { recursive: true });
}

const server = await serveSite();
const browser = await launchBrowser();
const page = await browser.newPage();
await page.evaluateOnNewDocument("globalThis.__name = (f) => f");
await page.goto(server.url);
await batch(page, browser.process()?.pid ?? 0);
await browser.close();
server.close();
