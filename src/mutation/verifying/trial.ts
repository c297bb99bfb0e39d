// One edit with the checks that are to catch it, and how such trials are dealt into batches.
import type { Check } from "../../model/graph.js";
import type { FalsifierVerdict } from "../../model/mutation.js";
import type { Observed } from "../../model/outcome.js";
import type { CleanCheck } from "../clean-check.js";
import type { FalsifiedFile } from "../falsifiers/locate.js";
import type { EditedFile } from "../text-edits.js";

// === CONTRACTS ===
// id: edits_share_a_batch_only_when_apart
//   given: two edits, where a check of either may read a file that the other changes
//   then: they are tried in different batches
//   class: evidence
// === END CONTRACTS ===

export interface Trial {
  /** The edited texts, from which the variants that confirm a catch are made. */
  files: FalsifiedFile[];
  /** What the scratch copy takes. It may also add or remove files that `files` does not list. */
  edits: EditedFile[];
  raises?: string;
  /** They pass without the edit. */
  checks: CleanCheck[];
  /** The edit is blunt if it fails one of these too. */
  neighbours: Neighbour[];
  /** The source file that takes the control's comment where no edited file can. */
  module: string;
}

/** A check of contracts that are unrelated to the one being verified. */
export interface Neighbour {
  check: Check;
  contracts: string[];
}

export interface TrialResult {
  verdict: FalsifierVerdict;
  /** By every run that the verdict rests on. */
  observed: Observed[];
  /** Trying it again on the same inputs would give the same, so it may be remembered. */
  isLasting: boolean;
}

export function dealIntoBatches(trials: Trial[]): Trial[][] {
  const batches: Trial[][] = [];
  for (const trial of trials) {
    const batch = batches.find((each) =>
      each.every((other) => !mayFeel(trial, other) && !mayFeel(other, trial)),
    );
    if (batch) batch.push(trial);
    else batches.push([trial]);
  }
  return batches;
}

export function checksOf({ checks, neighbours }: Trial): Check[] {
  return [...checks, ...neighbours].map(({ check }) => check);
}

function mayFeel(trial: Trial, other: Trial): boolean {
  const isInput = ({ file }: EditedFile): boolean =>
    trial.edits.some((own) => own.file === file) || trial.checks.some((own) => own.mayRead(file));
  return other.edits.some(isInput) || other.checks.some(({ check }) => checksOf(trial).includes(check));
}
