// Turns what a child said, and how it ended, into a verdict for each of its jobs.
import type { Attempt, Exit } from "../model/execution.js";
import type { ErrorReason, Outcome, Thrown } from "../model/outcome.js";
import { withProjectFrames } from "./frames.js";
import type { Job, Report } from "./job.js";
import type { Transcript } from "./transcript.js";

export type Overrun = { limitMs: number } & ({ phase: "check"; job: Job } | { phase: "setup" | "exit" });

export interface Ending {
  exit: Exit;
  overrun: Overrun | undefined;
  interrupted: boolean;
}

/**
 * A shared process that went wrong settles only what was plainly one job's fault. The others run `again`
 * together where the culprit is known, and `alone` where it is not.
 */
export type Verdict = Attempt | "again" | "alone" | "interrupted";

export function judge(transcript: Transcript, jobs: Job[], ending: Ending): Map<Job, Verdict> {
  return new Map(
    jobs.map((job): [Job, Verdict] => {
      const outcome = ending.interrupted ? "interrupted" : outcomeOf(job, jobs, transcript, ending);
      return [job, typeof outcome === "string" ? outcome : attemptOf(job, outcome, transcript, ending.exit)];
    }),
  );
}

export function attemptOf(job: Job, outcome: Outcome, transcript: Transcript, exit: Exit): Attempt {
  const progress = transcript.progress.get(job.key);
  const killed = !!progress && progress.open > 0;
  return {
    outcome: withProjectFrames(outcome, transcript.root),
    durationMs: Math.round(killed ? performance.now() - progress.startedAt! : (progress?.durationMs ?? 0)),
    output: outcome.status === "PASS" ? "" : transcript.child.log.text(),
    exit,
    killed,
    observed: transcript.observed(),
  };
}

function outcomeOf(
  job: Job,
  jobs: Job[],
  transcript: Transcript,
  { exit, overrun }: Ending,
): Outcome | "again" | "alone" {
  const { loadFailure, trouble, progress } = transcript;
  if (loadFailure) return error("load", loadFailure);
  if (overrun?.phase === "check" && overrun.job === job) return timedOut(job, stepsOf(transcript));
  const { outcome, open = 0 } = progress.get(job.key) ?? {};
  const isShared = jobs.length > 1;
  // In a shared process, one check's stray rejection can surface as another's failure.
  if (outcome && outcome.status !== "PASS" && !(trouble && (isShared || outcome.status === "SKIP")))
    return outcome;

  // A framework exits 1 for a failure that it has already reported.
  const hasFailure = [...progress.values()].some(
    (each) => each.outcome?.status === "FAIL" || each.outcome?.status === "ERROR",
  );
  const isClean = !overrun && !trouble && (exit.code === 0 || (exit.code === 1 && hasFailure));
  if (outcome && open === 0 && isClean) return outcome;
  if (isShared && progress.size > 0) return overrun?.phase === "check" ? "again" : "alone";

  if (trouble) return error("crash", { ...trouble, message: trouble.message + stepsOf(transcript) });
  if (overrun?.phase === "setup")
    return error(
      "timeout",
      `imports or shared fixtures were still running after ${seconds(overrun.limitMs)}`,
    );
  if (overrun)
    return error(
      "timeout",
      "the check returned, but its process did not exit: close the timer, server, thread or child that it left open",
    );
  const when =
    open > 0
      ? "before the check finished"
      : outcome
        ? "after the check returned"
        : "before the check started";
  return error("crash", `the process ${describeExit(exit)} ${when}${stepsOf(transcript)}`);
}

/** Reports what is settled, and runs the rest again as its verdicts ask. */
export async function settle(
  jobs: Job[],
  attempt: (jobs: Job[]) => Promise<Map<Job, Verdict>>,
  report: Report,
): Promise<void> {
  if (jobs.length === 0) return;
  const verdicts = [...(await attempt(jobs))];
  for (const [job, verdict] of verdicts) if (typeof verdict !== "string") report(job, verdict);
  const those = (wanted: Verdict): Job[] =>
    verdicts.flatMap(([job, verdict]) => (verdict === wanted ? job : []));
  await Promise.all(
    [those("again"), ...those("alone").map((job) => [job])].map((batch) => settle(batch, attempt, report)),
  );
}

export function timedOut({ timeoutMs }: Job, details = ""): Outcome {
  return error(
    "timeout",
    `still running after ${seconds(timeoutMs)}; raise its timeout, or --timeout-scale${details}`,
  );
}

export function describeExit({ code, signal }: Exit): string {
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}

function error(reason: ErrorReason, cause: Thrown | string): Outcome {
  return typeof cause === "string"
    ? { status: "ERROR", reason, message: cause }
    : { status: "ERROR", reason, message: cause.message, frames: cause.frames };
}

function stepsOf({ model }: Transcript): string {
  if (!model || model.taken === 0) return "";
  const first = model.taken - model.steps.length + 1;
  const earlier = model.steps.slice(0, -1).map((step, at) => `\n  ${first + at}. ${step}`);
  return `\n${model.label}\nactive step: ${model.taken}. ${model.steps.at(-1)}${earlier.length > 0 ? `\nsteps before it:${earlier.join("")}` : ""}`;
}

export function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(3))} s`;
}
