// A run's events, and its result as `--format json` prints it and the public API returns it.
import type { AuditReport } from "./audit.js";
import type { Isolation } from "../config.js";
import type { Span } from "../declaration.js";
import type { ErrorReason, Frame, SkipReason } from "../outcome.js";

export interface CheckResult extends Span {
  id: string;
  proves: string[];
  outcome: "PASS" | "FAIL" | "ERROR" | "SKIP";
  /** Empty for a PASS. */
  reason: "" | "assertion" | ErrorReason | SkipReason;
  /** May span lines: a pretense counterexample holds its whole trace. For a PASS, what it leaves out, if anything. */
  message: string;
  durationMs: number;
  attempts: number;
  expected?: string;
  actual?: string;
  /** The project's own stack frames, innermost first. */
  frames?: Frame[];
  /** What it printed, capped. Kept for every outcome but PASS. */
  output?: string;
  /** The check's `cleanup`, where it was killed before it could do that. */
  pendingCleanup?: string;
  /** The reason that configuration gives for allowing this skip. */
  waiver?: string;
}

/** The fields of a result that hold whatever the check said. */
export const FREE_TEXT = ["message", "expected", "actual", "output"] as const;

export type Totals = Record<CheckResult["outcome"], number>;

export interface RunReport extends AuditReport {
  results: CheckResult[];
  totals: Totals;
  isolation: Isolation;
  durationMs: number;
  /** Stopped early: it says nothing about the checks that it did not reach. */
  interrupted: boolean;
  /** Whatever else the user should know, such as why a run with no failure is not clean. */
  notes: string[];
  /** The id of this run's receipt. Absent where it could not be written; a note then says why. */
  receipt?: string;
  /** As in `2/4`. */
  shard?: string;
  /** With `--changed`: the checks that have a fresh PASS, and so were not run. */
  fresh?: string[];
  /** With `-- COMMAND`: how it ended. */
  command?: { words: string[]; code: number | null; signal: string | null };
  /** With `-- COMMAND`: the checks that it did not run, or ran only in part. They are not recorded. */
  notRun?: (Span & { id: string; reason: string })[];
  /** The tests that the project's own runner collected, and that the audit cannot see. */
  unseenTests?: { file: string; line?: number; name: string }[];
}

export type RunEvent =
  | { type: "planned"; checks: number }
  | { type: "started"; id: string }
  /** A model is close to its deadline, in this step. */
  | { type: "overdue"; id: string; step: string }
  | { type: "finished"; result: CheckResult };

/** Whether this result makes the run exit 1. */
export function failsRun({ outcome, reason, waiver }: CheckResult): boolean {
  return outcome === "FAIL" || outcome === "ERROR" || (reason === "skipped" && waiver === undefined);
}

export function totalsOf(results: CheckResult[]): Totals {
  const totals = { PASS: 0, FAIL: 0, ERROR: 0, SKIP: 0 };
  for (const { outcome } of results) totals[outcome]++;
  return totals;
}
