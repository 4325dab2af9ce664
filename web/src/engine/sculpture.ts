// Changes one picture's sparsity.
import type { Step } from "../programs.ts";
import type { Engine, Network } from "./network.ts";
import { pixelsOf } from "./pixels.ts";

export function sculptureOf(network: Network, picture: ImageData) {
  const [id, pixels] = [crypto.randomUUID(), pixelsOf(picture)];

  /** Moves a layer towards a stop of the slider. Other photos can take turns with the steps. */
  async function* toward(layer: number, stop: number, signal?: AbortSignal): AsyncGenerator<Step> {
    let aimed: Engine | undefined;
    const advance = async (worker: Engine) => {
      if (aimed !== worker) await worker.call("aimSculpting", { key: `${id} ${layer}`, pixels, layer, stop });
      aimed = worker;
      return worker.call("nextStep");
    };
    for (;;) {
      const { step } = await network.use(layer + 1, advance, signal);
      if (!step) return;
      yield step;
    }
  }
  return { toward };
}
