// The user's job: write a contract and its check in one step, and see the check run.
import type { CheckResult } from "../../model/reports/run.js";
import { changeProject } from "../../session/editing/change.js";
import { filesAfter } from "../../session/editing/files.js";
import type { RunOptions } from "../../session/run/options.js";
import type { Session } from "../../session/session.js";
import { type DeclarePlan, type DeclareRequest, planDeclare } from "./plan.js";

export interface DeclareReport extends Omit<DeclarePlan, "edits"> {
  schemaVersion: 1;
  /** The check passed, and no test was left as a new gap. The files are written either way. */
  ok: boolean;
  /** Those that were written, from the root. */
  files: string[];
  /** The check's. Empty where the run was interrupted. */
  results: CheckResult[];
  notes: string[];
}

export async function declare(
  session: Session,
  request: DeclareRequest,
  running: Pick<RunOptions, "signal" | "onEvent"> = {},
): Promise<DeclareReport> {
  const { edits, ...plan } = await changeProject(session, async (project, { save }) => {
    const planned = await planDeclare(project, request);
    save(filesAfter(project.tree, planned.edits));
    return planned;
  });
  const files = edits.map(({ file }) => file);
  const { results, notes } = await session.run({ ...running, select: [plan.check.id] });
  const passed = results.length > 0 && results.every(({ outcome }) => outcome === "PASS");
  return { schemaVersion: 1, ok: passed && plan.unrecorded.length === 0, ...plan, files, results, notes };
}
