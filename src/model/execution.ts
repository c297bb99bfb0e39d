// What the executor knows about a check once it has ended.
import type { Check } from "./graph.js";
import type { Observed, Outcome } from "./outcome.js";

export interface Exit {
  code: number | null;
  signal: string | null;
}

/** One try at one function or registered test. */
export interface Attempt {
  outcome: Outcome;
  durationMs: number;
  /** Capped. Empty for a PASS. */
  output: string;
  /** Absent where no process ran it. */
  exit?: Exit;
  /** It was cut short after it had started, so it may not have cleaned up. */
  killed: boolean;
  observed: Observed;
}

export interface Execution extends Attempt {
  check: Check;
  /** Zero where it was refused. */
  attempts: number;
}

export type ExecutionEvent =
  | { type: "started"; check: Check }
  | { type: "overdue"; check: Check; step: string }
  | { type: "finished"; execution: Execution };
