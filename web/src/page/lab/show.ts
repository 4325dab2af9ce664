// Small things that all three panels show alike.

export const newSeed = () => 1 + Math.floor(Math.random() * 2 ** 31);

/**
 * Wraps a redraw so that a slider can ask for it at any rate: requests made
 * while it runs become one more run, on the newest state.
 */
export function latest(redraw: () => Promise<void>, onError: (error: unknown) => void): () => void {
  let running = false;
  let stale = false;
  return async () => {
    stale = true;
    if (running) return;
    running = true;
    while (stale) {
      stale = false;
      await redraw().catch(onError);
    }
    running = false;
  };
}
