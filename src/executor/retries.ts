// Runs jobs, and again those that failed. A pass that needed a retry is no PASS.
import type { Result } from "../model/execution.js";
import type { Outcome } from "../model/outcome.js";
import type { Job } from "./job.js";
import { withEachAttempt } from "./results.js";

// === CONTRACTS ===
// id: retry_never_earns_a_pass
//   given: a check that fails, then passes under --retries
//   then: it ends as ERROR flaky
//   class: evidence
// === END CONTRACTS ===

export async function runWithRetries(
  run: (jobs: Job[], report: (job: Job, result: Result) => void) => Promise<void>,
  jobs: Job[],
  retries: number,
  report: (job: Job, result: Result, attempts: number) => void,
): Promise<void> {
  const firstFailures = new Map<Job, Result>();
  for (let round = 1, pending = jobs; pending.length > 0; round++) {
    const failed: Job[] = [];
    const unanswered = new Set(pending);
    await run(pending, (job, result) => {
      unanswered.delete(job);
      const first = firstFailures.get(job) ?? result;
      if (round <= retries && isWorthRetrying(result.outcome)) {
        firstFailures.set(job, first);
        failed.push(job);
      } else if (first !== result && result.outcome.status === "PASS")
        report(
          job,
          withEachAttempt(first, ({ outcome }) => ({ outcome: flaky(outcome, round) })),
          round,
        );
      else report(job, result.outcome.status === "SKIP" ? first : result, round);
    });
    // An interruption does not take back a failure that was seen.
    for (const job of unanswered) if (firstFailures.has(job)) report(job, firstFailures.get(job)!, round - 1);
    pending = failed;
  }
}

function isWorthRetrying(outcome: Outcome): boolean {
  return (
    outcome.status === "FAIL" ||
    (outcome.status === "ERROR" && ["exception", "load", "timeout", "crash"].includes(outcome.reason))
  );
}

function flaky(first: Outcome, round: number): Outcome {
  if (first.status === "PASS" || first.status === "SKIP") return first;
  const { message, frames = [] } = first.status === "FAIL" ? first.assertion : first;
  return {
    status: "ERROR",
    reason: "flaky",
    message: `passed only on attempt ${round}; the first ended with: ${message}`,
    frames,
  };
}
