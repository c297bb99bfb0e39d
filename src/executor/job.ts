// The unit of work, and what a runner is given to do it with.
import type { Config } from "../model/config.js";
import type { Result } from "../model/execution.js";
import type { CallTarget } from "../model/graph.js";
import type { Observed, Outcome } from "../model/outcome.js";
import type { Groups } from "./process/groups.js";

/** One function or registered test, however many checks name it. */
export interface Job {
  /** Relative to the root. */
  file: string;
  target: CallTarget;
  /** Scaled. */
  timeoutMs: number;
  /** Jobs that share one of these never overlap. */
  surfaces: string[];
  onStart(): void;
  onOverdue(step: string): void;
}

export interface RunContext {
  root: string;
  /** The top of the repository, else the root. */
  top: string;
  /** Many runs will follow, so a runner that is slow to start is worth keeping alive. */
  staysWarm: boolean;
  /** The root is a scratch copy with an edit in it, so nothing that runs the project's own files may be reused. */
  isTrial: boolean;
  config: Config;
  env: NodeJS.ProcessEnv;
  seed: number | undefined;
  timeoutScale: number;
  /** Removed when the run ends. */
  scratch: string;
  groups: Groups;
  signal: AbortSignal;
  /** Waits until nothing else uses the surfaces and a worker is free. */
  schedule<Value>(surfaces: string[], work: () => Promise<Value>): Promise<Value>;
}

const LEAST_SETUP_MS = 20_000;

/** The bound on imports and shared fixtures. */
export function setupBudgetMs(waiting: Job[], { timeoutScale }: RunContext): number {
  return Math.max(
    LEAST_SETUP_MS * Math.max(1, timeoutScale),
    waiting.reduce((sum, job) => sum + job.timeoutMs, 0),
  );
}

export function nothingObserved(): Observed {
  return { read: [], listed: [], written: [], everything: false };
}

/** The result of a job that no process ran. */
export function unstarted(outcome: Outcome): Result {
  return { outcome, durationMs: 0, output: "", killed: false, observed: nothingObserved(), environments: [] };
}
