// Planted breakage, and what a contract's checks made of it.
import type { Span } from "./declaration.js";

export type Operator =
  | "comparison"
  | "boundary"
  | "arithmetic"
  | "boolean"
  | "condition"
  | "literal"
  | "return-value"
  | "removed-statement"
  | "removed-call"
  | "removed-throw"
  | "emptied-body";

export interface Mutant extends Span {
  /** Stays the same while the mutated line does, wherever it moves in its file. Waivers name it. */
  id: string;
  /** From 1, in UTF-16 units; the end is exclusive. */
  column: number;
  endLine: number;
  endColumn: number;
  operator: Operator;
  replacement: string;
  /** The lines before and after, each behind "- " or "+ ". */
  diff: string;
}

/** `killed` is by an assertion in the checks' own code; any other failure is `crashed`. */
export type MutantStatus =
  "killed" | "crashed" | "timed-out" | "survived" | "unreached" | "invalid" | "waived";

export interface MutationCounts {
  killed: number;
  crashed: number;
  timedOut: number;
  survived: number;
  unreached: number;
  invalid: number;
  waived: number;
}

/** The kill that made a contract `[mutation-verified]`. */
export interface Earning {
  mutant: Mutant;
  check: string;
  /** Where the assertion that noticed it stands, the text of that line, and what it said. */
  assertion: Span & { source: string; message: string };
}

export interface ContractMutation extends MutationCounts {
  id: string;
  /** Where the contract is declared. */
  file: string;
  /** The rule is met, and `mutation.minScore` too where that is set. */
  verified: boolean;
  /** Present whenever the rule is met, even if the score then falls short. */
  earnedBy?: Earning;
  /** Present unless `verified`: the cause and the remedy. */
  whyNot?: string;
  /** Every mutant was tried. False where `--quick` stopped at the first qualifying kill. */
  complete: boolean;
  /** Killed, as a percentage of killed and survived. Absent unless `complete`, or where both are zero. */
  score?: number;
  /** The checks that ran. */
  checks: string[];
  /** The files that were mutated: the declaring module, and any others that were needed for a verdict. */
  files: string[];
  survivors: Mutant[];
  /** Mutants that configuration calls equivalent, with its reason. */
  waivers: { mutant: string; reason: string }[];
}
