// Changes one picture's sparsity.
import type { Step } from "../programs.ts";
import type { Engine, Network } from "./network.ts";
import { pixelsOf } from "./pixels.ts";

export interface Sculpture {
  /** Moves a layer towards a stop of the slider. Other photos can take turns with the steps. */
  toward(layer: number, stop: number, signal?: AbortSignal): AsyncGenerator<Step>;
}

/** What each worker is sculpting, as it has one picture and layer at a time. */
const underWay = new WeakMap<Engine, { sculpture: Sculpture; layer: number }>();

export function sculptureOf(network: Network, picture: ImageData): Sculpture {
  const sculpture = { toward };
  async function* toward(layer: number, stop: number, signal?: AbortSignal): AsyncGenerator<Step> {
    let aimed: Engine | undefined;
    const advance = async (worker: Engine) => {
      const now = underWay.get(worker);
      if (now?.sculpture !== sculpture || now.layer !== layer) {
        await worker.call("startSculpting", { pixels: pixelsOf(picture), layer });
        underWay.set(worker, { sculpture, layer });
      }
      if (aimed !== worker) await worker.call("aimSculpting", stop);
      aimed = worker;
      return worker.call("nextStep");
    };
    for (;;) {
      const { step } = await network.use(layer + 1, advance, signal);
      if (!step) return;
      yield step;
    }
  }
  return sculpture;
}
