// What undoing each change of a branch showed, as `msdmd review --format json` prints it.
import type { Span } from "../declaration.js";
import type { PromiseDraft } from "./harvest.js";

export const CHANGE_STATUSES = ["pinned", "unpinned", "inert", "entangled", "not-judged"] as const;

/** `line` is its first changed line, in the new text. */
export interface ReviewedChange extends Span {
  status: (typeof CHANGE_STATUSES)[number];
  /** The change as it was made: the lines before and after, each behind "- " or "+ ". */
  diff: string;
  /** The test that fails when a pinned change is undone. */
  test?: string;
  /** Why it is entangled or not judged, or what weakens the claim that it is unpinned. */
  reason?: string;
}

export interface ReviewReport {
  schemaVersion: 1;
  ok: true;
  /** `commit` is where this history left `ref`'s. */
  base: { ref: string; commit: string };
  changes: ReviewedChange[];
  /** The unpinned changes that are likeliest to matter, likeliest first. Those undone together have one flag. */
  flags: ReviewedChange[];
  /** The tests that the branch wrote or edited, and what they do without its changes to the source. */
  newTests: { count: number; without: "fail" | "pass" | "crash" | "not-judged" };
  /** Made of pinned changes, where they were asked for. */
  drafts: PromiseDraft[];
  /** The ids of the drafts that were written. */
  written: string[];
  durationMs: number;
  interrupted: boolean;
  notes: string[];
}
