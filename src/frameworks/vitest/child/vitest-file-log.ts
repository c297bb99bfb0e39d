// Follows vitest through one file, and says how each test ended.
import {
  type BodyRun,
  EXPECTED_TO_FAIL,
  flaky,
  outcomeOfErrors,
  SKIPPED,
} from "../../../languages/javascript/runner/child/failures.js";
import { FileLog } from "../../../languages/javascript/runner/child/file-log.js";
import type { Outcome } from "../../../model/outcome.js";
import type { Call } from "./internals.js";
import { keepOnly, pathOf, suitesAround, type Task, testsIn } from "./tasks.js";

export class VitestFileLog extends FileLog<Task> {
  readonly bodies = new Map<Task, BodyRun>();
  /** The outcomes that the file's own text decides. */
  readonly #foregone = new Map<Task, Outcome>();
  /** The tests that were to run once the file had been collected. */
  #due = new Set<Task>();

  /** Call it as the test is registered, while its mode is still as the file wrote it. */
  register(test: Task, call: Call | undefined): void {
    this.add(test, { path: pathOf(test), template: call?.template, body: call?.body?.name });
    if (call && !call.body) this.#foregone.set(test, { ...SKIPPED, message: "the test has no body" });
    else if ([test, ...suitesAround(test)].some(({ mode }) => mode === "skip" || mode === "todo"))
      this.#foregone.set(test, SKIPPED);
    else if (test.fails && this.ride.selects) this.#foregone.set(test, EXPECTED_TO_FAIL);
  }

  select(file: Task): void {
    const [error] = file.result?.errors ?? [];
    if (error) return this.loadFailed(error);
    this.collected();
    for (const [test, outcome] of this.#foregone) this.end(test, outcome);
    if (this.ride.selects) keepOnly(file, (test) => this.isWanted(test) && !this.#foregone.has(test));
    this.#due = new Set(testsIn(file).filter(({ mode }) => mode === "run" || mode === "queued"));
  }

  /** Ends the test as vitest's present result says, if it has one. */
  settle(test: Task): void {
    const { state, errors = [], retryCount, note, pending } = test.result ?? {};
    if (pending) this.end(test, { ...SKIPPED, ...(note && { message: note }) });
    else if (state === "fail") this.end(test, outcomeOfErrors(errors, this.bodies.get(test)));
    else if (state !== "pass") return;
    else if (test.fails) this.end(test, EXPECTED_TO_FAIL);
    else if (retryCount || errors.length > 0) this.end(test, flaky(errors[0]));
    else this.end(test, { status: "PASS" });
  }

  settleSuite(suite: Task): void {
    const errors = suite.result?.errors ?? [];
    const tests = testsIn(suite).filter((test) => this.#due.has(test));
    // When a suite's set-up fails, vitest calls its tests skipped.
    const isUnstarted = (test: Task): boolean => !this.outcomeOf(test) && !this.bodies.has(test);
    const unstarted = errors.length > 0 ? tests.filter(isUnstarted) : [];
    for (const test of unstarted) this.end(test, outcomeOfErrors(errors, undefined));
    for (const test of tests) this.settle(test);
    if (errors.length > 0 && (unstarted.length === 0 || unstarted.length < tests.length))
      this.trouble("outside the test: ", errors[0], pathOf(suite));
  }
}
