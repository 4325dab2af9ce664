import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import type { JSHandle } from "puppeteer-core";
import type { Beholder } from "../src/beholder.ts";
import { metricNames } from "../src/engine/types.ts";
import { needsShared, root, shared } from "./harness/paths.ts";
import {
  analyzeNatively,
  beholder,
  fileIn,
  largeJPEG,
  layerNames,
  loadModule,
  parseCSV,
  quietPage,
  samplePath,
} from "./harness/product.ts";
import { holdBack } from "./harness/server.ts";
import { newVisit, type Visit } from "./harness/visit.ts";

const MiB = 1 << 20;

describe("beholder.js", () => {
  let visit: Visit;
  let b: JSHandle<Beholder>;
  let cat: JSHandle<File>;
  let release: () => void;
  const ginisOf = (file: JSHandle<Blob>) =>
    b.evaluate(async (b, file) => (await b.analyze(file)).layers.map(({ gini }) => gini), file);

  before(async () => {
    visit = await newVisit();
    release = holdBack(visit.server, /^weights\/.*conv3_2/);
    await visit.open(quietPage);
    b = await loadModule(visit.page);
    cat = await fileIn(visit.page, samplePath("cat"));
  });
  after(() => visit.close());

  test("gives each layer as its weights arrive, and can be cancelled while it waits", async () => {
    const outcome = await b.evaluate(async (b, cat) => {
      const [names, stop] = [[] as string[], new AbortController()];
      const onLayer = ({ name }: { name: string }) => names.push(name) === 5 && setTimeout(() => stop.abort(), 300);
      return { ending: await b.analyze(cat, { onLayer, signal: stop.signal }).catch((error) => error.name), names };
    }, cat);
    release();
    assert.deepEqual(outcome, { ending: "AbortError", names: layerNames.slice(0, 5) });
  });

  test("agrees with `beholder analyze` on JPEG and PNG", async (t) => {
    const paths = [samplePath("cat"), samplePath("galaxies"), join(root, "web/static/icon-512.png")];
    if (!needsShared.skip) paths.push(shared("cases/images/png-rgb.png"), shared("cases/images/jpeg-p3.jpg"));
    let worst = 0;
    for (const [i, native] of (await analyzeNatively(...paths)).entries()) {
      const result = await b.evaluate(
        async (b, file) => {
          const { layers, weights, resize } = await b.analyze(file);
          return { weights, resize, layers: layers.map(({ maps, lorenz, channels, ...metrics }) => metrics) };
        },
        await fileIn(visit.page, paths[i] as string),
      );
      assert.deepEqual([result.weights, result.resize], [native.weights, native.resize]);
      assert.deepEqual(
        result.layers.map(({ name }) => name),
        layerNames,
      );
      for (const layer of result.layers) {
        for (const metric of metricNames) {
          const want = Number(native[`${metric}_${layer.name}`]);
          const error = Math.abs(layer[metric] - want);
          const tolerance = metric === "gini" ? 2e-4 : 5e-3 * Math.max(want, 1);
          assert.ok(error <= tolerance, `${paths[i]}: ${metric} of ${layer.name} is ${layer[metric]}, want ${want}`);
          if (metric === "gini") worst = Math.max(worst, error);
        }
      }
    }
    t.diagnostic(`largest difference in Gini: ${worst.toExponential(1)}`);
  });

  test("the maps are those that `beholder analyze --maps` saves", async (t) => {
    const folder = await mkdtemp(join(tmpdir(), "beholder-"));
    t.after(() => rm(folder, { recursive: true }));
    await beholder(["analyze", "--no-cache", "--maps", folder, "cat.jpg"], dirname(samplePath("cat")));
    const layers = await b.evaluate(
      async (b, cat) =>
        (await b.analyze(cat)).layers
          .filter(({ name }) => ["conv2_2", "conv3_3", "conv5_3", "fc2"].includes(name))
          .map(({ name, side, maps }) => ({ name, side, local: [...maps.local], influence: [...maps.influence] })),
      cat,
    );
    assert.deepEqual(
      layers.map(({ side }) => side),
      [112, 56, 14, 64],
    );
    for (const layer of layers) {
      for (const map of ["local", "influence"] as const) {
        const npy = await readFile(join(folder, `cat.jpg.maps/${layer.name}-${map}.npy`));
        const want = new Float32Array(new Uint8Array(npy.subarray(-4 * layer.side ** 2)).buffer);
        const worst = Math.max(...want.map((value, i) => Math.abs(value - (layer[map][i] as number))));
        assert.ok(worst <= 0.01 * Math.max(...want.map(Math.abs)), `${layer.name} ${map} is off by ${worst}`);
      }
    }
  });

  test("a cancelled or failed call leaves no trace in the calls beside it", async () => {
    const [want, rocket] = [await ginisOf(cat), await fileIn(visit.page, samplePath("rocket"))];
    const got = await b.evaluate(
      async (b, cat, rocket) => {
        const stop = new AbortController();
        let seen = 0;
        const thrower = () => {
          throw new RangeError();
        };
        const calls = [
          b.analyze(rocket, { signal: stop.signal, onLayer: () => ++seen === 2 && stop.abort() }),
          b.analyze(rocket, { signal: AbortSignal.abort() }),
          b.analyze(rocket, { onLayer: thrower }),
          b.analyze(new Blob(["not a photo"])),
          b.analyze("cat.jpg" as unknown as Blob),
          b.analyze(cat),
        ];
        const endings = calls.map((call) =>
          call.then(
            ({ layers }) => layers.map(({ gini }) => gini),
            (error) => error.name,
          ),
        );
        return { endings: await Promise.all(endings), seen };
      },
      cat,
      rocket,
    );
    assert.deepEqual(got, { endings: ["AbortError", "AbortError", "RangeError", "Error", "TypeError", want], seen: 2 });
  });

  test("a crop gives the pixels of that part alone", async () => {
    const outcome = await b.evaluate(async (b) => {
      const canvas = new OffscreenCanvas(300, 200);
      const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
      context.fillStyle = "rgb(10 200 30)";
      context.fillRect(100, 50, 40, 20);
      const file = await canvas.convertToBlob();
      const part = await b.preview(file, { crop: { x: 100, y: 50, width: 40, height: 20 } });
      const outside = await b.preview(file, { crop: { x: 300, y: 0, width: 9, height: 9 } }).catch(String);
      return { levels: [...new Set(part)], outside };
    });
    assert.deepEqual(outcome.levels, [10, 200, 30]);
    assert.match(String(outcome.outside), /crop holds none of the photo, which is 300 x 200/);
  });

  test("a file past the size limit is refused unread", async () => {
    const refusal = await b.evaluate((b) => {
      const megabyte = new Blob([new Uint8Array(1e6)]);
      return b.analyze(new Blob(Array(501).fill(megabyte))).catch((error) => error.message);
    });
    assert.match(refusal, /too large \(the limit is 500 MB\)/);
  });

  test("every image case gives the right pixels or the right refusal", needsShared, async () => {
    const cases = parseCSV(await readFile(shared("cases/images/cases.csv"), "utf8"));
    assert.ok(cases.length > 50);
    assert.ok(!visit.server.requests.some((path) => path.includes("hevc")), "the HEVC decoder must wait for a HEIC");
    const failures: string[] = [];
    for (const { file, expect, reference = "", tolerance } of cases) {
      const outcome = await b.evaluate(
        async (b, file, reference): Promise<number | string> => {
          const got = await b.preview(file, { resize: "nearest" }).catch((error: Error) => error.message);
          if (typeof got === "string" || !reference) return typeof got === "string" ? got : Number.NaN;
          const context = new OffscreenCanvas(224, 224).getContext("2d") as OffscreenCanvasRenderingContext2D;
          context.drawImage(await createImageBitmap(reference, { colorSpaceConversion: "none" }), 0, 0);
          const want = context.getImageData(0, 0, 224, 224).data.filter((_, i) => i % 4 < 3);
          return got.reduce((sum, level, i) => sum + Math.abs(level - (want[i] as number)), 0) / got.length;
        },
        await fileIn(visit.page, shared(`cases/images/${file}`)),
        expect === "refuse" ? null : await fileIn(visit.page, shared(`cases/images/${reference}`)),
      );
      const passed =
        typeof outcome === "number"
          ? expect !== "refuse" && outcome <= Number(tolerance)
          : expect === "refuse"
            ? outcome.toLowerCase().includes(reference)
            : expect === "optional" && /save .*JPEG|JPEG.*save/.test(outcome);
      if (!passed) failures.push(`${file}: ${outcome}`);
    }
    assert.deepEqual(failures, []);
  });

  test("12-megapixel photos fit in 227 MiB, which does not grow; a 50-megapixel one leaves nothing behind", async (t) => {
    const memoryAfter = (file: JSHandle<Blob>, times: number) =>
      b.evaluate(
        async (b, file, times) => {
          for (let i = 0; i < times; i++) await b.analyze(file);
          return b.memoryBytes;
        },
        file,
        times,
      );
    const photo = await largeJPEG(visit.page, 4032, 3024);
    const first = await memoryAfter(photo, 1);
    t.diagnostic(`${(first / MiB).toFixed(1)} MiB`);
    assert.ok(first > 100 * MiB && first <= 227 * MiB, `${first / MiB} MiB`);
    // Go takes memory in steps of half a MiB, at moments that vary, and each of the two workers may take one.
    const most = first + MiB;
    assert.ok((await memoryAfter(photo, 3)) <= most);
    assert.ok((await memoryAfter(await largeJPEG(visit.page, 8192, 6144), 1)) <= most);
  });

  test("a second search ends the first, which would otherwise get its steps", async () => {
    const endings = await b.evaluate(async (b) => {
      const pixels = new ImageData(
        Uint8ClampedArray.from({ length: 224 * 224 * 4 }, (_, i) => (i % 4 === 3 ? 255 : 64 + ((i * i) % 127))),
        224,
      );
      const sculpture = await b.sculpt(pixels);
      const [first, second] = [sculpture.toward(1, 1), sculpture.toward(1, -1)];
      const started = [(await first.next()).done, (await second.next()).done];
      return [...started, await first.next().catch((error) => error.name)];
    });
    assert.deepEqual(endings, [false, false, "AbortError"]);
  });

  test("a closed engine says so instead of waiting", async () => {
    await b.evaluate((b) => b.close());
    const ending = await b.evaluate((b, cat) => b.analyze(cat).catch((error) => error.name), cat);
    assert.equal(ending, "AbortError");
  });
});
