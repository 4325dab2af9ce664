import { existsSync } from "node:fs";
import { shared } from "../../web/test/harness/paths.ts";

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

/** The rows named on the command line, or all of them. */
export function choose<T>(rows: Record<string, T>): [string, T][] {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(rows);
  if (!existsSync(shared(""))) stop("the benchmark takes its photos and tables from the reference data in ../shared");
  return names.map((name) => [
    name,
    rows[name] ?? stop(`${name}: no such row; choose from ${Object.keys(rows).join(", ")}`),
  ]);
}
