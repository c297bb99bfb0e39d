// Audits, then runs every check that resolves.
import { Evidence } from "../../evidence/evidence.js";
import { cleanupOf, provesOnly, resultOf } from "../../evidence/results.js";
import { redactorFor } from "../../evidence/secrets.js";
import type { Executor } from "../../executor/executor.js";
import type { Isolation } from "../../model/config.js";
import type { Execution, ExecutionEvent } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { RunReport } from "../../model/reports/run.js";
import { shardName, shardOf } from "../../model/shard.js";
import { auditProject } from "../audit.js";
import type { Project } from "../reading/project.js";
import { selectChecks } from "../selection.js";
import { conclude, wasExecuted } from "./conclude.js";
import type { Executors } from "./executors.js";
import type { RunOptions } from "./options.js";

// === CONTRACTS ===
// id: empty_run_is_not_green
//   given: a run in which no check is executed
//   then: it exits 1 and says so
//   class: evidence
//
// id: changed_runs_what_has_no_fresh_pass
//   given: run --changed, with one check fresh, one stale and one failed
//   then: it runs the stale and the failed one, and no other
//   class: evidence
//
// id: shards_add_up_to_the_whole
//   given: the receipts of every shard, made in other checkouts
//   then: status answers as after one whole run, and without one shard its checks have not been run
//   class: evidence
// === END CONTRACTS ===

interface Executed {
  executions: Execution[];
  /** Started, and cut short by an interruption. */
  unfinished: Check[];
  executor?: Executor;
}

/** Audits, runs the checks, and writes a receipt. Rejects where the command would exit 2. */
export async function run(
  project: Project,
  executors: Executors,
  options: RunOptions,
  evidence = new Evidence(project),
): Promise<RunReport> {
  const startedAt = performance.now();
  const { select = [], classes = [], changed, shard, seed, outputs } = options;
  const audited = auditProject(project, { strict: options.strict });
  const isolation = options.isolation ?? project.config.isolation;
  const deprecated = new Set(audited.deprecated);

  const selected = selectChecks(project, select, classes).filter(({ target }) => target);
  // Dealt before the fresh ones are dropped, since machines differ in what is fresh.
  const dealt = shardOf(selected, shard, (check) => shardKeyOf(check, isolation));
  const live = changed ? dealt.filter((check) => !provesOnly(check, deprecated)) : dealt;
  const reuse = changed ? evidence.reuseOf(live, outputs) : { fresh: [], differences: [] };
  const fresh = new Set(reuse.fresh);
  const checks = live.filter((check) => !fresh.has(check));

  options.onEvent?.({ type: "planned", checks: checks.length });
  const recording = evidence.begin({
    kind: "run",
    shard,
    isolation,
    seed,
    outputs,
    idle: checks.length === 0,
  });
  const { executions, unfinished, executor } = await execute(executors, checks, project, deprecated, options);
  const interrupted = executions.length < checks.length;
  const wasDenied = executions.some(
    ({ outcome }) => outcome.status === "SKIP" && outcome.reason === "denied",
  );
  const isIdleShard = dealt.length < selected.length && !wasDenied;
  const showsNothing = !executions.some(wasExecuted) && fresh.size === 0 && !isIdleShard;
  const notes = [
    ...(shard ? [`shard ${shardName(shard)} holds ${dealt.length} of ${selected.length} checks`] : []),
    ...(fresh.size > 0 ? [`not run again, having a fresh PASS: ${fresh.size} of ${live.length} checks`] : []),
    ...[...groupBy(reuse.differences, (why) => why)].map(
      ([why, all]) => `${all.length} of ${live.length} checks run again in spite of a PASS, since ${why}`,
    ),
    ...(interrupted
      ? [`interrupted: ${checks.length - executions.length} of ${checks.length} checks have no result`]
      : []),
    ...unfinished
      .filter(cleanupOf)
      .map((check) => `${check.id} was killed before its cleanup: ${cleanupOf(check)}`),
    ...(showsNothing && !interrupted ? ["no check was executed, so nothing was shown"] : []),
  ];
  return {
    ...conclude(
      { project, audited, recording, isolation, startedAt },
      { executions, executor, interrupted, isSound: !showsNothing, notes },
    ),
    ...(shard && { shard: shardName(shard) }),
    ...(changed && { fresh: [...fresh].map(({ id }) => id) }),
  };
}

async function execute(
  executors: Executors,
  checks: Check[],
  project: Project,
  deprecated: Set<string>,
  { deny, jobs, retries, isolation, timeoutScale, seed, signal, onEvent }: RunOptions,
): Promise<Executed> {
  if (checks.length === 0) return { executions: [], unfinished: [] };
  const { root, config } = project;
  const unfinished = new Set<Check>();
  const relay = (event: ExecutionEvent): void => {
    if (event.type === "finished") {
      unfinished.delete(event.execution.check);
      onEvent?.({ type: "finished", result: resultOf(event.execution, project) });
    } else if (event.type === "started") {
      unfinished.add(event.check);
      onEvent?.({ type: "started", id: event.check.id });
    } else onEvent?.({ type: "overdue", id: event.check.id, step: redactorFor(project.tree)(event.step) });
  };
  const plan = { isolation, retries, deny, deprecated, onEvent: relay };
  return executors.lend({ root, config, jobs, timeoutScale, seed, signal }, async (executor) => {
    const executions = await executor.run(checks, plan);
    return { executions, unfinished: [...unfinished], executor };
  });
}

/** Checks that share a process, or name one function, stay together, so that each runs as it would unsharded. */
function shardKeyOf({ file, target }: Check, isolation: Isolation): string {
  if (isolation !== "check") return file;
  return `${file}\0${target?.type === "function" ? target.binding : target?.type === "registration" ? target.registration.title : target?.name}`;
}
