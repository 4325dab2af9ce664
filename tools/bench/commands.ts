// Times the commands that have no peer, on some images and on ten times as many.
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { binary, shared } from "../../web/test/harness/paths.ts";
import { duration, type Rows } from "./compare.ts";
import { portraits } from "./install.ts";
import { run } from "./process.ts";

/** A folder of images, their ratings, their points, a table of measures, and a name that is free for the output. */
type Files = Record<"images" | "ratings" | "points" | "measures" | "out", string>;

interface Work {
  most: number;
  args(files: Files): string[];
  /** The command reads the measurements that analyze has left, and is not timed making them. */
  measured?: boolean;
  /** A turned head is left out, and makes the exit status 1. */
  refusesSome?: boolean;
}

const rated = ({ ratings, images, out }: Files) => [ratings, "--images", images, "--rating", "beauty", "--out", out];

const works: Record<string, Work> = {
  analyze: {
    most: 200,
    args: ({ images, out }) => ["analyze", images, "--no-cache", "--format", "csv", "--out", out],
  },
  "analyze-classic": {
    most: 200,
    args: ({ images, out }) => ["analyze", images, "--measures", "classic", "--no-cache", "--out", `${out}.csv`],
  },
  "analyze-maps": { most: 200, args: ({ images, out }) => ["analyze", images, "--no-cache", "--maps", out] },
  fit: {
    most: 5500,
    measured: true,
    args: (files) => ["fit", ...rated(files), "--weights", "full", "--predictors", "features"],
  },
  study: { most: 500, args: (files) => ["study", ...rated(files), "--measures", "sparsity", "--no-cache"] },
  sculpt: {
    most: 20,
    args: ({ images, out }) => ["sculpt", images, "--layer=conv3_3", "--shift=-0.5", "-j1", "--no-cache", "-o", out],
  },
  match: {
    most: 2500,
    args: ({ measures, out }) => ["match", measures, "--vary=a", "--control=b,c,d", "--size=30", "-o", `${out}.csv`],
  },
  "faces-build": {
    most: 5500,
    refusesSome: true,
    args: ({ images, points, out }) => ["faces", "build", images, "--landmarks", points, "--out", out],
  },
  "faces-build-auto": {
    most: 2000,
    refusesSome: true,
    args: ({ images, out }) => ["faces", "build", images, "--landmarks", "auto", "--out", out],
  },
  "faces-score": {
    most: 2000,
    refusesSome: true,
    args: ({ images, out }) => ["faces", "score", images, "--out", `${out}.csv`],
  },
  "weights-quantize": { most: 300, args: ({ images, out }) => ["weights", "quantize", images, "--out", out] },
};

function layOut(folder: string, count: number): Files {
  const [images, paths] = [join(folder, "images"), portraits(count)];
  const names = new Set(paths.map((path) => basename(path)));
  mkdirSync(images);
  for (const path of paths) symlinkSync(path, join(images, basename(path)));
  const rowsOf = (sheet: string) => {
    const lines = readFileSync(shared(`data/scut-fbp5500/${sheet}`), "utf8").split("\n");
    writeFileSync(
      join(folder, sheet),
      lines.filter((line, i) => i === 0 || names.has(line.split(",")[0] ?? "")).join("\n"),
    );
    return join(folder, sheet);
  };
  const measures = join(folder, "measures.csv");
  writeFileSync(measures, ["image,a,b,c,d", ...[...names].map((name) => [name, ...relatedMeasures(name)])].join("\n"));
  return {
    images,
    ratings: rowsOf("ratings.csv"),
    points: rowsOf("landmarks.csv"),
    measures,
    out: join(folder, "out"),
  };
}

/** Four made-up measures that correlate at 0.5, so that matching takes some finding. */
function relatedMeasures(name: string): number[] {
  const noise = createHash("sha256").update(name).digest();
  return [1, 2, 3, 4].map((i) => noise.readUInt16BE(0) + noise.readUInt16BE(2 * i));
}

async function measure({ args, measured, refusesSome }: Work, count: number): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "beholder-bench-"));
  try {
    const [files, usage] = [layOut(folder, count), join(folder, "usage.txt")];
    if (measured) await run([binary, "analyze", "--weights", "full", "--out", join(folder, "all.csv"), files.images]);
    await run(["time", "--quiet", "--format=%e %M", "--output", usage, binary, ...args(files)]).catch((error) => {
      if (!(refusesSome && readdirSync(folder).some((name) => name.startsWith("out")))) throw error;
    });
    const [seconds = NaN, kibibytes = NaN] = readFileSync(usage, "utf8").split(" ").map(Number);
    return [`${count}`, duration(seconds), `${Math.round((kibibytes * 1024) / 1e6)} MB`];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const commandRows: Rows = {};
for (const [name, work] of Object.entries(works)) {
  commandRows[name] = async () => [[...(await measure(work, work.most / 10)), ...(await measure(work, work.most))]];
}
