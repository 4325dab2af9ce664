/** Each row gives the cells of one or more lines of its table. It installs what it needs only when it is run. */
export type Rows = Record<string, () => Promise<string[][]>>;

/** Seconds for one unit of work, with values by which to check that both sides did the same. */
export interface Timing {
  seconds: number;
  values?: number[];
}

/** One turn of Beholder or of a peer. */
export type Side = () => Promise<Timing>;

export interface Peer {
  name: string;
  time: Side;
  /** The most by which its values may differ from the last of ours. Without it, they are not compared. */
  tolerance?: number;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

const rounded = (value: number) => Number(value.toPrecision(3));
export const duration = (seconds: number) => (seconds < 10 ? `${rounded(1000 * seconds)} ms` : `${rounded(seconds)} s`);

export function medianAndRange(values: number[], unit: string): string {
  const range = values.length > 1 ? `${rounded(Math.min(...values))} to ${rounded(Math.max(...values))}` : "one round";
  return `${rounded(median(values))}${unit} (${range})`;
}

/** Runs Beholder and the fastest peer in turn, so that a change in the machine's load meets both. */
export async function compare(work: string, rounds: number, ours: Side, ...peers: Peer[]): Promise<string[][]> {
  const peer = await fastestOf(peers);
  const turns: { mine: number; theirs: number }[] = [];
  while (turns.length < rounds) {
    const [mine, theirs] = [await ours(), await peer.time()];
    if (peer.tolerance !== undefined) checkAgreement(mine.values ?? [], theirs.values ?? [], peer.tolerance);
    turns.push({ mine: mine.seconds, theirs: theirs.seconds });
  }
  const times = [turns.map(({ mine }) => mine), turns.map(({ theirs }) => theirs)];
  const ratios = turns.map(({ mine, theirs }) => theirs / mine);
  return [[work, peer.name, ...times.map(median).map(duration), medianAndRange(ratios, "x")]];
}

function checkAgreement(ours: number[], theirs: number[], tolerance: number): void {
  const agrees = (value: number, i: number) => Math.abs(value - (ours.at(i - theirs.length) ?? NaN)) <= tolerance;
  if (theirs.length === 0 || !theirs.every(agrees)) {
    throw new Error(`the two sides did not compute the same: ours ${ours}; the peer's ${theirs}`);
  }
}

/** Tries each of several peers once. The others' times join the name of the fastest. */
async function fastestOf(peers: Peer[]): Promise<Peer> {
  if (peers.length === 1) return peers[0] as Peer;
  const trials = [];
  for (const peer of peers) trials.push({ ...peer, seconds: (await peer.time()).seconds });
  const [fastest, ...others] = trials.sort((a, b) => a.seconds - b.seconds);
  const slower = others.map(({ name, seconds }) => `${name}: ${duration(seconds)}`).join("; ");
  return { ...(fastest as Peer), name: `${fastest?.name} (${slower})` };
}
