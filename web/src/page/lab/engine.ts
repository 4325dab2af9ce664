// The page's end of wasm/extras/lab.go.
import type { ExtrasCalls } from "../../programs.ts";
import { counterOf, download, type Progress } from "../../runtime/download.ts";
import { extrasAsset as program, startGo } from "../../runtime/go-worker.ts";

const spaceFile = "faces/london.space";

/** What starting the engine downloads. */
export const engineFiles = [program, spaceFile];

export type Engine = Awaited<ReturnType<typeof startEngine>>;

/** Downloads the program and the face space. */
export async function startEngine(onProgress: (progress: Progress) => void) {
  const count = counterOf(engineFiles, onProgress);
  const [worker, space] = await Promise.all([startGo<ExtrasCalls>(program, count), download(spaceFile, count)]);
  const opened = await worker.call("open", space);
  const paint = async (canvas: HTMLCanvasElement, face: Float64Array) => {
    const { data, width, height } = await worker.call("paint", face);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(data.buffer), width, height), 0, 0);
  };
  return { call: worker.call, paint, ...opened };
}
