// Times the commands that have no peer, on some images and on ten times as many.
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { binary, shared } from "../../web/test/harness/paths.ts";
import { duration, type Rows } from "./compare.ts";
import { portraits } from "./install.ts";
import { type Command, run } from "./process.ts";

interface Work {
  most: number;
  /** As it is typed in the folder that layOut fills. */
  command: string;
  /** The command reads the measurements that analyze has left, and is not timed making them. */
  measured?: boolean;
  /** A turned head is left out, and makes the exit status 1. */
  refusesSome?: boolean;
}

const rated = "ratings.csv --images images --rating beauty --out out";

const works: Record<string, Work> = {
  analyze: { most: 200, command: "analyze images --no-cache --format csv --out out" },
  "analyze-classic": { most: 200, command: "analyze images --measures classic --no-cache --out out.csv" },
  "analyze-maps": { most: 200, command: "analyze images --no-cache --maps out" },
  fit: { most: 5500, measured: true, command: `fit ${rated} --weights full --predictors features` },
  study: { most: 500, command: `study ${rated} --measures sparsity --no-cache` },
  sculpt: { most: 20, command: "sculpt images --layer conv3_3 --shift=-0.5 --jobs 1 --no-cache --out out" },
  match: { most: 2500, command: "match measures.csv --vary a --control b,c,d --size 30 --out out.csv" },
  "faces-build": { most: 5500, refusesSome: true, command: "faces build images --landmarks landmarks.csv --out out" },
  "faces-build-auto": { most: 2000, refusesSome: true, command: "faces build images --landmarks auto --out out" },
  "faces-score": { most: 2000, refusesSome: true, command: "faces score images --out out.csv" },
  "weights-quantize": { most: 300, command: "weights quantize images --out out" },
};

/** Fills a folder with some images, their ratings, their points and a table of measures. */
function layOut(folder: string, count: number): void {
  const paths = portraits(count);
  const names = new Set(paths.map((path) => basename(path)));
  mkdirSync(join(folder, "images"));
  for (const path of paths) symlinkSync(path, join(folder, "images", basename(path)));
  for (const sheet of ["ratings.csv", "landmarks.csv"]) {
    const lines = readFileSync(shared(`data/scut-fbp5500/${sheet}`), "utf8").split("\n");
    const kept = lines.filter((line, i) => i === 0 || names.has(line.split(",")[0] ?? ""));
    writeFileSync(join(folder, sheet), kept.join("\n"));
  }
  const measures = [...names].map((name) => [name, ...relatedMeasures(name)]);
  writeFileSync(join(folder, "measures.csv"), ["image,a,b,c,d", ...measures].join("\n"));
}

/** Four made-up measures that correlate at 0.5, so that matching takes some finding. */
function relatedMeasures(name: string): number[] {
  const noise = createHash("sha256").update(name).digest();
  return [1, 2, 3, 4].map((i) => noise.readUInt16BE(0) + noise.readUInt16BE(2 * i));
}

async function measure({ command, measured, refusesSome }: Work, count: number): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "beholder-bench-"));
  try {
    layOut(folder, count);
    if (measured) await run([binary, "analyze", "images", "--weights", "full", "--out", "all.csv"], {}, folder);
    const timed: Command = ["time", "--quiet", "--format=%e %M", "--output=usage", binary, ...command.split(" ")];
    await run(timed, {}, folder).catch((error) => {
      if (!(refusesSome && readdirSync(folder).some((name) => name.startsWith("out")))) throw error;
    });
    const [seconds = NaN, kibibytes = NaN] = readFileSync(join(folder, "usage"), "utf8").split(" ").map(Number);
    return [`${count}`, duration(seconds), `${Math.round((kibibytes * 1024) / 1e6)} MB`];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const commandRows: Rows = {};
for (const [name, work] of Object.entries(works)) {
  commandRows[name] = async () => [[...(await measure(work, work.most / 10)), ...(await measure(work, work.most))]];
}
