// Reads the events of mocha's runner into outcomes.
import type { AsyncLocalStorage } from "node:async_hooks";
import type { RecordedTest } from "../../../child/javascript/testing/adapter.js";
import type { Recorder } from "../../../child/javascript/testing/recorder.js";
import { skipped } from "../../../child/javascript/testing/registering.js";
import { errorOutcome, isAssertion, outcomeOfThrow, thrownOf } from "../../../child/javascript/thrown.js";
import type { Outcome } from "../../../model/outcome.js";
import type { MochaError, MochaRunner, MochaSuite, Runnable } from "./api.js";
import { kindOfHook, originalOf } from "./internals.js";

export interface MochaTest {
  file: string;
  recording: RecordedTest;
  hasStarted: boolean;
  isRetried: boolean;
  /** What stands in place of a pass. */
  objection?: Outcome | undefined;
  outcome?: Outcome;
}

const FLAKY: Outcome = { status: "ERROR", reason: "flaky", message: "it passed only when mocha retried it" };

/** mocha reports a test before its `afterEach` hooks run, so a test is ended only when something else begins. */
export class Follower {
  /** What the current test must wait for. */
  turn: Promise<void> | undefined;
  #current: MochaTest | undefined;
  /** mocha leaves out the rest of a suite whose hook has failed. */
  readonly #abandoned = new Map<MochaSuite, Outcome>();

  constructor(
    runner: MochaRunner,
    readonly recorder: Recorder,
    readonly tests: Map<Runnable, MochaTest>,
    /** The test whose own code started the work that is running. */
    readonly origin: AsyncLocalStorage<MochaTest | undefined>,
  ) {
    runner.on("test", (runnable: Runnable) => {
      const test = this.#moveTo(runnable);
      if (test && !test.isRetried) this.turn = test.recording.begin();
    });
    runner.on("retry", (runnable: Runnable) =>
      Object.assign(this.#moveTo(runnable) ?? {}, { isRetried: true }),
    );
    runner.on("pending", (runnable: Runnable) =>
      this.#settle(runnable, () => skipped("the test is pending or skipped")),
    );
    runner.on("pass", (runnable: Runnable) =>
      // A dry run passes tests without running them.
      this.#settle(runnable, (test) =>
        test.isRetried ? FLAKY : test.hasStarted ? (test.objection ?? { status: "PASS" }) : undefined,
      ),
    );
    runner.on("fail", (runnable: Runnable, error: MochaError) => this.#onFailure(runnable, error));
    runner.on("hook", (hook: Runnable) => {
      origin.enterWith(undefined);
      if (kindOfHook(hook)?.endsWith("all")) this.#moveTo(undefined);
    });
    runner.on("suite", () => this.#moveTo(undefined));
    runner.on("suite end", (suite: MochaSuite) => this.#endSuite(suite));
    runner.on("end", () => this.#moveTo(undefined));
  }

  #moveTo(runnable: Runnable | undefined): MochaTest | undefined {
    const test = runnable && this.tests.get(originalOf(runnable));
    if (test !== this.#current)
      this.#current?.recording.end(
        this.#current.outcome ?? { status: "ERROR", reason: "not-run", message: "mocha did not run it" },
      );
    return (this.#current = test);
  }

  #settle(runnable: Runnable, outcomeOf: (test: MochaTest) => Outcome | undefined): void {
    const test = this.#moveTo(runnable);
    const outcome = test && !test.outcome && outcomeOf(test);
    if (outcome) test.outcome = outcome;
  }

  #onFailure(runnable: Runnable, error: MochaError): void {
    if (runnable.type === "hook") return this.#onHookFailure(runnable, error);
    const test = this.tests.get(originalOf(runnable));
    if (!test || test.outcome)
      return this.recorder.trouble(thrownOf(error, "outside any test: "), test && { file: test.file });
    if (error.uncaught) {
      // mocha blames whichever test is running. A rejection stays unexcused, since it is seen twice.
      const culprit = this.origin.getStore() ?? test;
      this.recorder.excuseUncaught();
      if (culprit !== test)
        this.recorder.trouble(thrownOf(error, "after a test had ended: "), { file: culprit.file });
      if (culprit !== test || !isAssertion(error))
        return this.#settle(runnable, () => errorOutcome("crash", error, "uncaught: "));
    }
    this.#settle(runnable, () =>
      error.code === "ERR_MOCHA_TIMEOUT" ? errorOutcome("timeout", error) : outcomeOfThrow(error),
    );
  }

  #onHookFailure(hook: Runnable, error: MochaError): void {
    const [kind, suite, test] = [kindOfHook(hook), hook.parent!, this.#current];
    const outcome = errorOutcome(kind?.startsWith("before") ? "load" : "exception", error, "a hook failed: ");
    if (kind !== "after all") this.#abandoned.set(suite, errorOutcome("load", error, "a hook failed: "));
    if (test && kind?.endsWith("each") && test.outcome?.status !== "FAIL") test.outcome = outcome;
    if (kind !== "after all" && kind !== undefined) return;
    const file = [...this.tests].find(([runnable]) => isInside(runnable, suite))?.[1].file;
    this.recorder.trouble(
      thrownOf(error, `in ${hook.title}: `),
      file && !suite.root ? { file, path: suite.titlePath() } : undefined,
    );
  }

  #endSuite(suite: MochaSuite): void {
    this.#moveTo(undefined);
    const outcome = this.#abandoned.get(suite);
    if (outcome)
      for (const [runnable, test] of this.tests) if (isInside(runnable, suite)) test.recording.end(outcome);
  }
}

function isInside({ parent }: Runnable | MochaSuite, suite: MochaSuite): boolean {
  return !!parent && (parent === suite || isInside(parent, suite));
}
