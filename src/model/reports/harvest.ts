// What undoing past commits showed, as `msdmd harvest --format json` prints it.
import type { Span } from "../declaration.js";
import type { FailedAssertion, FalsifierEdit, FalsifierResult } from "../mutation.js";

/** A contract, its check and its falsifier, seen to hold and not yet written. */
export interface PromiseDraft {
  id: string;
  /** The source file that is to declare the contract. */
  file: string;
  given: string;
  then: string;
  /** `call` has its `self::`. */
  test: Span & { call: string };
  falsifier: { why: string; edits: Omit<FalsifierEdit, "line">[]; also?: string[]; raises?: string };
  changes: FalsifierResult["changes"];
  assertion: FailedAssertion;
}

/** A fix that can be undone while the whole suite passes. */
export interface UnguardedFix {
  commit: string;
  subject: string;
  changes: FalsifierResult["changes"];
  /** The commit's own tests that pass without the fix. */
  tests: string[];
  /** Its own tests that did not run here, or not whole, and may guard it elsewhere. */
  skipped: { test: string; why: string }[];
  /** Some test loads a file that the fix changed. */
  isLoaded: boolean;
}

/** Why a commit is neither a draft nor unguarded. Each completes "N commits …". */
export const LEFT_OUT = {
  "no-source": "change no source file",
  "no-fix": "are no fix, and have no test that notices",
  refactoring: "are refactorings",
  inert: "change only comments, types or layout",
  declarations: "only add or remove declarations",
  "too-large": "change too many places",
  overwritten: "cannot be undone on today's code",
  duplicate: "repeat another commit",
  crash: "only crash their tests when undone",
  guarded: "are guarded by other tests than their own",
  unconfirmed: "gave a catch that could not be confirmed",
  unnamed: "are caught only by tests that no call can name",
  blunt: "would give a blunt falsifier",
  merged: "are part of another draft",
  recorded: "have a falsifier already",
  "not-tried": "were not tried",
} as const;

export type LeftOutReason = keyof typeof LEFT_OUT;

export interface HarvestReport {
  schemaVersion: 1;
  ok: true;
  /** How many were looked at. */
  commits: number;
  unguarded: UnguardedFix[];
  /** `commit` is the full hash, and `merged` has those of older commits whose edits overlap the draft's. */
  drafts: (PromiseDraft & { commit: string; subject: string; merged: string[] })[];
  others: Partial<Record<LeftOutReason, number>>;
  /** The ids of the drafts that were written. */
  written: string[];
  interrupted: boolean;
  notes: string[];
}
