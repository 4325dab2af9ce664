// A video's frames through the convolutions. A network that is free takes the newest frame, so late ones are dropped.
import type { Frame } from "../programs.ts";
import { abortable, ignore } from "../runtime/queue.ts";
import { Network } from "./network.ts";
import { convolutions, vgg16 } from "./pack.ts";
import { pixelsOf } from "./pixels.ts";
import { networksForDevice } from "./pool.ts";

export interface LiveOptions {
  /** Called with frames in the order in which they were taken, each with the pixels that were analysed. */
  onFrame(frame: Frame, picture: ImageData): void;
  signal: AbortSignal;
  /** The most networks to run at once; by default, what suits the device. */
  workers?: number;
}

// Enough to show, and more than the network sees.
const frameSide = 480;

export async function watch(first: Network, video: HTMLVideoElement, options: LiveOptions): Promise<void> {
  const { onFrame, signal, workers = networksForDevice() } = options;
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no memory left for drawing.");
  let [taken, given] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];

  const grab = () => {
    const zoom = Math.min(1, frameSide / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [Math.round(zoom * video.videoWidth), Math.round(zoom * video.videoHeight)];
    Object.assign(context.canvas, { width, height });
    context.drawImage(video, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  };
  const work = async (network: Network) => {
    await abortable(network.loaded(convolutions), signal);
    for (;;) {
      // A hidden tab gives no animation frames, and so does no work.
      while (document.hidden || video.videoWidth === 0 || video.currentTime === taken) {
        await abortable(new Promise(requestAnimationFrame), signal);
      }
      const [time, picture] = [performance.now(), grab()];
      taken = video.currentTime;
      const frame = await network.use(convolutions, (worker) => worker.call("frame", pixelsOf(picture)), signal);
      if (time < given) continue;
      given = time;
      onFrame(frame, picture);
    }
  };

  // The others read the weights from storage, once the first has fetched them.
  await abortable(first.loaded(convolutions), signal);
  const pack = { ...vgg16, shards: vgg16.shards.slice(0, convolutions) };
  const others = Array.from({ length: workers - 1 }, () => new Network(pack));
  // One that cannot start, for want of memory, is simply done without.
  for (const network of others) work(network).catch(ignore);
  try {
    await work(first);
  } finally {
    for (const network of others) network.close();
  }
}
