// The progress of `msdmd mutate`, and its result as `--format json` prints it.
import type { ContractMutation, Mutant, MutantStatus, MutationCounts } from "../model/mutation.js";

export interface MutantResult extends Mutant {
  /** The most that any contract's checks made of it. */
  status: MutantStatus;
  /** What each contract's checks made of it, by contract id. */
  contracts: Record<string, MutantStatus>;
  /** Checks that were seen to kill it. A contract's other checks are not tried once one has. */
  killedBy: string[];
  /** The reason that configuration gives for calling it equivalent. */
  waiver?: string;
}

export interface ModuleMutation {
  file: string;
  /** The ids of mutants that checks ran and none noticed. */
  unnoticed: string[];
  /** The ids of mutants in code that no check ran. */
  unreached: string[];
}

export interface MutationReport {
  schemaVersion: 1;
  /** Every selected contract is verified. */
  ok: boolean;
  contracts: ContractMutation[];
  mutants: MutantResult[];
  /** Only the files of which every mutant was tried. */
  modules: ModuleMutation[];
  totals: MutationCounts;
  /** Runs of one check against one mutant: made in this job, and remembered from an earlier run. */
  trials: { run: number; reused: number };
  runs: RunCounts;
  leftOut: LeftOut;
  durationMs: number;
  /** Stopped early: it says nothing about the contracts that it does not list. */
  interrupted: boolean;
  notes: string[];
  /** The id of the receipt, where one could be written. */
  receipt?: string;
}

/** Generated mutants that were not tried, because checks that reach them mutate surfaces that `--allow` does not name. */
export interface LeftOut {
  mutants: number;
  checks: string[];
  surfaces: string[];
}

/** The job's other runs of one check. */
export interface RunCounts {
  clean: number;
  /** Of a contract's own checks against its falsifiers, repeats included. */
  falsifiers: number;
  /** Of those checks with only a comment added. */
  controls: number;
  /** Of unrelated contracts' checks, to tell whether a falsifier is blunt, and the time that they took together. */
  neighbours: number;
  neighbourMs: number;
}

export interface MutationProgress {
  contracts: number;
  surveyed: number;
  finished: number;
  verified: number;
  /** Mutants, counted once for each contract. */
  tried: number;
  planned: number;
  /** Absent until there is something to go by. */
  remainingMs?: number;
}

const COUNTERS: Record<MutantStatus, keyof MutationCounts> = {
  killed: "killed",
  crashed: "crashed",
  "timed-out": "timedOut",
  invalid: "invalid",
  survived: "survived",
  waived: "waived",
  unreached: "unreached",
};

export function countStatuses(statuses: MutantStatus[]): MutationCounts {
  const counts = { killed: 0, crashed: 0, timedOut: 0, survived: 0, unreached: 0, invalid: 0, waived: 0 };
  for (const status of statuses) counts[COUNTERS[status]]++;
  return counts;
}

/** The most that was made of a mutant by any of several checks or contracts. */
export function strongest(statuses: MutantStatus[]): MutantStatus {
  return (Object.keys(COUNTERS) as MutantStatus[]).find((each) => statuses.includes(each)) ?? "unreached";
}
