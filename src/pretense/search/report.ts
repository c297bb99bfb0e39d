// What a search did, as data and in a line.
import { STATES_COUNTED_IN_FULL, type StatesReached } from "../guide/progress.js";

export interface FuzzReport {
  name: string;
  seed: number;
  runs: number;
  steps: number;
  /** How often each transition ran in the generated sequences. */
  transitions: Record<string, number>;
  states: StatesReached;
  /** With `concurrency`: of the runs in which calls overlapped, those that the model could judge, and the others. */
  overlaps?: { lanes: number; conclusive: number; inconclusive: number };
  /** The saved replays that ran as they were written, and those that no longer fit the model. */
  replays: { ran: string[]; stale: string[] };
}

export function reachOf({ states, overlaps }: FuzzReport): string[] {
  const end = states.stillComing ? "new ones were still coming at the end" : "no new ones at the end";
  const lines = [
    `states: ${states.distinct >= STATES_COUNTED_IN_FULL ? "at least " : ""}${states.distinct} distinct, ${end}`,
  ];
  if (overlaps) {
    const { lanes, conclusive, inconclusive } = overlaps;
    lines.push(`runs in up to ${lanes} lanes: ${conclusive} conclusive, ${inconclusive} inconclusive`);
  }
  return lines;
}
