// Planted breakage, recorded or generated, and what a contract's checks made of it.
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

/** `killed` is by a failure on the test's side that is no slip; any other failure is `crashed`. */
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

/** Where the assertion that noticed an edit stands, the text of that line, and what it said. */
export interface FailedAssertion extends Span {
  source: string;
  message: string;
}

/** A recorded edit that breaks one promise. Its span is its place in msdmd.falsifiers/. */
export interface Falsifier extends Span {
  contract: string;
  why: string;
  edits: FalsifierEdit[];
  /** Other contracts that it rightly breaks too. */
  also: string[];
  /** The class of the exception that the broken code throws on purpose. */
  raises?: string;
}

/** `find` and `replace` have \n line ends, whatever the file has. */
export interface FalsifierEdit {
  file: string;
  find: string;
  replace: string;
  /** Of the edit, in its falsifier's file. */
  line: number;
}

export type InconclusiveCause =
  | "crash"
  | "timeout"
  | "does-not-compile"
  | "own-assert"
  | "fails-on-any-edit"
  | "not-repeatable"
  | "not-tried";

export type FalsifierVerdict =
  /** With `raises`, `assertion` is the statement that threw. `blunt` says why the catch shows little. */
  | { status: "caught"; check: string; assertion: FailedAssertion; blunt?: string }
  | { status: "missed"; message: string }
  | { status: "inconclusive"; cause: InconclusiveCause; message: string };

/** What a contract's checks made of one falsifier. Its span is the falsifier's. */
export type FalsifierResult = Span & {
  why: string;
  also: string[];
  raises?: string;
  /** One for each place that it changes, with the lines before and after, each behind "- " or "+ ". */
  changes: (Span & { diff: string })[];
} & FalsifierVerdict;

/** What the search made of one contract. It decides no rung, unless `mutation.minScore` is set. */
export interface SearchResult extends MutationCounts {
  /** Every mutant was tried, under every check. */
  complete: boolean;
  /** Killed, as a percentage of killed and survived. Absent unless `complete`, or where both are zero. */
  score?: number;
  survivors: Mutant[];
  /** Mutants that configuration calls equivalent, with its reason. */
  waivers: { mutant: string; reason: string }[];
}

export interface ContractMutation extends SearchResult {
  id: string;
  /** Where the contract is declared. */
  file: string;
  /** One for each falsifier, in the order recorded. A stored verdict without it was by search, and counts as none. */
  falsifiers?: FalsifierResult[];
  /** Its falsifiers earn the top rung, and `mutation.minScore` is met where that is set. */
  verified: boolean;
  /** Present unless `verified`: the cause and the remedy. */
  whyNot?: string;
  /** The checks that ran. */
  checks: string[];
  /** The files that falsifiers or mutants edited. */
  files: string[];
}
