// The browser peer. startSession is sent to a page as text, so it may use nothing from outside itself.
import type { Timing } from "../compare.ts";

export interface Session {
  /** Times the network alone: the photos are decoded and standardised beforehand. */
  network(photos: Blob[]): Promise<Timing>;
  /** Times the browser's decoder, the network, and the Gini index of each layer by sorting. */
  whole(photo: Blob): Promise<Timing>;
}

interface Runtime {
  env: { wasm: { numThreads: number } };
  Tensor: new (type: "float32", data: Float32Array, shape: number[]) => unknown;
  InferenceSession: {
    create(
      url: string,
      options: object,
    ): Promise<{
      outputNames: string[];
      run(feeds: { input: unknown }): Promise<Record<string, { data: Uint8Array }>>;
    }>;
  };
}

export async function startSession(script: string, model: string, threads: number): Promise<Session> {
  if (!crossOriginIsolated) throw new Error("onnxruntime-web would fall back to one thread");
  const ort: Runtime = await import(script);
  ort.env.wasm.numThreads = threads;
  const session = await ort.InferenceSession.create(model, {
    executionProviders: ["wasm"],
    graphOptimizationLevel: "all",
  });
  const side = 224;
  const canvas = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("no canvas");

  const read = async (photo: Blob) => {
    const bitmap = await createImageBitmap(photo, { resizeWidth: side, resizeHeight: side, resizeQuality: "high" });
    canvas.drawImage(bitmap, 0, 0);
    const { data } = canvas.getImageData(0, 0, side, side);
    const planes = new Float32Array(3 * side * side);
    for (const [channel, mean, deviation] of [
      [0, 0.485, 0.229],
      [1, 0.456, 0.224],
      [2, 0.406, 0.225],
    ] as const) {
      for (let i = 0; i < side * side; i++) {
        planes[channel * side * side + i] = ((data[4 * i + channel] ?? 0) / 255 - mean) / deviation;
      }
    }
    return new ort.Tensor("float32", planes, [1, 3, side, side]);
  };

  // The index ignores scale, so the quantized bytes serve as they are.
  const giniOfLayers = (layers: Record<string, { data: Uint8Array }>) =>
    session.outputNames.map((name) => {
      const ranked = (layers[name]?.data ?? new Uint8Array()).sort();
      let [sum, weighted] = [0, 0];
      for (let i = 0; i < ranked.length; i++) {
        const value = ranked[i] ?? 0;
        sum += value;
        weighted += (2 * i + 1 - ranked.length) * value;
      }
      return weighted / (ranked.length * sum);
    });

  return {
    async network(photos) {
      const inputs = await Promise.all(photos.map(read));
      const start = performance.now();
      let layers = {};
      for (const input of inputs) layers = await session.run({ input });
      return { seconds: (performance.now() - start) / 1000 / photos.length, values: giniOfLayers(layers) };
    },
    async whole(photo) {
      const start = performance.now();
      const values = giniOfLayers(await session.run({ input: await read(photo) }));
      return { seconds: (performance.now() - start) / 1000, values };
    },
  };
}
