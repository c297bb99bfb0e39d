// The one protocol between msdmd and its plug-ins, which ride along in a test runner. The variable MSDMD_RIDE names a
// folder that holds:
// - `plan.json`, a `RidePlan`, which msdmd writes before the runner starts;
// - `events/`, where each process or thread appends `RideEvent`s to a file of its own, one JSON line at a time;
// - `locks/`, where a test holds a symbolic link for each of its surfaces, named by the surface and leading to its pid.
// Files serve because every worker can reach them, and a write gets out even if the test then blocks for ever.
import type { CallTarget } from "../graph.js";
import type { Outcome, Thrown } from "../outcome.js";
import type { Observation } from "./observation.js";
import type { RegisteredTest } from "../test-id.js";

export interface RidePlan {
  root: string;
  top: string;
  /** True where msdmd started the runner, and the plug-in leaves out the tests that no target names. */
  selects: boolean;
  /** By absolute path. */
  files: Record<string, PlannedTarget[]>;
  /** For pretense models. */
  seed?: number;
}

export interface PlannedTarget {
  target: CallTarget;
  /** Fit to be file names, and sorted. A test takes these locks before its `start`, and frees them after its `end`. */
  locks: string[];
  timeoutMs: number;
}

export interface CollectedTest extends Omit<RegisteredTest, "file"> {
  /** Tells it from the file's other tests and cases. The same in every worker of one runner. */
  key: string;
  /** What tells this case from the others of one parametrized function, as in `[2-3]`. */
  case?: string | undefined;
  line?: number | undefined;
}

export type { Observation };

/** Paths are absolute, in frames too. */
type RideFact =
  /** Once for each runner, from the process that sees it to its end. The first of the `versions` is the runtime's. */
  | { type: "runner-started"; versions: Record<string, string> }
  /** Without this the runner has crashed, and none of its passes stands. */
  | { type: "runner-ended" }
  /** The projects of the runner's configuration that hold the file, whether or not they run this time. */
  | { type: "expected"; file: string; environments: string[] }
  /**
   * Every test of the file, those that a filter, `only` or a shard leaves out included; those get no `start` or `end`.
   * It may come in several parts. `isPartial` says that the runner was told to collect less than the whole file's cases.
   */
  | { type: "collected"; file: string; tests: CollectedTest[]; isPartial?: boolean }
  /** The test's own time starts. Set-up that other tests share is best left before it. */
  | { type: "start"; file: string; key: string }
  /** A test that the file skips ends without a `start`. `output` is what a test that did not pass printed. */
  | { type: "end"; file: string; key: string; outcome: Outcome; output?: string }
  /**
   * For a runner whose results come only once it has ended: the file's test that is running now, or none. It only
   * holds that test to its deadline.
   */
  | { type: "running"; file: string; path?: string[] }
  | { type: "load-failed"; file: string; thrown: Thrown }
  /** The whole file is skipped or cannot be served, so that each of its checks ends in this way. */
  | { type: "refused"; file: string; outcome: Outcome }
  /** An error outside any test. Its scope is the suite at `path`, else the file, else all that this runner ran. */
  | { type: "trouble"; thrown: Thrown; file?: string; path?: string[] }
  /** The runner waits for another batch to finish with something that they share. That is not a stall. */
  | { type: "waiting" }
  /** A pretense model starts a sequence of steps, or with no label has ended. `file` is needed only where a runner runs several files at once. */
  | { type: "sequence"; label: string; file?: string }
  /** Sent before the step is taken, so that a step which never returns can be named. */
  | { type: "step"; description: string; file?: string }
  /** `files` are the test files that it counts against. Without them it counts against all that this runner ran. */
  | (Observation & { files?: string[] });

export type RideMessage = RideFact & {
  /**
   * On `runner-started`, the name that a tool such as tox gives to the runner's environment. On an event with a `file`,
   * the project of the runner's configuration in which that file runs.
   */
  environment?: string | undefined;
};

export type RideEvent = RideMessage & {
  /**
   * The same in a runner's own process and in its workers, and different for every other runner. What is sent
   * under "" counts against all runners.
   */
  runner: string;
  /** Milliseconds since 1970. */
  at: number;
};
