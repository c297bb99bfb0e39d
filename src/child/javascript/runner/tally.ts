// Adds up the tests of one file into the outcome of each requested check, for a process that msdmd started.
import type { Outcome } from "../../../model/outcome.js";
import { type EndedTest, outcomeOfTests } from "../../../model/outcome-of-tests.js";
import type { ChildMessage, KeyedTarget } from "../../../model/protocol/child.js";
import type { CollectedTest } from "../../../model/protocol/ride.js";
import { isNamedBy } from "../../../model/test-id.js";

interface TalliedCheck extends KeyedTarget {
  tests: EndedTest[];
  hasStarted: boolean;
}

export class CheckTally {
  readonly #tests = new Map<string, EndedTest>();
  readonly #checks: TalliedCheck[];
  hasPass = false;

  constructor(
    targets: KeyedTarget[],
    readonly send: (message: ChildMessage) => void,
  ) {
    this.#checks = targets.map((each) => ({ ...each, tests: [], hasStarted: false }));
  }

  collect(tests: CollectedTest[]): void {
    for (const collected of tests) {
      const test = { ...collected, endings: [] };
      this.#tests.set(test.key, test);
      for (const check of this.#checks) if (isNamedBy(check.target, test)) check.tests.push(test);
    }
  }

  start(testKey: string): void {
    for (const check of this.#checksOf(testKey)) {
      if (!check.hasStarted) this.send({ type: "start", key: check.key });
      check.hasStarted = true;
    }
  }

  /** A check ends with its last test, so a process that ends between two rows of a table has passed nothing. */
  end(testKey: string, ending: Outcome): void {
    this.#tests.get(testKey)?.endings.push({ outcome: ending });
    for (const { key, target, tests } of this.#checksOf(testKey).filter(hasEnded)) {
      const outcome = outcomeOfTests(target, tests);
      this.hasPass ||= outcome.status === "PASS";
      this.send({ type: "end", key, outcome });
    }
    if (this.#checks.every((check) => !check.hasStarted || hasEnded(check))) this.send({ type: "shared" });
  }

  /** Once the runner is through the file. */
  close(): void {
    for (const { key, endings } of this.#tests.values())
      if (endings.length === 0 && this.#checksOf(key).length > 0)
        this.end(key, notRun("the runner collected the test, but did not run it"));
    for (const { key, target } of this.#checks.filter(({ tests }) => tests.length === 0)) {
      const isTable = target.type === "registration" && target.registration.table;
      const message =
        target.type === "function"
          ? `${target.name} is not a function once the file has loaded`
          : `the file registered no such test when it was loaded${isTable ? ": is its table empty?" : ""}`;
      this.send({ type: "end", key, outcome: notRun(message) });
    }
    this.send({ type: "shared" });
  }

  #checksOf(testKey: string): TalliedCheck[] {
    const test = this.#tests.get(testKey)!;
    return this.#checks.filter(({ tests }) => tests.includes(test));
  }
}

function hasEnded({ tests }: TalliedCheck): boolean {
  return tests.every(({ endings }) => endings.length > 0);
}

function notRun(message: string): Outcome {
  return { status: "ERROR", reason: "not-run", message };
}
