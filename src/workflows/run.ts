// The user's job: audit, then run every check that resolves.
import { Executor } from "../executor/executor.js";
import type { Isolation } from "../model/config.js";
import type { ExecutionEvent } from "../model/execution.js";
import type { Check } from "../model/graph.js";
import { type CheckResult, failsRun, type RunEvent, type RunReport } from "../model/run-report.js";
import { auditProject, type AuditOptions } from "./audit.js";
import { openProject } from "./project.js";
import { cleanupOf, resultOf } from "./results.js";
import { selectChecks } from "./selection.js";

// === CONTRACTS ===
// id: empty_run_is_not_green
//   given: a run in which no check is executed
//   then: it exits 1 and says so
//   class: evidence
// === END CONTRACTS ===

export interface RunOptions extends Pick<AuditOptions, "root" | "strict"> {
  /** Check ids, contract ids, files and folders. Default: every check. */
  select?: string[] | undefined;
  /** Only checks that prove a contract of one of these classes. */
  classes?: string[] | undefined;
  /** Skip the checks that mutate one of these surfaces. */
  deny?: string[] | undefined;
  /** Default: one for each processor. */
  jobs?: number | undefined;
  retries?: number | undefined;
  isolation?: Isolation | undefined;
  timeoutScale?: number | undefined;
  /** For pretense models. */
  seed?: number | undefined;
  /** Ends the running checks; the report then holds those that had finished. */
  signal?: AbortSignal | undefined;
  onEvent?: ((event: RunEvent) => void) | undefined;
}

/** Audits, then runs the checks. Rejects where the command would exit 2. */
export async function run(options: RunOptions = {}): Promise<RunReport> {
  const startedAt = performance.now();
  const { select = [], classes = [], deny, jobs, retries, timeoutScale, seed, signal, onEvent } = options;
  const project = await openProject(options.root);
  const { root, config } = project;
  const audited = auditProject(project, { strict: options.strict });
  const checks = selectChecks(project, select, classes).filter(({ target }) => target);
  const isolation = options.isolation ?? config.isolation;

  const unfinished = new Set<Check>();
  const relay = (event: ExecutionEvent): void => {
    if (event.type === "finished") {
      unfinished.delete(event.execution.check);
      onEvent?.({ type: "finished", result: resultOf(event.execution, config) });
    } else if (event.type === "started") {
      unfinished.add(event.check);
      onEvent?.({ type: "started", id: event.check.id });
    } else onEvent?.({ type: "overdue", id: event.check.id, step: event.step });
  };
  onEvent?.({ type: "planned", checks: checks.length });
  const executor = new Executor({ root, config, jobs, timeoutScale, seed, signal });
  const plan = { isolation, retries, deny, deprecated: new Set(audited.deprecated), onEvent: relay };
  const executions = await executor.run(checks, plan).finally(() => executor.close());

  const results = executions.map((execution) => resultOf(execution, config));
  const interrupted = results.length < checks.length;
  const executedAny = results.some(({ outcome, attempts }) => attempts > 0 && outcome !== "SKIP");
  const notes = [
    ...(interrupted
      ? [`interrupted: ${checks.length - results.length} of ${checks.length} checks have no result`]
      : []),
    ...[...unfinished]
      .filter(cleanupOf)
      .map((check) => `${check.id} was killed before its cleanup: ${cleanupOf(check)}`),
    ...(executedAny || interrupted ? [] : ["no check was executed, so nothing was shown"]),
  ];
  return {
    ...audited,
    ok: audited.ok && executedAny && !interrupted && !results.some(failsRun),
    results,
    totals: totalsOf(results),
    isolation,
    durationMs: Math.round(performance.now() - startedAt),
    interrupted,
    notes,
  };
}

function totalsOf(results: CheckResult[]): RunReport["totals"] {
  const totals = { PASS: 0, FAIL: 0, ERROR: 0, SKIP: 0 };
  for (const { outcome } of results) totals[outcome]++;
  return totals;
}
