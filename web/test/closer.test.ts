import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { column, drop, settled, textOf } from "./harness/page.ts";
import { examplePhotos, needsShared, shared } from "./harness/paths.ts";
import { analyzeNatively, fileIn, loadModule, parseCSV, quietPage, samplePath, saveBy } from "./harness/product.ts";
import { holdBack, sendWhole } from "./harness/server.ts";
import { assertAccessible, newVisit, phone, until, waitForText } from "./harness/visit.ts";

const isSigLIP = (path: string) => /-block\d|-siglip-\w+\.json/.test(path);

function assertNear(got: unknown, want: unknown, tolerance: number): void {
  assert.ok(Math.abs(Number(got) - Number(want)) <= tolerance, `${got} is not within ${tolerance} of ${want}`);
}

test("one button loads SigLIP, which then gives the rating, the table and the fit", async (t) => {
  const { page, server, open } = await newVisit(t);
  await open();
  await settled(page);
  await waitForText(page, "#closer", /^A closer rating, 4\d MB$/);
  assert.deepEqual(server.requests.filter(isSigLIP), []);

  const release = holdBack(server, /-block2/);
  await page.click("#closer");
  await waitForText(page, "#download-text", /of 4\d\.\d MB/);
  await page.click("#closer");
  await waitForText(page, "#closer", /^A closer rating/);
  release();
  server.respond = (path, body, response) => sendWhole(path, /-block6/.test(path) ? body?.subarray(1) : body, response);
  await page.click("#closer");
  await waitForText(page, "#status-text", /Could not download weights\/block6: it arrived damaged/);
  assert.match(await textOf(page, "#answers"), /From what the network sees/, "the first rating stays");

  server.respond = sendWhole;
  await waitForText(page, "#closer", /^A closer rating/);
  await page.click("#closer");
  await waitForText(page, "#answers", /A closer rating, from SigLIP.*Where the rating comes from/s);
  assert.equal((await page.$$("#answers [data-predictors]")).length, 1);
  assert.ok(await page.$eval("#closer", (button) => (button as HTMLElement).hidden));
  const [onShow] = parseCSV((await saveBy(page, "#save-numbers")).bytes.toString());
  assert.equal(Number(onShow?.rating).toFixed(1), await textOf(page, "#answers .score b"));
  await page.click("#kinds [value=representational]");
  await waitForText(page, "#answers", /this painting.*A closer rating, from SigLIP/s);

  const names = (await readdir(examplePhotos)).filter((_, i) => i % 3 === 0).slice(0, 12);
  const paths = names.map((name) => join(examplePhotos, name));
  const sheet = ["image,beauty", ...names.map((name, i) => `${name},${2 + i / 4}`)].join("\n");
  await drop(page, ...paths, ["ratings.csv", Buffer.from(sheet)]);
  const natively = analyzeNatively("--model", "auto", ...paths);
  await page.waitForSelector("#fit-save");
  assert.equal(JSON.parse((await saveBy(page, "#fit-save")).bytes.toString()).predictors, "siglip");
  await until(async () => (await column(page, 2)).every((cell) => /\w/.test(cell)), "every photo is rated");
  const [rows, native] = [parseCSV((await saveBy(page, "#batch-save")).bytes.toString()), await natively];
  assert.deepEqual(Object.keys(rows[0] ?? {}), Object.keys(native[0] ?? {}));
  assert.ok(native.some(({ rating }) => rating));
  for (const [i, row] of native.entries()) {
    for (const name of ["model", "guessed_kind", "weights", "cannot_tell"]) assert.equal(rows[i]?.[name], row[name]);
    assertNear(rows[i]?.rating, row.rating, 0.01);
  }
  if (!needsShared.skip) {
    await drop(page, shared("data/london/images/004_03.jpg"));
    await waitForText(page, "#batch-table", /004_03\.jpg–a portrait is rated only on request/);
    const face = parseCSV((await saveBy(page, "#batch-save")).bytes.toString()).at(-1);
    assert.deepEqual([face?.rating, face?.cannot_tell], ["", "a portrait is rated only on request"]);
  }
  await page.setViewport(phone);
  await assertAccessible(page);
});

test("beholder.js rates with SigLIP as the command line does, in a worker of under 200 MiB", async (t) => {
  const { page, open } = await newVisit(t);
  await open(quietPage);
  const { ratings, mebibytes } = await page.evaluate(
    async (b, photo) => {
      await b.analyze(photo, { portrait: true });
      const before = b.memoryBytes;
      const { ratings } = await b.analyze(photo, { siglip: true, portrait: true });
      const plain = ratings.map(({ model, prediction, facts, map }) => {
        const mapped = map?.values.reduce((sum, share) => sum + share, facts?.ratings.mean ?? 0);
        return { model, rating: prediction?.rating, mapped };
      });
      return { ratings: plain, mebibytes: (b.memoryBytes - before) / 2 ** 20 };
    },
    await loadModule(page),
    await fileIn(page, samplePath("astronaut")),
  );
  assert.ok(mebibytes > 80 && mebibytes < 200, `${mebibytes} MiB`);
  assert.deepEqual(
    ratings.map(({ model }) => model),
    ["abstract", "everyday", "portraits", "representational"].map((kind) => `${kind}-siglip`),
  );
  const [native] = await analyzeNatively("--model", "portraits-siglip", samplePath("astronaut"));
  assert.equal(native?.cannot_tell, "");
  assertNear(ratings[2]?.rating, native?.rating, 0.01);
  assert.equal(ratings[2]?.mapped, undefined, "no part of a face may be blamed");
});
