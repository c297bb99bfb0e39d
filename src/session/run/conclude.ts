// Turns what the executor found into a receipt and a report, however the checks were run.
import type { Recording } from "../../evidence/recording.js";
import { resultOf } from "../../evidence/results.js";
import { redacted, redactorFor } from "../../evidence/secrets.js";
import type { Executor } from "../../executor/executor.js";
import type { AuditReport } from "../../model/reports/audit.js";
import type { Isolation } from "../../model/config.js";
import type { Execution } from "../../model/execution.js";
import { failsRun, type RunReport, totalsOf } from "../../model/reports/run.js";
import type { Project } from "../reading/project.js";
import { encodingNotes } from "./encoding-notes.js";
import { unseenTests } from "./unseen-tests.js";

// === CONTRACTS ===
// id: void_run_is_not_green
//   given: a run in which an input of a passing check is edited under way
//   then: the run exits 1, and names the file
//   class: evidence
// === END CONTRACTS ===

const MOST_NAMED = 5;

export interface RunStart {
  project: Project;
  audited: AuditReport;
  recording: Recording;
  isolation: Isolation;
  startedAt: number;
}

export interface RunEnd {
  executions: Execution[];
  /** Absent where there was nothing to run. */
  executor: Executor | undefined;
  interrupted: boolean;
  /** False where something besides the results keeps the run from being green. A note says what. */
  isSound: boolean;
  notes: string[];
}

export function conclude(
  start: RunStart,
  { executions, executor, interrupted, isSound, notes }: RunEnd,
): RunReport {
  const { project, audited, recording, isolation, startedAt } = start;
  const results = executions.map((execution) => resultOf(execution, project));
  const recorded = recording.finish({ executions, versions: executor?.versions() ?? {}, interrupted });
  const strays = executor?.takeStrays() ?? [];
  const unseen = unseenTests(executor?.collectedTests() ?? [], project);
  // A project that holds only declared things to account wants no word about its other tests.
  const unseenNames =
    project.config.undeclared === "none"
      ? []
      : unseen.map(({ file, line, name }) => `${file}${line ? `:${line}` : ""} ${name}`);
  return {
    ...audited,
    ok: audited.ok && isSound && !interrupted && recorded.voided.size === 0 && !results.some(failsRun),
    results,
    totals: totalsOf(results),
    isolation,
    durationMs: Math.round(performance.now() - startedAt),
    interrupted,
    notes: redacted(
      [
        ...notes,
        ...listed("ended the processes that checks had left running outside their process group", strays),
        ...listed(
          'the runner collected tests that the audit cannot see (declare their suite or class; a folder such as build/ must be named under "include")',
          unseenNames,
        ),
        ...encodingNotes(results, project),
        ...recorded.notes,
      ],
      redactorFor(project.tree),
    ),
    ...(recorded.receipt && { receipt: recorded.receipt }),
    ...(unseen.length > 0 && { unseenTests: unseen }),
  };
}

export function wasExecuted({ outcome, attempts }: Execution): boolean {
  return attempts > 0 && outcome.status !== "SKIP";
}

function listed(what: string, names: string[]): string[] {
  const more = names.length > MOST_NAMED ? `; and ${names.length - MOST_NAMED} more` : "";
  return names.length === 0 ? [] : [`${what}: ${names.slice(0, MOST_NAMED).join("; ")}${more}`];
}
