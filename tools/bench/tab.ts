import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { Browser, JSHandle, Page } from "puppeteer-core";
import type { Beholder } from "../../web/src/beholder.ts";
import { launchBrowser } from "../../web/test/harness/browser.ts";
import { fileIn, loadModule } from "../../web/test/harness/product.ts";
import { type SiteServer, serveSite } from "../../web/test/harness/server.ts";
import { onnxruntimeWeb } from "./install.ts";
import { type Session, startSession } from "./peers/onnxruntime.ts";

/** Runs work with a new browser and server, and closes them afterwards. */
export async function inBrowser<T>(work: (browser: Browser, site: SiteServer) => Promise<T>): Promise<T> {
  const [browser, site] = [await launchBrowser(), await serveSite()];
  try {
    return await work(browser, site);
  } finally {
    await browser.close();
    site.close();
  }
}

export async function newPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 1360, height: 900 });
  // tsx wraps named functions in this call.
  await page.evaluateOnNewDocument("globalThis.__name = (f) => f");
  return page;
}

/** Starts an engine in an empty page, so that nothing else is running. */
export type Loader<Engine> = (page: Page, site: SiteServer) => Promise<JSHandle<Engine>>;

export const loadOurs: Loader<Beholder> = async (page, site) => {
  site.respond = (path, body, response) => response.end(path === "index.html" ? "" : body);
  await page.goto(site.url);
  const beholder = await loadModule(page);
  await beholder.evaluate(({ ready }) => ready);
  return beholder;
};

export async function peerLoader(model: string, threads: number): Promise<Loader<Session>> {
  const scripts = await onnxruntimeWeb();
  // The peer's threads need these headers. Our site is served without them, as on GitHub Pages.
  const isolation = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  return async (page, site) => {
    site.respond = async (path, _body, response) => {
      if (extname(path) === ".mjs") response.setHeader("Content-Type", "text/javascript");
      const body = await readFile(path === "model.onnx" ? model : join(scripts, path)).catch(() => "");
      response.writeHead(200, isolation).end(body);
    };
    await page.goto(site.url);
    return page.evaluateHandle(startSession, `${site.url}ort.wasm.min.mjs`, "model.onnx", threads);
  };
}

/** It is sent to the page as text, so it may use nothing from outside itself. */
export type Work<Engine, T> = (engine: Engine, ...photos: Blob[]) => Promise<T>;

/** Opens a tab with an engine. The function that it gives does some work there, on photos in the tab's memory. */
export async function openTab<Engine>(browser: Browser, site: SiteServer, load: Loader<Engine>) {
  const page = await newPage(browser);
  const engine = await load(page, site);
  return async <T>(work: Work<Engine, T>, paths: string[]): Promise<T> => {
    const photos = await Promise.all(paths.map((path) => fileIn(page, path)));
    return page.evaluate(work as Work<unknown, T>, engine, ...photos);
  };
}
