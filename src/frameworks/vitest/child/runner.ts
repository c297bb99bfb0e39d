// The runner in vitest's worker: keeps the requested tests, skips the rest, and says how each ended.
import type { Outcome } from "../../../model/outcome.js";
import { isGenerator, outcomeOfReturn } from "../../../child/javascript/thrown.js";
import { flaky, outcomeOfErrors } from "../../../child/javascript/runner/failures.js";
import { Inputs } from "../../../child/javascript/runner/inputs.js";
import { Tally } from "../../../child/javascript/runner/tally.js";
import type { Mark } from "./marks.js";
import { keepOnly, suitesAround, type Task, testsIn } from "./tasks.js";
import { workerLink } from "./workers.js";

interface Runner {
  config: { snapshotOptions: { updateSnapshot: string } };
  extendTaskContext?(context: { task: Task }): unknown;
  onCollected?(files: Task[]): unknown;
  onBeforeRunTask?(test: Task): unknown;
  runTask?(test: Task): unknown;
  onAfterRunTask?(test: Task): unknown;
  onAfterRunSuite?(suite: Task): unknown;
  onAfterRunFiles?(files: Task[]): unknown;
}

interface Api {
  test(name: string, body: () => Promise<void>): void;
  getFn(test: Task): () => unknown;
  realm: object;
}

type RunnerClass = new (config: unknown) => Runner;

/** vitest 4 raises it because writing is off, and it is no fault of a check. */
const OBSOLETE_SNAPSHOTS = /^Obsolete snapshots found/;

const link = workerLink();
const inputs = new Inputs(link);

export function extendRunner(Base: RunnerClass, { test: register, getFn, realm }: Api): RunnerClass {
  const tally = new Tally<Task>(link);
  const skipped = new Map<Task, string | undefined>();
  const begun = new Set<Task>();
  const objections = new Map<Task, Outcome>();
  /** Of the marked calls that are under way. */
  const marks: Mark[] = [];
  link.reportStrayErrors();
  tally.installHooks(realm, register, {
    enter: (mark: Mark, title: unknown) => (marks.push(mark), title),
    leave: (value: unknown) => (marks.pop(), value),
  });

  function settle(test: Task): void {
    const { state, errors = [], retryCount, note } = test.result ?? {};
    if (state === "skip") tally.skip(test, note);
    else if (state === "fail") tally.end(test, outcomeOfErrors(errors, begun.has(test)));
    else if (state === "pass")
      tally.end(
        test,
        retryCount || errors.length > 0 ? flaky(errors[0]) : (objections.get(test) ?? { status: "PASS" }),
      );
  }

  return class extends Base {
    constructor(config: unknown) {
      // A snapshot that is missing fails, and none is written.
      (config as Runner["config"]).snapshotOptions.updateSnapshot = "none";
      super(config);
    }

    /** Called as each test is registered, while its mode is still as the file wrote it. */
    override extendTaskContext(context: { task: Task }): unknown {
      const { task } = context;
      const [mark, suites] = [marks.at(-1), suitesAround(task)];
      tally.sight(task, {
        name: task.name,
        suites: suites.map(({ name }) => name),
        title: mark?.title,
        body: mark?.body,
      });
      if ([task, ...suites].some(({ mode }) => mode === "skip" || mode === "todo"))
        skipped.set(task, undefined);
      else if (task.fails) skipped.set(task, "the test is expected to fail");
      else if (mark && !mark.hasBody) skipped.set(task, "the test has no body");
      return super.extendTaskContext?.(context) ?? context;
    }

    override onCollected(files: Task[]): unknown {
      const [error] = files[0]!.result?.errors ?? [];
      if (error) link.loadFailed(error);
      else {
        for (const [test, why] of skipped) tally.skip(test, why);
        keepOnly(files[0]!, (test) => tally.isWaiting(test));
      }
      return super.onCollected?.(files);
    }

    override onBeforeRunTask(test: Task): unknown {
      // Nothing is called for a test that skips itself.
      for (const earlier of tally.waiting())
        if (earlier.result?.state === "skip" && begun.has(earlier)) settle(earlier);
      tally.start(test);
      return super.onBeforeRunTask?.(test);
    }

    override async runTask(test: Task): Promise<void> {
      begun.add(test);
      const value = await (super.runTask ? super.runTask(test) : getFn(test)());
      if (isGenerator(value)) objections.set(test, outcomeOfReturn(value));
    }

    override async onAfterRunTask(test: Task): Promise<void> {
      await super.onAfterRunTask?.(test);
      settle(test);
    }

    override async onAfterRunSuite(suite: Task): Promise<void> {
      const errors = [...(suite.result?.errors ?? [])];
      const unfinished = testsIn(suite).filter((test) => tally.isWaiting(test));
      // When a suite's set-up fails, vitest calls its tests skipped.
      for (const test of unfinished)
        if (errors.length > 0 && !begun.has(test)) tally.end(test, outcomeOfErrors(errors, false));
        else settle(test);
      if (errors.length > 0 && unfinished.length === 0) link.trouble("outside the test: ", errors[0]);
      await super.onAfterRunSuite?.(suite);
      const added = suite.result?.errors?.slice(errors.length) as Error[] | undefined;
      if (added?.length && added.every(({ message }) => OBSOLETE_SNAPSHOTS.test(message)))
        Object.assign(suite.result!, { errors, state: errors.length > 0 ? "fail" : "pass" });
    }

    override async onAfterRunFiles(files: Task[]): Promise<void> {
      await tally.close();
      await super.onAfterRunFiles?.(files);
      inputs.noteLoadedScripts();
    }
  };
}
