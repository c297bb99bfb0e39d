// `msdmd run -- COMMAND`: a batch that the user's command starts, and that nothing runs again.
import { spawn } from "node:child_process";
import type { Execution, Exit } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import { UsageError } from "../../model/usage-error.js";
import type { Admission, Admissions } from "../admission.js";
import { withProjectFrames } from "../frames.js";
import type { RunContext } from "../job.js";
import { newProcessId } from "../process/spawn.js";
import { markOf, startTimeOf } from "../process/strays.js";
import { withEachAttempt } from "../results.js";
import type { RunningProcess } from "../runner.js";
import type { CollectedTests } from "./collected.js";
import { follow } from "./follow.js";
import { isRerun, judge } from "../judge.js";
import type { RideLog } from "./log.js";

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
  /** Makes the last change to its environment, once every plug-in is attached. */
  prepare?(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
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
  admitted: Admission[],
  admissions: Admissions,
  collected: CollectedTests,
): Promise<CommandRun> {
  const { context } = admissions;
  const runners = new Set(admitted.flatMap(({ runner }) => (typeof runner === "string" ? [] : runner)));
  const id = newProcessId();
  const start = (variables: NodeJS.ProcessEnv): Promise<RunningProcess> => {
    const env = [...runners].reduce((each, runner) => runner.attach(each), { ...process.env, ...variables });
    const marked = { ...env, [markOf(id)]: "1" };
    return startCommand(command, command.prepare?.(marked) ?? marked, context);
  };
  const jobs = admitted.map(({ job }) => job);
  const { log, ending } = await follow({ jobs, isRunnersOwn: false, start }, context);
  const wasStopped = ending.overdue.length > 0;
  collected.add(log);
  context.groups.endStrays(
    id,
    (pid) => wasStopped || ending.isInterrupted || wasStartedByRunner(pid, log, ending.at),
  );

  const ran: CommandRun = {
    exit: ending.exit,
    executions: [],
    unrecorded: new Map(),
    wasHeard: log.runners.size > 0,
    wasStopped,
  };
  const verdicts = judge(log, ending, jobs);
  for (const { job, runner, checks, refused } of admitted) {
    const verdict = verdicts.get(job)!;
    const result = isRerun(verdict) ? verdict.otherwise : verdict;
    for (const check of [...checks, ...refused.keys()]) {
      if (typeof result === "string") {
        ran.unrecorded.set(check, typeof runner === "string" ? runner : result);
        continue;
      }
      const own = withEachAttempt(result, ({ outcome }) => ({
        outcome: refused.get(check) ?? withProjectFrames(outcome, context.root),
      }));
      ran.executions.push({ ...admissions.withinOwnTimeout(check, own), check, attempts: 1 });
    }
  }
  return ran;
}

/** The command leads a group of its own, so that all of it can be ended. What it leaves behind on purpose stays. */
function startCommand(
  { words, printsToStderr }: UserCommand,
  env: NodeJS.ProcessEnv,
  { groups }: RunContext,
): Promise<RunningProcess> {
  const child = spawn(words[0]!, words.slice(1), {
    env,
    detached: true,
    stdio: [0, printsToStderr ? 2 : 1, 2],
  });
  return new Promise((resolve, reject) => {
    child.once("error", ({ code }: NodeJS.ErrnoException) => {
      const cause =
        code === "ENOENT"
          ? "there is no such program; to select checks, name them without the --"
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
        output: () => "",
      });
    });
  });
}

/** A server that the command started before its runner is none of the checks' doing. */
function wasStartedByRunner(pid: number, log: RideLog, commandEndedAt: number): boolean {
  const at = startTimeOf(pid);
  return [...log.runners.values()].some(
    ({ startedAt, endedAt = commandEndedAt }) =>
      at >= startedAt - START_TIME_ERROR_MS && at <= endedAt + START_TIME_ERROR_MS,
  );
}
