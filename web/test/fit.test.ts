import assert from "node:assert/strict";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import type { Page } from "puppeteer-core";
import { column, drop, press, settled, textOf, textsOf } from "./harness/page.ts";
import { examplePhotos } from "./harness/paths.ts";
import { analyzeNatively, beholder, parseCSV, saveBy } from "./harness/product.ts";
import { assertAccessible, chooseFiles, newVisit, phone, until, type Visit, waitForText } from "./harness/visit.ts";

const near = (got: unknown, want: unknown, tolerance: number) =>
  assert.ok(Math.abs(Number(got) - Number(want)) <= tolerance, `${got} is not within ${tolerance} of ${want}`);

describe("a model of the visitor's ratings", () => {
  let visit: Visit;
  let page: Page;
  let dir: string;
  let names: string[];
  let modelPath: string;
  const savedModel = async () => {
    await page.waitForSelector("#fit-save");
    return JSON.parse((await saveBy(page, "#fit-save")).bytes.toString());
  };
  const text = (name: string, lines: string[]): [string, Buffer] => [name, Buffer.from(lines.join("\n"))];

  before(async () => {
    dir = await mkdtemp(join(tmpdir(), "beholder-"));
    modelPath = join(dir, "model.json");
    names = (await readdir(examplePhotos)).filter((_, i) => i % 3 === 0).slice(0, 14);
    visit = await newVisit();
    page = visit.page;
    page.on("dialog", (dialog) => dialog.accept());
    await visit.open();
  });
  after(async () => {
    await visit.close();
    await rm(dir, { recursive: true });
  });

  test("is fitted as by the command line, once a photo is repaired and a column picked", async () => {
    const sheet = join(dir, "ratings.csv");
    const rows = names.map((name, i) => `${name},${2 + ((i * 5) % 14) / 4},${2 + i / 4}`);
    await writeFile(sheet, ["image,beauty,liking", ...rows].join("\n"));
    const [first = "", ...others] = names.map((name) => join(examplePhotos, name));
    const cut: [string, Buffer] = [names[0] as string, (await readFile(first)).subarray(0, 3000)];
    await drop(page, cut, ...others, sheet, text("README.txt", ["Hello"]));
    await waitForText(page, "#status-text", /^13 of 14 photos analysed; 1 could not be read/);
    await drop(page, first);
    await waitForText(page, "#batch-count", /^14 of 14 photos analysed\./);
    assert.doesNotMatch(await waitForText(page, "#fit-outcome .error", /"beauty", "liking"/), /--/);
    assert.match(await textOf(page, "#fit-files"), /^Sheet: ratings\.csv×$/);
    await page.select("#fit-rating", "liking");
    await waitForText(page, "#fit-outcome", /14 images are rated.*features model explains/s);
    const fitted = await savedModel();
    await beholder([
      "fit",
      sheet,
      "--images",
      examplePhotos,
      "--rating",
      "liking",
      "--predictors",
      "features",
      "--no-cache",
      "--out",
      modelPath,
    ]);
    const native = JSON.parse(await readFile(modelPath, "utf8"));
    near(fitted.cv.r2, native.cv.r2, 0.01);
    near(fitted.ratings.mean, native.ratings.mean, 1e-9);
  });

  test("is not fitted to another set of the same names, says so, and outlasts a reload", async () => {
    const before = await savedModel();
    const others = (await readdir(examplePhotos)).filter((name) => !names.includes(name)).slice(0, 3);
    const read = (name: string) => readFile(join(examplePhotos, name));
    await drop(
      page,
      ...(await Promise.all(others.map(async (name, i) => [names[i], await read(name)] as [string, Buffer]))),
    );
    await waitForText(page, "#status-text", /^17 of 17/);
    await page.reload();
    await waitForText(page, "#fit-outcome", /only 14 of the 17 photos\. Left out: 3 from another set/);
    assert.deepEqual(await savedModel(), before);
  });

  test("rates the whole table and its CSV, with held-out predictions for the photos that it learned from", async () => {
    await press(page, "Rate photos with it");
    await waitForText(page, "#batch-table tbody tr:last-child td", /^\d/);
    await waitForText(page, "#ratings-picture", new RegExp(names[0] as string));
    const [native = {}] = await analyzeNatively("--model", modelPath, join(examplePhotos, names[0] as string));
    const rows = parseCSV((await saveBy(page, "#batch-save")).bytes.toString());
    const row = rows.find(({ image }) => image === names[0]);
    assert.deepEqual(Object.keys(row ?? {}), Object.keys(native));
    near(row?.rating, native.rating, 0.02);
    assert.equal(row?.image_key, native.image_key);
    const cell = (await column(page, 2))[(await column(page, 1)).indexOf(names[0] as string)];
    near(Number.parseFloat(cell ?? ""), native.rating, 0.03);
    assert.deepEqual([native.in_training, row?.in_training], ["true", "true"]);
    assert.equal((await textsOf(page, "#batch-table td small")).join(""), " held out".repeat(14));
    assert.match(await textOf(page, "#batch-meaning"), /“Held out” marks a photo that the model learned from/);
    await waitForText(page, "#answers", /held out/);
  });

  test("a refit takes the old model's place in the table", async () => {
    const before = await column(page, 2);
    await page.select("#fit-rating", "beauty");
    const isNew = (cell: string, i: number) => /^\d/.test(cell) && cell !== before[i];
    await until(async () => (await column(page, 2)).filter(isNew).length > 10, "the ratings are new");
    await press(page, "Remove Model: ratings model.json", "#batch");
    await waitForText(page, "#batch-table thead", /^Photoconv1_1/);
  });

  test("a loaded model's text stays text, and one that is too new is refused", async () => {
    const native = JSON.parse(await readFile(modelPath, "utf8"));
    await writeFile(
      modelPath,
      JSON.stringify({ ...native, card: { ...native.card, credit: "<img src=x onerror=alert(1)>" } }),
    );
    await chooseFiles(page, "#model", modelPath);
    await waitForText(page, "#answers", /<img src=x/);
    await settled(page);
    assert.equal(await page.$("#answers img"), null);
    await drop(page, text("next.json", [JSON.stringify({ ...native, version: 99 })]));
    await waitForText(page, "#status-text", /^next\.json: .*version 99.*update Beholder/);
    assert.match(await textOf(page, "#batch-model"), /model\.json/);
  });

  test("a new sheet asks which set it is for, a remedy is one press, and long titles do not stretch a phone", async () => {
    const title = "How beautiful do you find this picture, all things considered? ".repeat(3).replaceAll(",", "");
    await drop(
      page,
      text("coded.csv", [`image,${title}`, ...names.map((name, i) => `${name},${i === 2 ? -99 : i % 5}`)]),
    );
    await waitForText(page, "#fit-outcome", /same file names\. Which is coded\.csv about\?/);
    await press(page, "The 14 photos");
    await waitForText(page, "#fit-outcome", /-99 looks like a code/);
    assert.deepEqual(await textsOf(page, "#fit-outcome .remedies button"), ["Skip it", "Keep it"]);
    await page.setViewport(phone);
    await assertAccessible(page);
    await page.click("#fit-outcome .remedies button");
    await waitForText(page, "#fit-outcome", /1 without a rating|rated, from 0 to 4/);
    assert.equal(await page.$eval("#fit-settings #fit-missing", (input) => (input as HTMLInputElement).value), "-99");
    await page.$eval("#fit-scale", (input) =>
      Object.assign(input, { value: "0, 10" }).dispatchEvent(new Event("change")),
    );
    assert.deepEqual((await savedModel()).ratings.scale, [0, 10]);
    await press(page, "Remove Sheet: coded.csv");
    await page.waitForSelector("#fit", { hidden: true });
  });

  test("answers in words are read once their levels are typed", async () => {
    const words = ["poor", "fair", "very good"];
    await drop(page, text("words.csv", ["image,rating", ...names.map((name, i) => `${name},${words[i % 3]}`)]));
    await press(page, "The 14 photos");
    await waitForText(page, "#fit-outcome", /the answers are "poor", "fair", "very good"/);
    await page.type("#remedy-levels", "poor, fair, very good\n");
    near((await savedModel()).ratings.mean, (5 * 1 + 5 * 2 + 4 * 3) / 14, 1e-9);
    await press(page, "Remove Sheet: words.csv");
    await page.waitForSelector("#fit", { hidden: true });
  });

  test("a late participant's file joins the others", async () => {
    const participant = (p: number) =>
      text(`p${p}.csv`, ["image,rating", ...names.map((name, i) => `${name},${1 + (i % 4) + p}`)]);
    const mean = async (want: number) => near((await savedModel()).ratings.mean, want + 1 + 19 / 14, 1e-9);
    await drop(page, participant(0), participant(1));
    await press(page, "The 14 photos");
    await mean(0.5);
    await drop(page, participant(2));
    await waitForText(page, "#fit-files", /p0\.csv and 2 more files/);
    await mean(1);
    await press(page, "Use the new file alone");
    await waitForText(page, "#fit-files", /^Sheet: p2\.csv×Add it/);
    await mean(2);
  });

  test("a model with classic predictors rates the table, the photo on show and the CSV", async () => {
    const flags = [
      "--rating",
      "liking",
      "--predictors",
      "classic",

      "--out",
      join(dir, "classic.json"),
    ];
    await beholder(["fit", join(dir, "ratings.csv"), "--images", examplePhotos, "--no-cache", ...flags]);
    const model = JSON.parse(await readFile(join(dir, "classic.json"), "utf8"));
    // Without them, the photos that it learned from are rated from their measures.
    await writeFile(modelPath, JSON.stringify({ ...model, held_out: undefined }));
    const photo = join(examplePhotos, names[0] as string);
    const [native = {}] = await analyzeNatively("--model", modelPath, photo);
    await press(page, "Clear");
    await drop(page, photo, modelPath);
    near(await waitForText(page, "#batch-table td", /^\d/), native.rating, 0.01);
    await waitForText(page, "#answers", /would give it about/);
    near(parseCSV((await saveBy(page, "#batch-save")).bytes.toString())[0]?.rating, native.rating, 1e-3);
  });
});
