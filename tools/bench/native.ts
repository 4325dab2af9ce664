// The rows that hold the binary, and parts of it, against other programs.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { binary, root, shared } from "../../web/test/harness/paths.ts";
import { compare, type Rows } from "./compare.ts";
import { cached, fullWeights, peerFile, peerModels, phonePhoto, portraits, python, siglipModels } from "./install.ts";
import { type Command, oneThread, run, selfTimed } from "./process.ts";

type Weights = "full" | "quantized";

const ours = (...args: string[]) => selfTimed([join(root, "build/out/bench-ours"), ...args]);

/** A program that runs a network on the photos that follow its command, and gives its last layers' Gini index. */
interface Runtime {
  name: string;
  command: Command;
  /** How far its eight-bit activations move that index, which makes it no match for full precision. */
  rounding?: number;
}

async function vggRuntimes(weights: Weights): Promise<Runtime[]> {
  const models = await peerModels();
  const onnxruntime = async (type: string) => ({
    name: `onnxruntime ${type}, network alone`,
    command: await python("onnxruntime_network.py", join(models, `vgg16-${type}.onnx`)),
  });
  const ncnn = { name: "ncnn float32 + Pillow + numpy Gini", command: await python("ncnn_gini.py", models) };
  const exact = [ncnn, await onnxruntime("float32")];
  return weights === "full" ? exact : [...exact, { ...(await onnxruntime("int8")), rounding: 0.03 }];
}

/** Our time includes starting and loading the weights. The peer's does not, so it needs fewer photos. */
function analyze(work: string, weights: Weights, cores: number, runtimes: Runtime[], ...flags: string[]) {
  const photos = portraits(100 * cores);
  flags.push("--weights", weights, "--jobs", `${cores}`, "--no-cache", "--format", "json");
  const beholder = async () => {
    const { seconds, output } = await run([binary, "analyze", ...flags, ...photos], { GOMAXPROCS: `${cores}` });
    const [first]: { layers: { gini: number }[] }[] = JSON.parse(output);
    return { seconds: seconds / photos.length, values: first?.layers.map(({ gini }) => gini) };
  };
  const peers = runtimes.map(({ name, command, rounding = 0 }) => ({
    name,
    tolerance: { full: 0.001, quantized: 0.01 }[weights] + rounding,
    async time() {
      const processes = await Promise.all(Array.from({ length: cores }, selfTimed([...command, ...portraits(20)])));
      const photosASecond = processes.reduce((sum, { seconds }) => sum + 1 / seconds, 0);
      return { seconds: 1 / photosASecond, values: processes[0]?.values };
    },
  }));
  return compare(work, 3, beholder, ...peers);
}

async function vgg(work: string, weights: Weights, cores: number) {
  return analyze(work, weights, cores, await vggRuntimes(weights));
}

async function siglip(work: string, weights: Weights, type: "float32" | "int8") {
  const model = join(await siglipModels(), `siglip-${type}.onnx`);
  const runtimes: Runtime[] = [];
  for (const library of type === "int8" ? ["onnxruntime"] : ["openvino", "onnxruntime", "torch"]) {
    const command = await python("siglip_network.py", library, model);
    runtimes.push({ name: `${library} ${type}, network alone`, command, rounding: type === "int8" ? 0.03 : 0 });
  }
  return analyze(work, weights, 1, runtimes, "--network", "siglip", "--model", "everyday-siglip");
}

async function start() {
  const photo = portraits(1);
  const runtimes = await vggRuntimes("quantized");
  const peers = runtimes.map(({ name, command }) => ({ name, time: () => run([...command, ...photo], oneThread) }));
  const beholder = () => run([binary, "analyze", "--no-cache", ...photo]);
  return compare("`analyze` of one photo; both sides from process start", 5, beholder, ...peers);
}

async function backward(work: string, weights: Weights) {
  return compare(work, 3, ours("backward", ...portraits(1), weights), {
    name: "PyTorch float32",
    time: selfTimed(await python("torch_backward.py", await fullWeights(), ...portraits(1))),
    tolerance: { full: 0.01, quantized: 0.15 }[weights],
  });
}

async function prepare() {
  const photo = await phonePhoto();
  const pillow = { name: "Pillow", time: selfTimed(await python("pillow_prepare.py", photo)) };
  return compare("Reading and preparing a 12-megapixel JPEG", 5, ours("prepare", photo), pillow);
}

async function fit() {
  const [sheet, images] = [shared("data/scut-fbp5500/ratings.csv"), shared("data/scut-fbp5500/images")];
  // This also leaves the measurements in the cache, for fit.
  const made = await cached("features", "features.csv", (folder) =>
    run([binary, "analyze", images, "--measures=features", "--weights=full", "--out", join(folder, "features.csv")]),
  );
  const model = join(made, "model.json");
  const beholder = async () => {
    const flags = ["--images", images, "--rating=beauty", "--predictors=features", "--weights=full", "--out", model];
    const { seconds } = await run([binary, "fit", sheet, ...flags]);
    return { seconds, values: [JSON.parse(await readFile(model, "utf8")).cv.r2] };
  };
  return compare("`fit`, 4,224 cached predictors of 5,500 images, with 5 x 10 nested validation", 1, beholder, {
    name: "scikit-learn's RidgeCV, one fit",
    time: selfTimed(await python("ridge_cv.py", sheet, join(made, "features.csv")), {}),
    tolerance: 0.02,
  });
}

async function caret() {
  await run(["Rscript", "-e", "library(caret); library(glmnet)"]).catch(() => {
    throw new Error("needs R with caret and glmnet (Debian: r-cran-caret r-cran-glmnet)");
  });
  const table = shared("data/dibot-gini/cfd.csv");
  const peer = { name: "R caret + glmnet", time: selfTimed(["Rscript", peerFile("caret.R"), table]), tolerance: 0.01 };
  return compare("10 x 100 validation of 15 predictors, 597 images, one thread", 3, ours("validate", table), peer);
}

export const nativeRows: Rows = {
  full: () => vgg("`analyze --weights full`, one thread, a photo", "full", 1),
  "full-two": () => vgg("The same on two cores, against two processes", "full", 2),
  pack: () => vgg("`analyze` with the pack, one thread, a photo", "quantized", 1),
  "siglip-full": () => siglip("A rating and 12 blocks' metrics, one thread", "full", "float32"),
  "siglip-pack": () => siglip("The same with the pack", "quantized", "float32"),
  "siglip-int8": () => siglip("The same again", "quantized", "int8"),
  start,
  "backward-full": () => backward("From the pixels to `conv5_3` and back, one thread, full precision", "full"),
  "backward-pack": () => backward("The same with the pack", "quantized"),
  prepare,
  fit,
  caret,
};
