// Turns one package's events into what msdmd is told of its tests.
import type { Ride } from "../../../child/javascript/ride.js";
import { groupBy } from "../../../model/lists/group-by.js";
import type { GoPackage, PackageTest } from "./package.js";
import { outcomeOfTest, panicIn, type GoTestRecord } from "./verdict.js";

/** As `go doc test2json` describes it. */
export interface GoEvent {
  Action: string;
  /** A subtest's name follows its test's, after a slash. */
  Test?: string;
  Output?: string;
}

/** A parallel test pauses as soon as it has started, and its time should not run while it waits. */
const PAUSE_WAIT_MS = 50;
const LONGEST_OUTPUT = 256 * 1024;

export class PackageResults {
  readonly #tests: Map<string, PackageTest[]>;
  readonly #records = new Map<
    string,
    GoTestRecord & { hasStarted: boolean; starting: NodeJS.Timeout | undefined }
  >();
  /** What was printed outside any test. */
  #output = "";
  /** Those that waited for their turn, as a parallel test does. */
  readonly #paused = new Set<string>();
  #hasRun = false;
  #hasFailure = false;
  #isThrough = false;

  constructor(
    readonly ride: Ride,
    readonly goPackage: GoPackage,
    isPartial: boolean,
  ) {
    this.#tests = groupBy(goPackage.tests, ({ test }) => test.key);
    ride.send({ type: "runner-started", versions: {} });
    for (const [file, own] of groupBy(goPackage.tests, (each) => each.file))
      ride.send({
        type: "collected",
        file,
        tests: own.map(({ test }) => ({ ...test, ...(isPartial && { case: "" }) })),
        isPartial,
      });
  }

  hear({ Action, Test, Output = "" }: GoEvent): void {
    if (Test === undefined) {
      this.#output = (this.#output + Output).slice(-LONGEST_OUTPUT);
      this.#isThrough ||= Action === "pass" || Action === "fail";
      return;
    }
    const name = Test.split("/")[0]!;
    if (Action === "run" && Test === name) this.#begin(name);
    const record = this.#records.get(name);
    if (!record) return;
    if (record.output.length < LONGEST_OUTPUT) record.output += Output;
    if (Action === "pass" || Action === "fail" || Action === "skip") record.endings.set(Test, Action);
    if (Test !== name) return;
    if (Action === "pause") this.#paused.add(name);
    if (Action === "pause") record.starting = void clearTimeout(record.starting);
    else if (Action === "cont") this.#start(name);
    else if (record.endings.has(name)) this.#end(name);
  }

  finish(exitCode: number, failsFast: boolean): void {
    // After a failure under -failfast, t.Run starts nothing, and a parallel test passes without its subtests.
    // A twin that never runs says that a part of such a test may have been left out.
    for (const name of failsFast && exitCode !== 0 ? this.#paused : [])
      for (const { file, test } of this.#tests.get(name) ?? [])
        this.ride.send({ type: "collected", file, tests: [{ ...test, key: `${name}/`, case: "/…" }] });
    // A goroutine's panic ends the binary with no word on the test that was running.
    for (const [name, record] of this.#records) {
      if (panicIn(record.output)) this.#end(name);
      else if (record.starting) this.#start(name);
    }
    const thrown = {
      message: `the test binary exited with code ${exitCode}: ${this.#output.trim().slice(0, 2000)}`,
      frames: [],
    };
    if (exitCode !== 0 && !this.#hasRun)
      for (const file of new Set(this.goPackage.tests.map((each) => each.file)))
        this.ride.send({ type: "load-failed", file, thrown });
    else if (exitCode !== 0 && this.#isThrough && !this.#hasFailure)
      this.ride.send({ type: "trouble", thrown });
    if ((this.#isThrough && exitCode < 2) || !this.#hasRun) this.ride.send({ type: "runner-ended" });
  }

  #begin(name: string): void {
    this.#hasRun = true;
    this.#records.set(name, {
      output: "",
      endings: new Map(),
      hasStarted: false,
      starting: setTimeout(() => this.#start(name), PAUSE_WAIT_MS),
    });
  }

  #start(name: string): void {
    const record = this.#records.get(name)!;
    clearTimeout(record.starting);
    if (record.hasStarted) return;
    record.hasStarted = true;
    for (const { file } of this.#tests.get(name) ?? []) this.ride.send({ type: "start", file, key: name });
  }

  #end(name: string): void {
    this.#start(name);
    const record = this.#records.get(name)!;
    const outcome = outcomeOfTest(name, record, this.goPackage.folder);
    this.#records.delete(name);
    this.#hasFailure ||= record.endings.get(name) === "fail";
    for (const { file } of this.#tests.get(name) ?? [])
      this.ride.send({
        type: "end",
        file,
        key: name,
        outcome,
        ...(outcome.status !== "PASS" && { output: record.output }),
      });
  }
}
