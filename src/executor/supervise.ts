// Holds a child to its deadlines until it ends.
import type { ChildMessage } from "../model/protocol/child.js";
import { type Job, type RunContext, setupBudgetMs } from "./job.js";
import { type Ending, judge, type Overrun, type Verdict } from "./judge.js";
import { afterPatiently } from "./process/child.js";
import type { Transcript } from "./transcript.js";

/** A process that finishes at the last moment still needs time to exit. */
const LEAST_EXIT_MS = 3000;
/** The share of its time after which a running model's step is announced. */
const WARNING_POINT = 0.8;

export async function supervise(
  transcript: Transcript,
  jobs: Job[],
  context: RunContext,
): Promise<Map<Job, Verdict>> {
  return judge(transcript, jobs, (await watch(transcript, jobs, context))!);
}

/** Resolves to how the child ended, or to undefined once it sends a message that `until` accepts. */
export function watch(
  transcript: Transcript,
  jobs: Job[],
  context: RunContext,
  until?: (message: ChildMessage) => boolean,
): Promise<Ending | undefined> {
  const { child, progress } = transcript;
  const byKey = new Map(jobs.map((job) => [job.key, job]));
  const running = new Map<Job, (() => void)[]>();
  let cancelBetween = (): void => {};
  let overrun: Overrun | undefined;

  const limit = (cause: Overrun): (() => void) =>
    afterPatiently(cause.limitMs, () => {
      overrun ??= cause;
      void child.kill();
    });
  const waiting = (): Job[] => jobs.filter(({ key }) => !progress.get(key)?.outcome);
  const between = (cause: Overrun): void => {
    cancelBetween();
    cancelBetween = limit(cause);
  };
  const remainingMs = (job: Job): number =>
    job.timeoutMs - (performance.now() - (progress.get(job.key)?.startedAt ?? -Infinity));

  function onStart(job: Job): void {
    cancelBetween();
    if (running.has(job)) return;
    job.onStart();
    const warn = (): void => {
      if (transcript.model?.label) job.onOverdue(transcript.model.steps.at(-1) ?? "set-up");
    };
    running.set(job, [
      limit({ phase: "check", job, limitMs: remainingMs(job) }),
      afterPatiently(remainingMs(job) * WARNING_POINT, warn),
    ]);
  }

  function onEnd(job: Job): void {
    if (progress.get(job.key)!.open > 0) return;
    running.get(job)?.forEach((cancel) => cancel());
    running.delete(job);
    if (running.size > 0) return;
    if (waiting().length > 0) return between({ phase: "setup", limitMs: setupBudgetMs(waiting(), context) });
    const hasPass = jobs.some(({ key }) => progress.get(key)?.outcome?.status === "PASS");
    between({
      phase: "exit",
      limitMs: Math.max(LEAST_EXIT_MS * Math.max(1, context.timeoutScale), hasPass ? remainingMs(job) : 0),
    });
  }

  return new Promise((resolve) => {
    const interrupt = (): void => void child.kill();
    const finish = (ending: Ending | undefined): void => {
      stopListening();
      context.signal.removeEventListener("abort", interrupt);
      for (const cancel of [cancelBetween, ...[...running.values()].flat()]) cancel();
      resolve(ending);
    };
    const stopListening = child.listen((message) => {
      if (overrun) return;
      if (until?.(message)) return finish(undefined);
      const job = "key" in message ? byKey.get(message.key) : undefined;
      if (job) (message.type === "start" ? onStart : onEnd)(job);
      else if (message.type === "shared") between({ phase: "setup", limitMs: setupBudgetMs(jobs, context) });
    });
    between({ phase: "setup", limitMs: setupBudgetMs(jobs, context) });
    context.signal.addEventListener("abort", interrupt);
    if (context.signal.aborted) interrupt();
    void child.ended.then((exit) => finish({ exit, overrun, interrupted: context.signal.aborted }));
  });
}
