// The one function that turns a batch's events, and the way it ended, into results. It is pure.
import { distance } from "fastest-levenshtein";
import type { Result } from "../model/execution.js";
import { type Outcome, worstOf } from "../model/outcome.js";
import { quotedName } from "../model/outcome-of-tests.js";
import { type Job, unstarted } from "./job.js";
import { resultOf, withEachAttempt } from "./results.js";
import { describeExit, seconds } from "./wording.js";
import type { Ending } from "./ride/follow.js";
import { filesOf, type LoggedFile, type RideLog } from "./ride/log.js";
import { crash, expectedEnvironments, reportsOf, type RunnerReport } from "./ride/runner-reports.js";

// === CONTRACTS ===
// id: pass_needs_a_finished_check
//   given: a check that exits early, never settles, leaves a rejection unawaited, returns a value, is skipped or prints a result
//   then: it does not end as PASS
//   class: evidence
//
// id: shared_process_hides_no_failure
//   given: checks that share a process, one of which crashes, hangs or fails late
//   then: that check does not pass, and the others get their own verdicts
//   class: evidence
// === END CONTRACTS ===

const MOST_SUGGESTIONS = 3;

/** A job without a sure result, which another batch may give it. */
export interface Rerun {
  /**
   * - `unfinished`: the runner stopped for another test's sake.
   * - `suspected`: several tests were running when the runner died.
   * - `troubled`: something went wrong outside any test, and the culprit is not known.
   * - `uncollected`: the runner does not know the test, or left it out.
   */
  cause: "unfinished" | "suspected" | "troubled" | "uncollected";
  /** What stands if it does not run again. A string is why it has no result. */
  otherwise: Result | string;
}

export function judge(log: RideLog, ending: Ending, jobs: Job[]): Map<Job, Result | Rerun> {
  const reports = new Map(jobs.map((job) => [job, reportsOf(job, log, ending)]));
  const wasKilled = ending.isInterrupted || ending.overdue.length > 0;
  const cutShort = jobs.filter((job) => reports.get(job)!.some(({ kind }) => kind === "cut-short"));
  const hasFailure = [...reports.values()].flat().some(isFailure);
  const fault =
    ending.isRunnersOwn && !wasKilled && cutShort.length === 0 ? faultOf(log, ending, hasFailure) : undefined;
  // A runner may stop at its first failure, or at a file that does not load.
  const mayHaveStopped = wasKilled || hasFailure || cutShort.length > 0;

  const verdictOf = (job: Job, own: RunnerReport[]): Result | Rerun => {
    const has = (...kinds: RunnerReport["kind"][]): boolean => own.some(({ kind }) => kinds.includes(kind));
    // What msdmd's own kill did to a test says nothing about that test.
    const counted = own.filter(({ kind }) => !wasKilled || (kind !== "cut-short" && kind !== "unconfirmed"));
    const result = resultFrom(job, counted, log);
    if (own.some((each) => each.kind === "settled" && isFailure(each))) return result!;
    if (has("troubled")) return { cause: "troubled", otherwise: result! };
    if (counted.length < own.length)
      return { cause: "unfinished", otherwise: "the command was ended before its runner had finished" };
    if (has("cut-short")) return cutShort.length > 1 ? { cause: "suspected", otherwise: result! } : result!;
    if (fault)
      return {
        cause: "troubled",
        otherwise: withEachAttempt(result ?? unstarted(fault), () => ({ outcome: fault })),
      };
    if (has("unconfirmed")) return { cause: "unfinished", otherwise: result! };
    const otherwise = result ?? whyNotRun(job, own, ending);
    if (mayHaveStopped && (own.length === 0 || has("partial", "left-out")))
      return { cause: "unfinished", otherwise };
    if (result) return result;
    return { cause: has("partial", "left-out") ? "unfinished" : "uncollected", otherwise };
  };
  return new Map(jobs.map((job) => [job, verdictOf(job, reports.get(job)!)]));
}

export function isRerun(verdict: Result | Rerun): verdict is Rerun {
  return "cause" in verdict;
}

function isFailure(report: RunnerReport): boolean {
  return (
    (report.kind === "settled" || report.kind === "troubled") &&
    (report.outcome.status === "FAIL" || report.outcome.status === "ERROR")
  );
}

