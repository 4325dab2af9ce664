// Runs the benchmark's rows and prints them as Markdown tables. README.md, beside this file, gives the method.
import { availableParallelism, cpus } from "node:os";
import { browserRows } from "./browser.ts";
import { commandRows } from "./commands.ts";
import type { Rows } from "./compare.ts";
import { nativeRows } from "./native.ts";
import { pageRows } from "./page.ts";

const tables: Record<string, { header: string[]; rows: Rows }> = {
  peers: { header: ["Work", "Against", "Beholder", "Peer", "Ratio (range)"], rows: { ...browserRows, ...nativeRows } },
  commands: { header: ["Images", "Time", "Peak memory", "Images", "Time", "Peak memory"], rows: commandRows },
  page: { header: ["What", "Measured"], rows: pageRows },
};

const known = Object.entries(tables).flatMap(([table, { rows }]) => [table, ...Object.keys(rows)]);
const asked = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`${unknown}: no such table or row; choose from ${known.join(", ")}`);
  process.exit(2);
}

const print = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores. A ratio above 1 means that Beholder is faster.`);
for (const [table, { header, rows }] of Object.entries(tables)) {
  const chosen = Object.entries(rows).filter(([name]) => asked.includes(name) || asked.includes(table));
  if (chosen.length === 0) continue;
  console.log();
  print("Row", ...header);
  print("---", ...header.map(() => "---"));
  for (const [name, run] of chosen) {
    try {
      for (const cells of await run()) print(name, ...cells);
    } catch (error) {
      console.error(`${name}: ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  }
}
