import type { Inputs, Reading } from "../programs.ts";
import { type Bytes, download } from "../runtime/download.ts";
import { ignore } from "../runtime/queue.ts";
import { Decoder, type Picture } from "./decoder.ts";
import { type Engine, Network, type RunOptions } from "./network.ts";
import { siglip, weightsName } from "./pack.ts";
import { pixelsOf } from "./pixels.ts";
import { addSigLIPModels, addVGGModels, landmarksAsset } from "./rater.ts";
import type { Analysis, AnalyzeOptions, RatedAnalysis } from "./types.ts";

export const displaySide = 1024;
// The smallest face that is found then still has 145 pixels across.
const faceSearchSide = 2048;

const digestOf = async (file: Blob) => new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));

async function faceIn({ pixels }: Picture, { crop, signal }: AnalyzeOptions) {
  const [picture, landmarks] = await Promise.all([
    pixels(faceSearchSide, crop),
    download(landmarksAsset, ignore, signal),
  ]);
  return { landmarks, pixels: pixelsOf(picture) };
}

/** A decoder and the networks: what it takes to analyse photos on one core. */
export class Pipeline {
  readonly decoder = new Decoder();
  readonly network = new Network();
  siglip = new Network(siglip);

  async analyze(file: Blob, options: AnalyzeOptions, inputs?: Inputs): Promise<RatedAnalysis> {
    const { resize = "bicubic", crop, ratings, portrait, model, onPicture, signal } = options;
    const addModels = (worker: Engine) => addVGGModels(worker, portrait, model);
    const begin = async (picture: Picture) => {
      const { width, height, input, pixels } = picture;
      const digest = digestOf(file);
      digest.catch(ignore);
      // A crop is not the file that a model may have learned from.
      const known = async () => ({ sha256: crop ? undefined : await digest, inputs });
      const read = async (worker: Engine, record: Bytes) =>
        worker.call("read", { models: await addModels(worker), records: { record, ...(await known()) } });
      // The models arrive while the convolutions run.
      if (ratings) this.network.loaded(0).then(addModels).catch(ignore);
      const face = ratings && portrait ? await faceIn(picture, options) : undefined;
      const first = this.analyzeInput(await input(resize, crop), {
        ...options,
        face,
        read: ratings ? read : undefined,
      });
      const finish = async (analysis: Analysis) => {
        const closer = options.siglip && (await this.#readCloser(analysis, await known(), { ...options, face }));
        return { ratings: [], ...analysis, inputs, ...closer, width, height, sha256: await digest };
      };
      const result = first.then(finish);
      result.catch(ignore);
      // The picture is scaled while the network runs, and the decoder is free before it ends.
      if (onPicture) onPicture(await pixels(displaySide, crop), { width, height });
      return { result };
    };
    return (await this.decoder.use(file, begin, signal)).result;
  }

  async analyzeInput(input: Bytes, options: RunOptions): Promise<Analysis> {
    const { layers, record, reading } = await this.network.run(input, options);
    return { layers, record, ...reading, weights: weightsName, resize: options.resize ?? "bicubic", input };
  }

  /** Has SigLIP read a picture that VGG16 has seen. Of the earlier ratings, only that of the visitor's model stays. */
  async #readCloser(
    { input, record, ratings: earlier = [] }: Analysis & Partial<Reading>,
    { sha256, inputs }: { sha256?: Bytes; inputs?: Inputs },
    { resize, maps, face, signal, model }: AnalyzeOptions & RunOptions,
  ) {
    const read = async (worker: Engine, siglip: Bytes) => {
      const models = await addSigLIPModels(worker, model);
      return worker.call("read", { models, records: { record, sha256, inputs: { ...inputs, siglip } } });
    };
    const { record: siglip, reading } = await this.siglip.run(input, { resize, maps, face, signal, read });
    const { ratings } = reading as Reading;
    const own = earlier.slice(-1).filter((last) => model && !ratings.some((rating) => rating.model === last.model));
    return { ...reading, inputs: { ...inputs, siglip }, ratings: [...ratings, ...own] };
  }

  /** Frees SigLIP's worker and stops its download, until it is needed again. */
  closeSigLIP(): void {
    this.siglip.close();
    this.siglip = new Network(siglip);
  }

  close(): void {
    this.network.close();
    this.closeSigLIP();
    this.decoder.close();
  }
}
