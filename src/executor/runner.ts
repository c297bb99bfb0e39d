// What a test framework gives the executor. Files are from the root.
import type { Exit } from "../model/execution.js";
import type { CallTarget } from "../model/graph.js";
import type { Job, RunContext } from "./job.js";

/** A framework's entry in the running list, frameworks/runners.ts. */
export interface RunnerKind {
  readonly name: string;
  /** The name of its language. */
  readonly language: string;
  /** How surely this framework owns the test. Zero is not at all, and the highest score runs it. */
  matchScore(file: string, target: CallTarget, context: RunContext): number | Promise<number>;
  /** Finds the installation that runs the file. A string is why there is none, with the remedy. */
  locate(file: string, context: RunContext): Located | string | Promise<Located | string>;
}

/** Highest score: the file imports this framework. */
export const IMPORTED = Number.MAX_SAFE_INTEGER;

export interface Located {
  /** Tests with the same key share one runner, and so can share a batch. */
  key: string;
  open(): Runner;
}

/** One installation of a framework, with one configuration. Its plug-in reports by model/protocol/ride.ts. */
export interface Runner {
  /** False for what the framework would never run, such as a plain function. Those go into plain batches. */
  collects(file: string, target: CallTarget): boolean | Promise<boolean>;
  /** `env`, changed so that the plug-in loads in every runner of this kind that starts under it. */
  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  /** Starts the batch: cold, pre-forked or warm. `env` is attached already, and names the batch's folder of events. */
  start(batch: Batch, env: NodeJS.ProcessEnv): RunningProcess | Promise<RunningProcess>;
  /** Whether `start` honours a batch's `overlay`. */
  readonly canOverlay?: boolean;
  /** These files have been edited, added or removed. Whatever is kept warm must not run their old text. */
  invalidate(files: readonly string[]): void;
  /** Whether a check in `file` could import the package. */
  hasPackage(name: string, file: string): Promise<boolean>;
  /** Of the runtime, which comes first, and of the framework. */
  versions(): Record<string, string>;
  close(): Promise<void>;
}

/** The tests that one start of a runner takes. The plug-in leaves out every test that no job names. */
export interface Batch {
  jobs: Job[];
  /** The jobs are functions of one file, which msdmd's own small runner calls in the framework's place. */
  isPlain: boolean;
  /** Texts that stand in for files, by absolute path. Fast, but a result must be confirmed on the real files. */
  overlay?: Record<string, string>;
}

export interface RunningProcess {
  /** Settles once the batch is over and all its events are written. A warm process gives the exit that a cold one would. */
  readonly ended: Promise<Exit>;
  kill(this: void): void;
  /** What it printed during the batch, capped. */
  output(this: void): string;
}