/** Undefined where no runner ran the whole job. */
function resultFrom(job: Job, reports: RunnerReport[], log: RideLog): Result | undefined {
  const attempts = reports.flatMap((each) =>
    "outcome" in each ? { environment: each.environment, attempt: each.attemptOf(each.outcome) } : [],
  );
  if (attempts.length === 0) return undefined;
  // A project in which the file has no such test owes it no result.
  const without = reports.flatMap((each) =>
    each.kind === "missing" ? JSON.stringify(each.environment) : [],
  );
  const owing = expectedEnvironments(job, log).filter((each) => !without.includes(JSON.stringify(each)));
  const tests = reports
    .flatMap((each) => each.tests)
    .flatMap(({ endings, jobs: _jobs, isRunning: _isRunning, ...test }) =>
      endings.length > 0 ? { ...test, outcome: worstOf(endings.map(({ outcome }) => outcome)) } : [],
    );
  return {
    ...resultOf([...attempts, ...owing.map((environment) => ({ environment, attempt: undefined }))]),
    tests,
  };
}

/** What went wrong that no test can be blamed for, and so counts against all. */
function faultOf(log: RideLog, { exit, stalledForMs }: Ending, hasFailure: boolean): Outcome | undefined {
  const runners = [...log.runners.values()];
  if (stalledForMs !== undefined) {
    const cause =
      log.startedJobs.size > 0
        ? "a shared fixture hangs, or its process did not exit: close the timer, server, thread or child that a test left open"
        : "an import or a shared fixture hangs";
    const message = `the runner ran no test for ${seconds(stalledForMs)}: ${cause}`;
    return { status: "ERROR", reason: "timeout", message };
  }
  if (runners.length === 0)
    return crash(`the runner ${describeExit(exit)} having reported nothing; its output says why`);
  const troubles = runners.flatMap((each) => each.troubles);
  const early = log.startedJobs.size === 0 ? troubles.find(({ file }) => file === undefined) : undefined;
  if (early) return { ...crash(early.thrown.message), frames: early.thrown.frames };
  if (hasFailure) return undefined;
  if (
    runners.some(({ endedAt, files }) => endedAt === undefined && files.size > 0) ||
    runners.every(({ endedAt }) => endedAt === undefined)
  )
    return crash(`the runner ${describeExit(exit)} before it had finished`);
  const isExplained =
    troubles.length > 0 || log.startedJobs.size === 0 || runners.flatMap(filesOf).some(hasAnyFailure);
  return exit.code === 0 || isExplained
    ? undefined
    : crash(`the runner ${describeExit(exit)} although no test failed; its output says why`);
}

function hasAnyFailure({ tests }: LoggedFile): boolean {
  return [...tests.values()].some(({ endings }) =>
    endings.some(
      ({ outcome }) => outcome.status !== "PASS" && (outcome.status !== "SKIP" || outcome.isExpectedFailure),
    ),
  );
}

function whyNotRun(job: Job, reports: RunnerReport[], { isRunnersOwn }: Ending): string {
  const advice = isRunnersOwn ? "; see what its configuration, or a test marked only, leaves out" : "";
  const omissions = reports.flatMap((each) => ("why" in each ? each : []));
  const partial = omissions.find(({ kind }) => kind === "partial");
  if (partial) return `it ran only in part: ${partial.why}${advice}`;
  if (reports.length > 0 && omissions.length === 0)
    return `the file registered no such test when it was loaded${nearestTitles(job, reports[0]!.file)}`;
  if (!isRunnersOwn) return "the command did not run it";
  return `${omissions[0]?.why ?? "the runner did not open its file"}${advice}`;
}

function nearestTitles({ target }: Job, { tests }: LoggedFile): string {
  const wanted =
    target.type === "registration"
      ? target.registration.title
      : target.type === "function"
        ? target.name
        : target.path.join(" ");
  const nearest = [...tests.values()]
    .map((test) => ({ name: quotedName(test), edits: distance(wanted, test.path.at(-1) ?? "") }))
    .sort((a, b) => a.edits - b.edits)
    .map(({ name }) => name);
  const shown = [...new Set(nearest)].slice(0, MOST_SUGGESTIONS);
  return shown.length > 0 ? `; the nearest that the runner collected: ${shown.join(", ")}` : "";
}
