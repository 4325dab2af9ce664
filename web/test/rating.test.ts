import assert from "node:assert/strict";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "puppeteer-core";
import { needsShared, root, shared } from "./harness/paths.ts";
import { analyzeNatively, beholder, fileIn, loadModule, quietPage, samplePath, saveBy } from "./harness/product.ts";
import { assertAccessible, chooseFiles, newVisit, phone, waitForText } from "./harness/visit.ts";

const near = (got: number | undefined, want: string | number | undefined, tolerance: number) =>
  assert.ok(Math.abs(Number(got) - Number(want)) <= tolerance, `${got} is not within ${tolerance} of ${want}`);

async function nativeRating(model: string, path: string): Promise<Record<string, string>> {
  return (await analyzeNatively("--model", model, path))[0] ?? {};
}

const shownRatings = (page: Page) => page.$$eval("#answers .verdict b", (all) => all.map((b) => b.textContent));
const settled = (page: Page) => page.waitForSelector("#ratings[aria-busy=false]:not([hidden])");

async function chooseKind(page: Page, kind: string): Promise<void> {
  await page.click(`input[name=kind][value=${kind}]`);
  await settled(page);
}

test("beholder.js rates as the command line does, and a face only on request", async (t) => {
  const { page, open } = await newVisit(t);
  await open(quietPage);
  const [unasked, asked, nearest] = await page.evaluate(
    async (b, photo) => {
      const all = [];
      for (const options of [{}, { portrait: true }, { resize: "nearest" as const }]) {
        all.push(Object.fromEntries((await b.analyze(photo, options)).ratings.map((rating) => [rating.model, rating])));
      }
      return all;
    },
    await loadModule(page),
    await fileIn(page, samplePath("astronaut")),
  );
  assert.equal(Object.keys(unasked ?? {}).length, 8);
  assert.match(unasked?.["portraits-features"]?.cannot_tell ?? "", /only on request/);
  assert.equal(unasked?.["portraits-features"]?.prediction, undefined);
  assert.match(nearest?.["everyday-features"]?.cannot_tell ?? "", /resize bicubic/);
  for (const model of ["everyday-sparsity", "portraits-features"]) {
    const native = await nativeRating(model, samplePath("astronaut"));
    assert.equal(native.cannot_tell, "");
    near(asked?.[model]?.prediction?.rating, native.rating, 0.02);
    near(asked?.[model]?.prediction?.high, native.rating_high, 0.02);
  }
});

test("the panel rates the nearest kind, asks before a face, and cannot tell for text", async (t) => {
  const { page, open } = await newVisit(t);
  await open();
  await settled(page);
  assert.equal(await page.$eval("input[name=kind]:checked", (input) => input.value), "everyday");
  near(
    Number((await shownRatings(page))[0]),
    (await nativeRating("everyday-features", samplePath("cat"))).rating,
    0.06,
  );
  await waitForText(page, "#answers", /757 people.*80% interval.*explains \d+%.*Gini index.*adds to the sparsity/s);
  await page.setViewport(phone);
  await assertAccessible(page);

  await chooseKind(page, "portraits");
  assert.deepEqual(await shownRatings(page), []);
  await page.click("#rate-portrait");
  await waitForText(page, "#answers", /Cannot tell.*face/s);

  await page.click("[data-sample=astronaut]");
  await waitForText(page, "#status-text", /Sample: Eileen/);
  await chooseKind(page, "portraits");
  await page.click("#rate-portrait");
  await waitForText(page, "#answers", /60 Chinese volunteers.*80% interval.*non-commercial/s);

  await chooseFiles(page, "#files", join(root, "web/test/pictures/text.png"));
  await waitForText(page, "#status-text", /text.png is done/);
  for (const kind of ["everyday", "abstract", "representational"]) {
    await chooseKind(page, kind);
    assert.deepEqual(await shownRatings(page), ["Cannot tell", "Cannot tell"]);
  }
});

test("a model is fitted on the page as by the command line, and its text stays text", needsShared, async (t) => {
  const data = shared("data/sidhu2018");
  const dir = await mkdtemp(join(tmpdir(), "beholder-"));
  t.after(() => rm(dir, { recursive: true }));
  const names = (await readdir(join(data, "abstract"))).slice(0, 14);
  const photos = names.map((name) => join(data, "abstract", name));
  const sheet = join(dir, "ratings.csv");
  const lines = (await readFile(join(data, "abstract.csv"), "utf8")).split("\n");
  await writeFile(sheet, lines.filter((line, i) => i === 0 || names.includes(line.split(",")[0] ?? "")).join("\n"));

  const { page, open } = await newVisit(t);
  await open();
  await chooseFiles(page, "#files", ...photos, sheet);
  await waitForText(page, "#fit-outcome", /"beauty", "liking"; choose one under Ratings/);
  await page.select("#fit-rating", "liking");
  await waitForText(page, "#fit-outcome", /features model explains.*14 images are rated/s);
  const fitted = JSON.parse((await saveBy(page, "#fit-save")).bytes.toString());
  const path = join(dir, "model.json");
  await beholder(["fit", sheet, "--images", join(data, "abstract"), "--rating", "liking", "--no-cache", "--out", path]);
  const native = JSON.parse(await readFile(path, "utf8"));
  near(fitted.cv.r2, native.cv.r2, 0.01);
  near(fitted.ratings.mean, native.ratings.mean, 1e-9);

  const coded = join(dir, "coded.csv");
  await writeFile(coded, names.map((name, i) => `${name},${i === 2 ? -99 : i % 5}`).join("\n"));
  await chooseFiles(page, "#sheet", coded);
  await waitForText(page, "#fit-outcome", /row 3: -99 looks like a code.*under No answer, type -99 to skip it/);
  await page.type("#fit-missing", "-99\n");
  await waitForText(page, "#fit-outcome", /13 images are rated, from 0 to 4/);

  const markup = "<img src=x onerror=alert(1)>";
  await writeFile(path, JSON.stringify({ ...native, card: { ...native.card, credit: markup } }));
  await chooseFiles(page, "#files", photos[0] as string, path);
  await waitForText(page, "#answers", /80% interval.*<img src=x/s);
  assert.equal(await page.$("#answers img"), null);
  near(Number((await shownRatings(page))[0]), (await nativeRating(path, photos[0] as string)).rating, 0.06);

  await writeFile(path, JSON.stringify({ ...native, version: 2 }));
  await chooseFiles(page, "#files", path);
  await waitForText(page, "#answers", /model.json: .*version 2.*update Beholder/);
});
