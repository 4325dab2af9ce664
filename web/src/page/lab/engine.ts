// The page's end of wasm/extras/lab.go.
import type { ExtrasCalls } from "../../programs.ts";
import { asset } from "../../runtime/assets.ts";
import { download } from "../../runtime/download.ts";
import { extrasAsset as program, startGo } from "../../runtime/go-worker.ts";

const spaceFile = "faces/london.space";

/** What starting the engine downloads. */
export const engineFiles = [program, spaceFile];

export type Engine = Awaited<ReturnType<typeof startEngine>>;

/** Downloads the program and the face space, and reports progress in bytes. */
export async function startEngine(onProgress: (done: number, total: number) => void) {
  const done = { program: 0, space: 0 };
  const report = (part: keyof typeof done) => (bytes: number) => {
    done[part] = bytes;
    onProgress(done.program + done.space, asset(program).bytes + asset(spaceFile).bytes);
  };
  const [worker, space] = await Promise.all([
    startGo<ExtrasCalls>(program, report("program")),
    download(spaceFile, report("space")),
  ]);
  const opened = await worker.call("open", space);
  const paint = async (canvas: HTMLCanvasElement, face: Float64Array) => {
    const { data, width, height } = await worker.call("paint", face);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(data.buffer), width, height), 0, 0);
  };
  return { call: worker.call, paint, ...opened };
}
