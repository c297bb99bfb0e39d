// Follows a batch's events while it runs, and stops it when a check outlives its deadline.
import type { Exit } from "../../model/execution.js";
import { type Job, type RunContext, setupBudgetMs } from "../job.js";
import type { RunningProcess } from "../runner.js";
import { RideFolder } from "./folder.js";
import { RideLog } from "./log.js";

// === CONTRACTS ===
// id: timeout_is_enforced
//   given: a check that loops, blocks on a read or waits for a grandchild
//   then: it ends as ERROR timeout, and the other checks still run
//   class: safety
//
// id: session_outlives_a_hung_check
//   given: a session in which one check never returns
//   then: that check ends as ERROR timeout, and the others get their own verdicts from a new session
//   class: safety
// === END CONTRACTS ===

const POLL_MS = 25;
/** A runner can leave a file of events for each of thousands of tests' processes, and looking at them must stay cheap. */
const IDLE_PER_BUSY = 20;
/** The share of its time after which a running model's step is announced. */
const WARNING_POINT = 0.8;

export interface Ending {
  exit: Exit;
  /** Milliseconds since 1970. */
  at: number;
  /** True where msdmd started the runner itself. The exit of a user's command may be that of any program in it. */
  isRunnersOwn: boolean;
  isInterrupted: boolean;
  /** The jobs for which the process was killed. */
  overdue: Job[];
  /** It was killed for having run no test for this long. */
  stalledForMs?: number | undefined;
}

export interface FollowOrder {
  jobs: Job[];
  isRunnersOwn: boolean;
  /** Starts the process, with these variables added to its environment. */
  start(variables: NodeJS.ProcessEnv): Promise<RunningProcess> | RunningProcess;
}

export async function follow(
  { jobs, isRunnersOwn, start }: FollowOrder,
  context: RunContext,
): Promise<{ log: RideLog; ending: Ending; output(): string }> {
  const folder = new RideFolder(jobs, isRunnersOwn, context);
  const log = new RideLog(jobs, context.root);
  const child = await start({ MSDMD_RIDE: folder.path });
  const [announced, warned] = [new Set<Job>(), new Set<Job>()];
  let overdue: Job[] = [];
  let stalledForMs: number | undefined;
  let activeAt = Date.now();

  const readEvents = (): number => {
    const events = folder.newEvents();
    for (const event of events) log.record(event);
    for (const job of log.startedJobs) if (announced.size < announced.add(job).size) job.onStart();
    return events.length;
  };
  const look = (): void => {
    // Taken before the events are read, so that a busy msdmd never blames a punctual test.
    const now = Date.now();
    const hasNews = readEvents() > 0;
    folder.freeAbandonedLocks();
    const running = log.runningJobs(now);
    for (const { job, spentMs, sequence } of running)
      if (sequence?.label && spentMs > job.timeoutMs * WARNING_POINT && !warned.has(job)) {
        warned.add(job);
        job.onOverdue(sequence.steps.at(-1) ?? "set-up");
      }
    overdue = running.flatMap(({ job, spentMs }) => (spentMs > job.timeoutMs ? job : []));
    if (hasNews || running.length > 0) activeAt = now;
    const limitMs = isRunnersOwn ? stallLimitMs(jobs, log, context) : Infinity;
    if (now - activeAt > limitMs) stalledForMs = limitMs;
    if (overdue.length > 0 || stalledForMs !== undefined) child.kill();
    else timer = setTimeout(look, Math.max(POLL_MS, Math.min(1000, (Date.now() - now) * IDLE_PER_BUSY)));
  };
  let timer = setTimeout(look, POLL_MS);
  const interrupt = (): void => {
    // What had ended by now keeps its result.
    readEvents();
    clearTimeout(timer);
    child.kill();
  };
  context.signal.addEventListener("abort", interrupt);
  if (context.signal.aborted) interrupt();
  const exit = await child.ended;
  clearTimeout(timer);
  context.signal.removeEventListener("abort", interrupt);
  const isInterrupted = context.signal.aborted;
  // What a runner says of its tests while it is being killed is the kill's doing, and not theirs.
  if (overdue.length === 0 && stalledForMs === undefined && !isInterrupted) readEvents();
  folder.remove();
  const ending = { exit, at: Date.now(), isRunnersOwn, isInterrupted, overdue, stalledForMs };
  return { log, ending, output: child.output };
}

/** How long imports, shared set-up and tear-down may take. The last tear-down gets as long as the slowest check. */
function stallLimitMs(jobs: Job[], { startedJobs }: RideLog, context: RunContext): number {
  const waiting = jobs.filter((job) => !startedJobs.has(job));
  return jobs.reduce((limit, { timeoutMs }) => Math.max(limit, timeoutMs), setupBudgetMs(waiting, context));
}
