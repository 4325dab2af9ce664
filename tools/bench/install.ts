// Peers, their models and the test photo are made on first use and kept outside the checkout.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { binary, shared } from "../../web/test/harness/paths.ts";
import { type Command, run } from "./process.ts";

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "beholder-bench");

export const peerFile = (name: string) => join(import.meta.dirname, "peers", name);

/** Gives a folder that make has filled, unless it already did so from the same recipe. */
export async function cached(name: string, recipe: string | Buffer, make: (folder: string) => Promise<unknown>) {
  const folder = join(cache, name);
  const stamp = join(folder, `made-${createHash("sha256").update(recipe).digest("hex").slice(0, 16)}`);
  if (!existsSync(stamp)) {
    console.error(`preparing ${folder}, once`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await make(folder);
    writeFileSync(stamp, "");
  }
  return folder;
}

/** The command that runs one of the peers' scripts. */
export async function python(script: string, ...args: string[]): Promise<Command> {
  const requirements = peerFile("requirements.txt");
  const environment = await cached("python", readFileSync(requirements), async (folder) => {
    await run(["python3", "-m", "venv", folder]);
    await run([join(folder, "bin/pip"), "install", "--quiet", "--requirement", requirements]);
  });
  return [join(environment, "bin/python"), peerFile(script), ...args];
}

/** The folder of onnxruntime-web's scripts and wasm. */
export async function onnxruntimeWeb(): Promise<string> {
  const release = "onnxruntime-web@1.31.1";
  const prefix = await cached("node", release, (folder) =>
    run(["npm", "install", "--prefix", folder, "--ignore-scripts", release]),
  );
  return join(prefix, "node_modules/onnxruntime-web/dist");
}

export const fullWeights = async () => (await run([binary, "weights", "fetch"])).output.trim();

/** The folder of the full weights as ncnn and onnxruntime read them. */
export function peerModels(): Promise<string> {
  return cached("models", readFileSync(peerFile("convert.py")), async (folder) => {
    await run(await python("convert.py", await fullWeights(), shared("data/london/images"), folder));
  });
}

/** The folder of SigLIP as ONNX. */
export const siglipModels = () =>
  cached("siglip", readFileSync(peerFile("siglip_convert.py")), async (folder) =>
    run(await python("siglip_convert.py", folder)),
  );

export async function phonePhoto(): Promise<string> {
  const [script, name] = ["phone_photo.py", "phone.jpg"];
  const made = await cached("photo", readFileSync(peerFile(script)), async (folder) =>
    run(await python(script, shared("data/oasis/images"), shared("cases/images/jpeg-p3.jpg"), join(folder, name))),
  );
  return join(made, name);
}

/** 350 x 350 JPEG portraits from across the SCUT set. Neither side was calibrated on them. */
export function portraits(count: number): string[] {
  const folder = shared("data/scut-fbp5500/images");
  if (!existsSync(folder)) throw new Error("the benchmark takes its photos from the reference data in ../shared");
  const names = readdirSync(folder).sort();
  return Array.from({ length: count }, (_, i) => join(folder, names[Math.floor((i * names.length) / count)] ?? ""));
}
