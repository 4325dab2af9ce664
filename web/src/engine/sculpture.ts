// Changes one picture's sparsity.
import type { Step } from "../programs.ts";
import type { Engine, Network } from "./network.ts";
import { pixelsOf } from "./pixels.ts";

/** A worker sculpts one picture towards one stop, so the search that began last ends any other. */
const latestSearch = new WeakMap<Network, object>();

export function sculptureOf(network: Network, picture: ImageData) {
  const [id, pixels] = [crypto.randomUUID(), pixelsOf(picture)];

  /** Moves a layer towards a stop of the slider. Other photos can take turns with the steps. */
  async function* toward(layer: number, stop: number, signal?: AbortSignal): AsyncGenerator<Step> {
    let aimed: Engine | undefined;
    const advance = async (worker: Engine) => {
      if (latestSearch.get(network) !== advance) throw new DOMException("another search has begun", "AbortError");
      if (aimed !== worker) await worker.call("aimSculpting", { key: `${id} ${layer}`, pixels, layer, stop });
      aimed = worker;
      return worker.call("nextStep");
    };
    latestSearch.set(network, advance);
    for (;;) {
      const { step } = await network.use(layer + 1, advance, signal);
      if (!step) return;
      yield step;
    }
  }
  return { toward };
}
