import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Side } from "./compare.ts";

export type Command = [program: string, ...args: string[]];

export const oneThread = {
  GOMAXPROCS: "1",
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  // Left alone, glibc hands ncnn's and numpy's buffers back after every layer.
  GLIBC_TUNABLES: "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000:glibc.malloc.hugetlb=1",
};

/** Runs a command, and gives its output and the seconds from its start to its end. */
export async function run([program, ...args]: Command, env = {}, cwd?: string) {
  const options = { env: { ...process.env, ...env }, cwd, maxBuffer: 1 << 28 };
  const start = performance.now();
  const { stdout } = await promisify(execFile)(program, args, options);
  return { seconds: (performance.now() - start) / 1000, output: stdout };
}

/** The turn of a command that times itself and prints a Timing. */
export function selfTimed(command: Command, env: object = oneThread): Side {
  return async () => JSON.parse((await run(command, env)).output);
}
