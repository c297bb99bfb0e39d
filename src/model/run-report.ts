// A run's events, and its result as `--format json` prints it and the public API returns it.
import type { AuditReport } from "./audit-report.js";
import type { Isolation } from "./config.js";
import type { Span } from "./declaration.js";
import type { ErrorReason, Frame, SkipReason } from "./outcome.js";

export interface CheckResult extends Span {
  id: string;
  proves: string[];
  outcome: "PASS" | "FAIL" | "ERROR" | "SKIP";
  /** Empty for a PASS. */
  reason: "" | "assertion" | ErrorReason | SkipReason;
  /** May span lines: a pretense counterexample holds its whole trace. */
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

export interface RunReport extends AuditReport {
  results: CheckResult[];
  totals: Record<CheckResult["outcome"], number>;
  isolation: Isolation;
  durationMs: number;
  /** Stopped early: it says nothing about the checks that it did not reach. */
  interrupted: boolean;
  /** Whatever else the user should know, such as why a run with no failure is not clean. */
  notes: string[];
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
