// Reads from the log what each runner has to say of one job. It is pure, and decides nothing about what runs again.
import { join } from "node:path";
import type { Attempt } from "../../model/execution.js";
import { mergeObserved, type Observed, type Outcome } from "../../model/outcome.js";
import { outcomeOfTests, quotedName } from "../../model/outcome-of-tests.js";
import { withProjectFrames } from "../frames.js";
import type { Job } from "../job.js";
import { type LoggedFile, type LoggedRunner, type LoggedTest, type RideLog, spentBy } from "./log.js";

// === CONTRACTS ===
// id: runner_pass_needs_a_clean_runner
//   given: a test that passes in the project's own runner, which then crashes or fails outside any test in its scope
//   then: its check does not end as PASS, while a check outside that scope does
//   class: evidence
// === END CONTRACTS ===

export type Account =
  /** The runner's word on the whole job. */
  | { kind: "settled"; attempt: Attempt }
  /** The runner died, or was killed, while one of the job's tests was running. */
  | { kind: "cut-short"; attempt: Attempt }
  /** Its tests passed, but the runner never reached its end, so no tear-down has had its say. */
  | { kind: "unconfirmed"; attempt: Attempt }
  /** Some or all of its tests were left out, and none of the others failed. */
  | { kind: "partial" | "left-out"; why: string }
  /** The runner went through the file, which has no such test. */
  | { kind: "missing" };

/** One for each runner that opened the job's file. */
export function accountsOf(job: Job, log: RideLog, endedAt: number): Account[] {
  const path = join(log.root, job.file);
  return [...log.runners.values()].flatMap((runner) => {
    const file = runner.files.get(path);
    if (!file || !(file.wasCollected || file.outcome)) return [];
    const tests = [...file.tests.values()].filter(({ jobs }) => jobs.includes(job));
    const clock = runner.clocks.get(job);
    const attemptOf = (outcome: Outcome): Attempt => ({
      outcome: withProjectFrames(outcome, log.root),
      durationMs: Math.round(clock ? spentBy(runner.endedAt ?? endedAt, clock) : 0),
      output:
        outcome.status === "PASS"
          ? ""
          : tests.flatMap(({ endings }) => endings.map(({ output = "" }) => output)).join(""),
      killed: tests.some(({ isRunning }) => isRunning),
      observed: observedIn(file, runner),
    });
    const outcome = tests.some(({ endings }) => endings.length > 0)
      ? outcomeOfTests(job.target, tests)
      : undefined;
    if (outcome?.status === "FAIL" || outcome?.status === "ERROR")
      return { kind: "settled", attempt: attemptOf(outcome) };
    if (file.outcome) return { kind: "settled", attempt: attemptOf(file.outcome) };
    const running = tests.find(({ isRunning }) => isRunning);
    if (running)
      return {
        kind: "cut-short",
        attempt: attemptOf(crash(`the runner ended before ${quotedName(running)} had finished`)),
      };

    const trouble = [...runner.troubles, ...(log.runners.get("")?.troubles ?? [])].find((each) =>
      isInScope(each, path, tests),
    );
    // A set-up that failed keeps its tests from running, which is no mere leaving out.
    if (trouble && (outcome || (trouble.file && tests.length > 0)))
      return {
        kind: "settled",
        attempt: attemptOf({ ...crash(trouble.thrown.message), frames: trouble.thrown.frames }),
      };
    if (tests.length === 0)
      return runner.endedAt === undefined || file.isPartial
        ? { kind: "left-out", why: "the runner did not collect it" }
        : { kind: "missing" };
    if (!outcome) return { kind: "left-out", why: "the runner collected it, but did not run it" };
    const leftOut = tests.find(({ endings }) => endings.length === 0);
    if (leftOut) return { kind: "partial", why: `the runner left out ${quotedName(leftOut)}` };
    if (file.isPartial && (job.target.type === "suite" || tests.some((test) => test.case !== undefined)))
      return { kind: "partial", why: "the runner was told to collect only some of its cases" };
    return { kind: runner.endedAt === undefined ? "unconfirmed" : "settled", attempt: attemptOf(outcome) };
  });
}

export function crash(message: string): Outcome & { status: "ERROR" } {
  return { status: "ERROR", reason: "crash", message };
}

function isInScope(scope: LoggedRunner["troubles"][number], file: string, tests: LoggedTest[]): boolean {
  if (scope.file === undefined) return true;
  return (
    scope.file === file &&
    (!scope.path || tests.some(({ path }) => scope.path!.every((title, at) => path[at] === title)))
  );
}

const observedByFile = new WeakMap<LoggedFile, Observed>();

/** A file's checks all depend on the same things, so they share one value. */
function observedIn(file: LoggedFile, runner: LoggedRunner): Observed {
  if (!observedByFile.has(file))
    observedByFile.set(file, mergeObserved([file.observations.observed(), runner.observations.observed()]));
  return observedByFile.get(file)!;
}
