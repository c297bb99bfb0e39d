// What the executor knows about a check once it has ended.
import type { Check } from "./graph.js";
import type { Observed, Outcome } from "./outcome.js";
import type { CollectedTest } from "./protocol/ride.js";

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

/** Where a test ran. A result replaces only an earlier one of the same environment. */
export interface Environment {
  /** With its minor version, as in `python 3.12`. */
  runtime: string;
  platform: string;
  /** What tox or nox calls it, or the project of the runner's configuration. */
  name?: string;
}

export interface EnvironmentAttempt {
  environment: Environment;
  /** Undefined for a project of the runner's configuration that holds the test and did not run it. */
  attempt: Attempt | undefined;
}

/** One of the tests that a check names. */
export interface TestResult extends CollectedTest {
  outcome: Outcome;
}

/** The worst attempt over all environments. */
export interface Result extends Attempt {
  /** Empty where no runner was found for the test. */
  environments: EnvironmentAttempt[];
  /** Each test or case that ended, as its runner reported it. A pass here counts only if the runner then ended cleanly. */
  tests?: TestResult[];
}

export interface Execution extends Result {
  check: Check;
  /** Zero where it was refused. */
  attempts: number;
}

export type ExecutionEvent =
  | { type: "started"; check: Check }
  | { type: "overdue"; check: Check; step: string }
  | { type: "finished"; execution: Execution };
