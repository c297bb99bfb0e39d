// `msdmd run -- COMMAND`: runs the user's command as it is, and judges the checks that its runners ran.
import { spawn } from "node:child_process";
import type { Attempt, Execution, Exit } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import { mergeObserved, worstOf } from "../../model/outcome.js";
import { UsageError } from "../../model/usage-error.js";
import type { Admission, Admissions } from "../admission.js";
import type { Job, RunContext } from "../job.js";
import { timedOut } from "../judge.js";
import { newIdentity } from "../process/child.js";
import { markOf, startTimeOf } from "../process/strays.js";
import { accountsOf, crash } from "./accounts.js";
import { follow, type RiddenProcess, type RideEnding } from "./follow.js";
import type { Sightings } from "./sightings.js";

// === CONTRACTS ===
// id: command_passes_only_whole_checks
//   given: a user's command that runs one check whole, only some cases of a second, and none of a third
//   then: only the first is recorded as PASS, and the others are listed
//   class: evidence
// === END CONTRACTS ===

/** A process's start is known only to the kernel's tick. */
const START_TIME_ERROR_MS = 20;

export interface UserCommand {
  words: string[];
  /** Its standard output goes to stderr, which leaves stdout to msdmd's report. */
  printsToStderr: boolean;
}

export interface CommandRun {
  exit: Exit;
  executions: Execution[];
  /** The checks that have no result, each with the reason. */
  unrecorded: Map<Check, string>;
  /** Whether any runner reported at all. */
  wasHeard: boolean;
  /** It was killed, since a check outlived its deadline. */
  wasStopped: boolean;
}

export async function runCommand(
  command: UserCommand,
  admissions: Admission[],
  judge: Admissions,
  sightings: Sightings,
): Promise<CommandRun> {
  const { context } = judge;
  const riders = new Set(
    admissions.flatMap(({ runtime }) => (typeof runtime === "object" && runtime.rider) || []),
  );
  const { id } = newIdentity();
  const start = (variables: NodeJS.ProcessEnv): Promise<RiddenProcess> => {
    const env = [...riders].reduce((each, rider) => rider.attach(each), { ...process.env, ...variables });
    return startCommand(command, { ...env, [markOf(id)]: "1" }, context);
  };
  const jobs = admissions.map(({ job }) => job);
  const ending = await follow({ jobs, selects: false, stallLimitMs: Infinity, start }, context);
  const wasStopped = ending.overdue.length > 0;
  const wasKilled = wasStopped || context.signal.aborted;
  sightings.add(ending.log);
  context.groups.endStrays(id, (pid) => wasKilled || wasStartedByRunner(pid, ending));

  const ran: CommandRun = {
    exit: ending.exit,
    executions: [],
    unrecorded: new Map(),
    wasHeard: ending.log.runners.size > 0,
    wasStopped,
  };
  for (const { job, runtime, admitted, refused } of admissions) {
    const attempt = attemptOf(job, ending, wasKilled);
    for (const check of [...admitted, ...refused.keys()]) {
      if (typeof attempt === "string")
        ran.unrecorded.set(check, typeof runtime === "string" ? runtime : attempt);
      else
        ran.executions.push({
          ...judge.withinOwnTimeout(check, { ...attempt, outcome: refused.get(check) ?? attempt.outcome }),
          check,
          attempts: 1,
        });
    }
  }
  return ran;
}

/** A string is why the job has no result. Where it ran several times, the worst stands. */
function attemptOf(job: Job, { log, endedAt, overdue }: RideEnding, wasKilled: boolean): Attempt | string {
  const accounts = accountsOf(job, log, endedAt);
  const isCutOff =
    wasKilled &&
    !overdue.includes(job) &&
    accounts.some(({ kind }) => kind === "cut-short" || kind === "unconfirmed");
  const attempts = accounts.flatMap((account): Attempt | [] => {
    if (!("attempt" in account)) return [];
    const { kind, attempt } = account;
    if (kind === "settled") return attempt;
    if (overdue.includes(job)) return { ...attempt, outcome: timedOut(job) };
    if (wasKilled) return [];
    return kind === "cut-short"
      ? attempt
      : { ...attempt, outcome: crash("it passed, but its runner ended before it had finished") };
  });
  const worst = attempts.length > 0 ? worstOf(attempts.map(({ outcome }) => outcome)) : undefined;
  if (isCutOff && (worst?.status ?? "PASS") === "PASS")
    return "the command was ended before its runner had finished";
  // Merging would copy what all the checks of a file share.
  if (attempts.length === 1) return attempts[0]!;
  if (worst)
    return {
      ...attempts.find(({ outcome }) => outcome === worst)!,
      observed: mergeObserved(attempts.map(({ observed }) => observed)),
    };
  const partial = accounts.find(({ kind }) => kind === "partial");
  return partial && "why" in partial ? `it ran only in part: ${partial.why}` : "the command did not run it";
}

/** The command leads a group of its own, so that all of it can be ended. What it leaves behind on purpose stays. */
function startCommand(
  { words, printsToStderr }: UserCommand,
  env: NodeJS.ProcessEnv,
  { groups }: RunContext,
): Promise<RiddenProcess> {
  const child = spawn(words[0]!, words.slice(1), {
    env,
    detached: true,
    stdio: [0, printsToStderr ? 2 : 1, 2],
  });
  return new Promise((resolve, reject) => {
    child.once("error", ({ code }: NodeJS.ErrnoException) => {
      const cause =
        code === "ENOENT"
          ? "there is no such program, and it is no id or path with declarations"
          : "it cannot be executed";
      reject(new UsageError(`cannot run "${words[0]}": ${cause}`));
    });
    child.once("spawn", () => {
      let killing: Promise<void> | undefined;
      groups.add(child.pid!);
      const ended = new Promise<Exit>((settle) =>
        child.once("exit", (code, signal) => settle({ code, signal })),
      );
      resolve({
        ended: ended.finally(() => killing ?? groups.forget(child.pid!)),
        kill: () => void (killing ??= groups.end(child.pid!)),
      });
    });
  });
}

/** A server that the command started before its runner is none of the checks' doing. */
function wasStartedByRunner(pid: number, { log, endedAt: commandEndedAt }: RideEnding): boolean {
  const at = startTimeOf(pid);
  return [...log.runners.values()].some(
    ({ startedAt, endedAt = commandEndedAt }) =>
      at >= startedAt - START_TIME_ERROR_MS && at <= endedAt + START_TIME_ERROR_MS,
  );
}
