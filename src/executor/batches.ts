// Deals jobs into batches, which is all that isolation means. It is pure.
import type { Isolation } from "../model/config.js";
import { groupBy } from "../model/lists/group-by.js";
import type { Job } from "./job.js";
import type { Rerun } from "./judge.js";
import type { Batch } from "./runner.js";

/** The jobs are of one runner. No runner collects the `plain` ones, so they share a process only under `file`. */
export function batches(collected: Job[], plain: Job[], isolation: Isolation): Batch[] {
  const deal = (jobs: Job[], how: Isolation): Job[][] =>
    how === "check"
      ? jobs.map((job) => [job])
      : [...groupBy(jobs, ({ file }) => (how === "file" ? file : "all")).values()];
  return [
    ...deal(collected, isolation).map((jobs) => ({ jobs, isPlain: false })),
    ...deal(plain, isolation === "file" ? "file" : "check").map((jobs) => ({ jobs, isPlain: true })),
  ];
}

/**
 * The batches for the jobs that `batch` left without a sure result. Each is smaller than `batch`, or plain where that
 * was not, so reruns come to an end. A job that is in none of them keeps the result that it has.
 */
export function batchesToRerun(batch: Batch, reruns: Map<Job, Rerun>, isolation: Isolation): Batch[] {
  const withCause = (...causes: Rerun["cause"][]): Job[] =>
    [...reruns].flatMap(([job, { cause }]) => (causes.includes(cause) ? job : []));
  // In a session an error outside any test is the runner's verdict on all that it concerns.
  const apart = isolation === "session" ? withCause("suspected") : withCause("suspected", "troubled");
  const functions = withCause("uncollected").filter(({ target }) => target.type === "function");
  return [
    ...[withCause("unfinished"), ...apart.map((job) => [job])]
      .filter(({ length }) => length > 0 && length < batch.jobs.length)
      .map((jobs) => ({ ...batch, jobs })),
    ...(batch.isPlain ? [] : batches([], functions, isolation)),
  ];
}
