// Reads from the log what each runner reported of one job. It is pure, and leaves every decision to the judge.
import { join } from "node:path";
import type { Attempt, Environment } from "../../model/execution.js";
import { mergeObserved, type Observed, type Outcome } from "../../model/outcome.js";
import { outcomeOfTests, quotedName } from "../../model/outcome-of-tests.js";
import type { Job } from "../job.js";
import { environmentOf } from "../results.js";
import { describeExit, describeSteps, seconds } from "../wording.js";
import type { Ending } from "./follow.js";
import {
  type LoggedFile,
  type LoggedRunner,
  type LoggedTest,
  type RideLog,
  spentBy,
  type LoggedTrouble,
} from "./log.js";

// === CONTRACTS ===
// id: runner_pass_needs_a_clean_runner
//   given: a test that passes in the project's own runner, which then crashes or fails outside any test in its scope
//   then: its check does not end as PASS, while a check outside that scope does
//   class: evidence
// === END CONTRACTS ===

type JobState =
  /** The runner's word on the whole job. */
  | { kind: "settled"; outcome: Outcome }
  /** An error outside any test concerns it. */
  | { kind: "troubled"; outcome: Outcome }
  /** The runner died, or was killed, while one of the job's tests was running. */
  | { kind: "cut-short"; outcome: Outcome }
  /** The runner died before tear-down, so the pass is unconfirmed. */
  | { kind: "unconfirmed"; outcome: Outcome }
  /** Some or all of its tests were left out, and none of the others failed. */
  | { kind: "partial" | "left-out"; why: string }
  /** The runner went through the file, which has no such test. */
  | { kind: "missing" };

export type RunnerReport = JobState & {
  environment: Environment;
  file: LoggedFile;
  /** Those that the job names. */
  tests: LoggedTest[];
  attemptOf(outcome: Outcome): Attempt;
};

/** One for each runner, and each project of it, that opened the job's file. */
export function reportsOf(job: Job, log: RideLog, ending: Ending): RunnerReport[] {
  const path = join(log.root, job.file);
  return [...log.runners.values()].flatMap((runner) =>
    (runner.files.get(path) ?? [])
      .filter((file) => file.wasCollected || file.outcome)
      .map((file): RunnerReport => {
        const tests = [...file.tests.values()].filter(({ jobs }) => jobs.includes(job));
        const troubles = [...runner.troubles, ...(log.runners.get("")?.troubles ?? [])];
        const trouble = troubles.find((each) => isInScope(each, file, tests));
        const clock = file.clocks.get(job);
        const attemptOf = (outcome: Outcome): Attempt => ({
          outcome,
          durationMs: Math.round(clock ? spentBy(runner.endedAt ?? ending.at, clock) : 0),
          output:
            outcome.status === "PASS"
              ? ""
              : tests.flatMap(({ endings }) => endings.map(({ output = "" }) => output)).join(""),
          killed: tests.some(({ isRunning }) => isRunning),
          observed: observedIn(file, runner, log),
        });
        const environment = environmentOf(runner.versions, [runner.environment, file.project]);
        const state = stateOf(job, tests, { runner, file, trouble, ending });
        return { ...state, environment, file, tests, attemptOf };
      }),
  );
}

/** The projects of the runners' configurations that hold the job's file. */
export function expectedEnvironments(job: Job, log: RideLog): Environment[] {
  const path = join(log.root, job.file);
  return [...log.runners.values()].flatMap(({ expected, versions, environment }) =>
    (expected.get(path) ?? []).map((project) => environmentOf(versions, [environment, project])),
  );
}

export function crash(message: string): Outcome & { status: "ERROR" } {
  return { status: "ERROR", reason: "crash", message };
}

interface Circumstances {
  runner: LoggedRunner;
  file: LoggedFile;
  trouble: LoggedTrouble | undefined;
  ending: Ending;
}

function stateOf(job: Job, tests: LoggedTest[], { runner, file, trouble, ending }: Circumstances): JobState {
  const steps = describeSteps(file.sequence ?? runner.sequence);
  const outcome = tests.some(({ endings }) => endings.length > 0)
    ? outcomeOfTests(job.target, tests)
    : undefined;
  if (outcome?.status === "ERROR" && outcome.reason === "crash") {
    const message = outcome.message + (runner.endedAt === undefined ? steps : "");
    // An error that one test left behind may have ended the process in the middle of another.
    return { kind: trouble ? "troubled" : "settled", outcome: { ...outcome, message } };
  }
  if (outcome?.status === "FAIL" || outcome?.status === "ERROR") return { kind: "settled", outcome };
  if (file.outcome) return { kind: "settled", outcome: file.outcome };
  const running = tests.find(({ isRunning }) => isRunning);
  if (running && ending.overdue.includes(job)) {
    const message = `still running after ${seconds(job.timeoutMs)}; raise its timeout, or --timeout-scale${steps}`;
    return { kind: "settled", outcome: { status: "ERROR", reason: "timeout", message } };
  }
  if (running) {
    const how = ending.isRunnersOwn ? describeExit(ending.exit) : "ended";
    const message = `the runner ${how} before ${quotedName(running)} had finished${steps}`;
    return { kind: "cut-short", outcome: crash(message) };
  }
  // A set-up that failed keeps its tests from running, which is more than leaving them out.
  if (trouble && (outcome || (trouble.file && tests.length > 0)))
    return { kind: "troubled", outcome: { ...crash(trouble.thrown.message), frames: trouble.thrown.frames } };
  if (tests.length === 0)
    return runner.endedAt === undefined || file.isPartial
      ? { kind: "left-out", why: "the runner did not collect it" }
      : { kind: "missing" };
  if (!outcome) return { kind: "left-out", why: "the runner collected it, but did not run it" };
  const leftOut = tests.find(({ endings }) => endings.length === 0);
  if (leftOut) return { kind: "partial", why: `the runner left out ${quotedName(leftOut)}` };
  if (file.isPartial && (job.target.type === "suite" || tests.some((test) => test.case !== undefined)))
    return { kind: "partial", why: "the runner was told to collect only some of its cases" };
  return runner.endedAt === undefined
    ? { kind: "unconfirmed", outcome: crash("it passed, but its runner ended before it had finished") }
    : { kind: "settled", outcome };
}

function isInScope(scope: LoggedTrouble, file: LoggedFile, tests: LoggedTest[]): boolean {
  if (scope.file === undefined) return true;
  return (
    scope.file === file.path &&
    (scope.environment ?? file.project) === file.project &&
    (!scope.path || tests.some(({ path }) => scope.path!.every((title, at) => path[at] === title)))
  );
}

const observedByFile = new WeakMap<LoggedFile, Observed>();

/** A file's checks all depend on the same things, so they share one value. */
function observedIn(file: LoggedFile, { observations }: LoggedRunner, { shared }: RideLog): Observed {
  if (!observedByFile.has(file))
    observedByFile.set(
      file,
      mergeObserved(
        [observations.get(file.path), observations.get(""), shared].flatMap((each) => each?.observed() ?? []),
      ),
    );
  return observedByFile.get(file)!;
}
