// Follows a runner's events while it runs, and stops it when a check outlives its deadline.
import type { Exit } from "../../model/execution.js";
import type { Job, RunContext } from "../job.js";
import { RideFolder } from "./folder.js";
import { RideLog } from "./log.js";

const POLL_MS = 25;
/** A runner can leave a file of events for each of thousands of tests' processes, and looking at them must stay cheap. */
const IDLE_PER_BUSY = 20;

export interface RiddenProcess {
  ended: Promise<Exit>;
  kill(): void;
}

export interface RideEnding {
  log: RideLog;
  exit: Exit;
  endedAt: number;
  /** The jobs for which the process was killed. */
  overdue: Job[];
  /** It was killed for having run no test for this long. */
  stalledForMs?: number;
}

export interface RideOrder {
  jobs: Job[];
  selects: boolean;
  /** How long imports, shared set-up and tear-down may take. */
  stallLimitMs: number;
  /** Starts the runner, with these variables added to its environment. */
  start(variables: NodeJS.ProcessEnv): Promise<RiddenProcess> | RiddenProcess;
}

export async function follow(
  { jobs, selects, stallLimitMs, start }: RideOrder,
  context: RunContext,
): Promise<RideEnding> {
  const folder = new RideFolder(jobs, selects, context);
  const log = new RideLog(jobs, context.root);
  const child = await start({ MSDMD_RIDE: folder.path });
  let [overdue, activeAt, hasStalled] = [[] as Job[], Date.now(), false];

  const look = (): void => {
    // Taken before the events are read, so that a busy msdmd never blames a punctual test.
    const now = Date.now();
    const events = folder.newEvents();
    for (const event of events) log.record(event);
    folder.freeAbandonedLocks();
    if (events.length > 0 || log.isAnyRunning()) activeAt = now;
    [overdue, hasStalled] = [log.overdue(now), now - activeAt > stallLimitMs];
    if (overdue.length > 0 || hasStalled) child.kill();
    else timer = setTimeout(look, Math.max(POLL_MS, Math.min(1000, (Date.now() - now) * IDLE_PER_BUSY)));
  };
  let timer = setTimeout(look, POLL_MS);
  context.signal.addEventListener("abort", child.kill);
  if (context.signal.aborted) child.kill();
  const exit = await child.ended;
  clearTimeout(timer);
  context.signal.removeEventListener("abort", child.kill);
  // What a runner says of its tests while it is being killed is the kill's doing, and not theirs.
  if (overdue.length === 0 && !hasStalled && !context.signal.aborted)
    for (const event of folder.newEvents()) log.record(event);
  return { log, exit, endedAt: Date.now(), overdue, ...(hasStalled && { stalledForMs: stallLimitMs }) };
}
