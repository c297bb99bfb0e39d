// Runs jobs, and again those that failed. A pass that needed a retry is no PASS.
import type { Attempt } from "../model/execution.js";
import type { Outcome } from "../model/outcome.js";
import type { Job, Report } from "./job.js";

// === CONTRACTS ===
// id: retry_never_earns_a_pass
//   given: a check that fails, then passes under --retries
//   then: it ends as ERROR flaky
//   class: evidence
// === END CONTRACTS ===

export async function runWithRetries(
  run: (jobs: Job[], report: Report) => Promise<void>,
  jobs: Job[],
  retries: number,
  report: (job: Job, attempt: Attempt, attempts: number) => void,
): Promise<void> {
  const firstFailures = new Map<Job, Attempt>();
  for (let round = 1, pending = jobs; pending.length > 0; round++) {
    const failed: Job[] = [];
    const unanswered = new Set(pending);
    await run(pending, (job, attempt) => {
      unanswered.delete(job);
      const first = firstFailures.get(job) ?? attempt;
      if (round <= retries && isWorthRetrying(attempt.outcome)) {
        firstFailures.set(job, first);
        failed.push(job);
      } else if (first !== attempt && attempt.outcome.status === "PASS")
        report(job, { ...first, outcome: flaky(first.outcome, round) }, round);
      else report(job, attempt.outcome.status === "SKIP" ? first : attempt, round);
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
  const { message, frames = [] } =
    first.status === "FAIL" ? first.assertion : (first as Outcome & { status: "ERROR" });
  return {
    status: "ERROR",
    reason: "flaky",
    message: `passed only on attempt ${round}; the first ended with: ${message}`,
    frames,
  };
}
