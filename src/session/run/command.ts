// Audits, then runs the user's own command and records the checks that it ran.
import { Evidence } from "../../evidence/evidence.js";
import { provesOnly } from "../../evidence/results.js";
import { redacted, redactorFor } from "../../evidence/secrets.js";
import type { CommandRun } from "../../executor/ride/command.js";
import { SERVED_NAMES } from "../../frameworks/index.js";
import type { RunReport } from "../../model/reports/run.js";
import { auditProject } from "../audit.js";
import type { Project } from "../reading/project.js";
import { conclude, wasExecuted } from "./conclude.js";
import type { Executors } from "./executors.js";
import type { CommandOptions } from "./options.js";
import { TaskWorkspace } from "./task-runners/workspace.js";

// === CONTRACTS ===
// id: command_needs_success_and_a_check
//   given: a user's command that fails although its checks pass, or that succeeds and runs no check
//   then: msdmd exits 1, and says which
//   class: evidence
// === END CONTRACTS ===

export async function runUsersCommand(
  project: Project,
  executors: Executors,
  options: CommandOptions,
): Promise<RunReport> {
  const startedAt = performance.now();
  const { words, printsToStderr, strict, outputs, timeoutScale, seed, signal } = options;
  const { root, config, graph } = project;
  const audited = auditProject(project, { strict });
  const deprecated = new Set(audited.deprecated);
  const isolation = "session";
  const recording = new Evidence(project).begin({ kind: "run", isolation, seed, outputs });
  const workspace = new TaskWorkspace(project);
  const command = { words, printsToStderr, prepare: (env: NodeJS.ProcessEnv) => workspace.prepare(env) };
  const { ran, executor } = await executors.lend(
    { root, config, timeoutScale, seed, signal },
    async (lent) => ({
      ran: await lent.ride(command, graph.checks, { deprecated }),
      executor: lent,
    }),
  );

  const { exit, unrecorded } = ran;
  const order = new Map(graph.checks.map((check, at) => [check, at]));
  const executions = ran.executions.toSorted((a, b) => order.get(a.check)! - order.get(b.check)!);
  const interrupted = !!signal?.aborted;
  const owed = [...unrecorded.keys()].filter((check) => !provesOnly(check, deprecated));
  const cached = workspace.judgeCached(owed, outputs);
  const showsNothing = !executions.some(wasExecuted) && cached.covered.size === 0;
  const notRun = owed
    .filter((check) => !cached.covered.has(check))
    .map((check) => {
      const { id, file, line } = check;
      return { id, file, line, reason: cached.reasons.get(check) ?? unrecorded.get(check)! };
    });
  const notes = [
    ...(exit.code === 0 ? [] : [whyItFailed(ran, interrupted)]),
    ...cached.notes,
    ...(showsNothing && cached.isSound && !interrupted
      ? [`the command ran no check, so nothing was shown: ${likelyCause(ran)}`]
      : []),
    ...(notRun.length > 0
      ? [
          `not recorded: ${notRun.length} of ${graph.checks.length} checks; \`msdmd run --changed\` runs those that have no fresh PASS`,
        ]
      : []),
  ];
  const isSound = exit.code === 0 && !showsNothing && cached.isSound;
  const report = conclude(
    { project, audited, recording, isolation, startedAt },
    { executions, executor, interrupted, isSound, notes },
  );
  return { ...report, ...redacted({ command: { words, ...exit } }, redactorFor(project.tree)), notRun };
}

function whyItFailed({ exit, wasStopped }: CommandRun, isInterrupted: boolean): string {
  if (isInterrupted) return "interrupted: the command was ended";
  if (wasStopped) return "the command was ended, since a check outlived its timeout";
  return `the command failed: it ${exit.signal ? `was killed by ${exit.signal}` : `exited with code ${exit.code}`}`;
}

function likelyCause({ wasHeard, executions }: CommandRun): string {
  if (executions.length > 0) return "every check that it reached was skipped";
  if (wasHeard)
    return "its runner ran none of the declared tests whole; see the command's filters, and that it runs this checkout's files";
  const names = SERVED_NAMES.join(", ");
  return `no runner reported to msdmd, which rides along in ${names}; the command may start none of them, take its result from a cache, or drop the environment on the way, as a container does`;
}
