// What a framework's adapter and msdmd's recorder expect of each other.
import type { Outcome } from "../../../model/outcome.js";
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
