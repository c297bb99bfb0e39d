// Starts a batch, follows it, has it judged, and runs again the jobs that it left without a sure result.
import type { Isolation } from "../model/config.js";
import type { Result } from "../model/execution.js";
import type { Outcome } from "../model/outcome.js";
import { batchesToRerun } from "./batches.js";
import { withProjectFrames } from "./frames.js";
import { type Job, type RunContext, unstarted } from "./job.js";
import { environmentOf, resultOf, withEachAttempt } from "./results.js";
import type { CollectedTests } from "./ride/collected.js";
import { follow } from "./ride/follow.js";
import { isRerun, judge, type Rerun } from "./judge.js";
import type { Batch, Runner } from "./runner.js";

/** A runner that has several files takes all the processors for its own workers, so such batches take turns. */
const ALL_PROCESSORS = "\0all processors";

export interface BatchSetting {
  runner: Runner;
  context: RunContext;
  isolation: Isolation;
  collected: CollectedTests;
  /** Called once for each job. After an interruption, only for those that had ended. */
  report(job: Job, result: Result): void;
}

export async function runBatch(batch: Batch, setting: BatchSetting): Promise<void> {
  const { runner, context, isolation } = setting;
  const { jobs } = batch;
  const surfaces = jobs.flatMap((job) => job.surfaces);
  if (jobs.some(({ file }) => file !== jobs[0]!.file)) surfaces.push(ALL_PROCESSORS);
  const followed = await context.schedule(surfaces, async () => {
    if (context.signal.aborted) return undefined;
    const start = (variables: NodeJS.ProcessEnv): ReturnType<Runner["start"]> =>
      runner.start(batch, runner.attach({ ...context.env, ...variables }));
    return follow({ jobs, isRunnersOwn: true, start }, context);
  });
  if (!followed) return;
  const { log, ending, output } = followed;
  setting.collected.add(log);
  const verdicts = judge(log, ending, jobs);
  const reruns = new Map([...verdicts].filter((entry): entry is [Job, Rerun] => isRerun(entry[1])));
  const next = ending.isInterrupted ? [] : batchesToRerun(batch, reruns, isolation);
  const rerun = new Set(next.flatMap((each) => each.jobs));
  for (const [job, verdict] of verdicts) {
    if (isRerun(verdict) && (ending.isInterrupted || rerun.has(job))) continue;
    const final = isRerun(verdict) ? verdict.otherwise : verdict;
    const result =
      typeof final === "string" ? unstarted({ status: "ERROR", reason: "not-run", message: final }) : final;
    setting.report(
      job,
      withEachAttempt(inEnvironmentOf(runner, result), (attempt) => {
        const outcome = withProjectFrames(attempt.outcome, context.root);
        // msdmd's small runner prints nothing, so all that its process printed is the check's.
        const isAllOwn = batch.isPlain && jobs.length === 1 && outcome.status !== "PASS";
        const needsAll = isAllOwn || (attempt.output === "" && isUnexplained(outcome));
        return { outcome, exit: ending.exit, output: needsAll ? output() : attempt.output };
      }),
    );
  }
  await Promise.all(next.map((each) => runBatch(each, setting)));
}

/** A result that no plug-in reported belongs to the environment in which the runner would have started. */
export function inEnvironmentOf(runner: Runner | string, result: Result): Result {
  if (result.environments.length > 0 || typeof runner === "string") return result;
  const { environments: _environments, ...attempt } = result;
  return resultOf([{ environment: environmentOf(runner.versions()), attempt }]);
}

/** An exception in the project's code explains itself, and the runner's output is mostly about other tests. */
function isUnexplained(outcome: Outcome): boolean {
  if (outcome.status !== "ERROR" || outcome.reason === "exception") return false;
  return outcome.reason !== "load" || !outcome.frames?.length;
}
