// What a framework's adapter and msdmd's recorders expect of each other. One adapter serves every isolation mode.
import type { CallTarget } from "../../../model/graph.js";
import type { Outcome, Thrown } from "../../../model/outcome.js";
import type { CollectedTest } from "../../../model/protocol/ride.js";

export type Body = (...args: unknown[]) => unknown;
export type Registered = Omit<CollectedTest, "key">;

export interface Adapter {
  /** Matches the framework's own files, which may end the process. */
  readonly ownFiles: RegExp;
  /** Runs the function as a test, so that the file's hooks apply to it. False where the file has not loaded the framework. */
  runAsTest?(plain: PlainFunction): boolean;
  /** The process is exiting, so the framework has had its last word. */
  finish?(): void;
}

/** Files are absolute. */
export interface Recorder {
  /** True where msdmd started the runner. The tests that no target names are then left out, and `only` means nothing. */
  readonly selects: boolean;
  targetsIn(file: string): CallTarget[];
  /** Called for every test that a file registers. One that a filter leaves out is never begun or ended. */
  collect(file: string, test: Registered): RecordedTest;
  loadFailed(file: string, thrown: Thrown): void;
  /** Every check of the file ends in this way. */
  refuse(file: string, outcome: Outcome): void;
  /** An error outside any test. Without a scope it counts against all that the process ran. */
  trouble(thrown: Thrown, scope?: { file: string; path?: string[] }): void;
  /** The framework has failed the test that caused an uncaught error, so that error need not count against the others. */
  excuseUncaught(): void;
}

export interface RecordedTest {
  /** Whether a target names the test. */
  readonly isNamed: boolean;
  /** Called before the test's own hooks. Where it gives a promise, the test must wait for its turn at a surface. */
  begin(): Promise<void> | undefined;
  /** Only the first call counts. */
  end(outcome: Outcome): void;
}

export interface PlainFunction {
  name: string;
  body(this: void): Promise<void>;
  recording: RecordedTest;
}
