// The rows that hold beholder.js against onnxruntime-web. Every turn has a browser of its own.
import { join } from "node:path";
import type { Beholder } from "../../web/src/beholder.ts";
import { compare, type Rows, type Side, type Timing } from "./compare.ts";
import { peerModels, phonePhoto, portraits, siglipModels } from "./install.ts";
import type { Session } from "./peers/onnxruntime.ts";
import { inBrowser, type Loader, loadOurs, openTab, peerLoader, type Work } from "./tab.ts";

/** The engine is compiled and optimised before the work's own clock starts. */
function warm<Engine>(load: Loader<Engine>, work: Work<Engine, Timing>, photos: string[]): Side {
  return () =>
    inBrowser(async (browser, site) => {
      const use = await openTab(browser, site, load);
      for (let pass = 0; pass < 3; pass++) await use(work, photos.slice(0, 2));
      return use(work, photos);
    });
}

/** The clock starts before the tab is opened. */
function cold<Engine>(load: Loader<Engine>, work: Work<Engine, Timing>, photos: string[]): Side {
  return () =>
    inBrowser(async (browser, site) => {
      const start = performance.now();
      const use = await openTab(browser, site, load);
      const { values } = await use(work, photos);
      return { seconds: (performance.now() - start) / 1000, values };
    });
}

async function analyzeEach(beholder: Beholder, ...photos: Blob[]): Promise<Timing> {
  const start = performance.now();
  let values: number[] = [];
  for (const photo of photos)
    values = (await beholder.analyze(photo, { ratings: false })).layers.map(({ gini }) => gini);
  return { seconds: (performance.now() - start) / 1000 / photos.length, values };
}

/** Asks for all that the page shows: the picture itself and colour scales too. */
export async function analyzeAsThePage(beholder: Beholder, photo: Blob): Promise<Timing> {
  const start = performance.now();
  const { layers } = await beholder.analyze(photo, { scales: true, onPicture() {} });
  return { seconds: (performance.now() - start) / 1000, values: layers.map(({ gini }) => gini) };
}

async function analyzeOnTwoCores(beholder: Beholder, ...photos: Blob[]): Promise<Timing> {
  const start = performance.now();
  const onResult = ({ error }: { error?: unknown }) => {
    if (error) throw error;
  };
  await beholder.analyzeAll(photos, { workers: 2, maps: true, onResult });
  return { seconds: (performance.now() - start) / 1000 / photos.length };
}

/** VGG16's record, which these ratings do not read, is made before the clock starts. */
async function rateBySigLIP(beholder: Beholder, ...photos: Blob[]): Promise<Timing> {
  const { record } = await beholder.analyze(photos[0] as Blob, { ratings: false, maps: false });
  const start = performance.now();
  for (const photo of photos)
    await beholder.rate("auto", [{ record, inputs: { siglip: await beholder.siglip(photo) } }]);
  return { seconds: (performance.now() - start) / 1000 / photos.length };
}

const loadVGG = async (threads: number) => peerLoader(join(await peerModels(), "vgg16-int8-layers.onnx"), threads);
const networkAlone = (session: Session, ...photos: Blob[]) => session.network(photos);

// Rounding activations to bytes moves the peer's Gini index this far.
const int8 = { name: "onnxruntime-web int8, network alone", tolerance: 0.03 };

export const browserRows: Rows = {
  async browser() {
    const ours = warm(loadOurs, analyzeEach, portraits(3));
    const time = warm(await loadVGG(1), networkAlone, portraits(3));
    return compare("Browser, one thread, a 350 x 350 JPEG to all metrics and maps", 7, ours, { ...int8, time });
  },
  async "browser-batch"() {
    const ours = warm(loadOurs, analyzeOnTwoCores, portraits(100));
    // The peer takes as long for every photo, so fewer do.
    const time = warm(await loadVGG(2), networkAlone, portraits(12));
    return compare("Browser, 100 photos on two cores, a photo", 3, ours, { name: "the same with two threads", time });
  },
  async "browser-phone"() {
    const photos = [await phonePhoto()];
    const ours = warm(loadOurs, analyzeAsThePage, photos);
    const time = warm(await loadVGG(1), (session, photo) => session.whole(photo), photos);
    const peer = { ...int8, name: "the browser's decoder + onnxruntime-web int8 + sorting", time };
    return compare("Browser, a rotated Display P3 12-megapixel JPEG to the last map", 5, ours, peer);
  },
  async "browser-start"() {
    const ours = cold(loadOurs, analyzeEach, portraits(1));
    const peer = { ...int8, time: cold(await loadVGG(1), networkAlone, portraits(1)) };
    return compare("Browser, from a new tab to a first result, with the files on loopback", 5, ours, peer);
  },
  async "siglip-browser"() {
    const ours = warm(loadOurs, rateBySigLIP, portraits(2));
    const peers = [];
    for (const type of ["int8", "float32"]) {
      const load = await peerLoader(join(await siglipModels(), `siglip-${type}.onnx`), 1);
      peers.push({ name: `onnxruntime-web ${type}, network alone`, time: warm(load, networkAlone, portraits(2)) });
    }
    return compare("Browser, one thread, a 350 x 350 JPEG to SigLIP's rating", 5, ours, ...peers);
  },
};
