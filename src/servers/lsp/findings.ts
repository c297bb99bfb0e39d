// Lists what an editor should mark: the audit's findings on the text as edited, and what the evidence says of the saved files.
import type { Declaration } from "../../model/declaration.js";
import { environmentText } from "../../model/environment.js";
import type { Finding } from "../../model/graph.js";
import type { CheckStatus, ContractStatus, StatusReport } from "../../model/reports/status.js";
import { auditProject } from "../../session/audit.js";
import type { Project } from "../../session/reading/project.js";
import { faultFinding } from "../fault.js";

export interface Mark extends Finding<string> {
  level: "Error" | "Warning" | "Information" | "Hint";
}

/** Gaps that the baseline records may be thousands, so they are marked only in the files that are open. */
export function auditMarks(project: Project, isOpen: (file: string) => boolean): Mark[] {
  const { contracts, checks, gaps: all } = project.graph;
  const isHidden = all.some(({ kind }) => kind === "malformed-block" || kind === "unreadable-file");
  try {
    const { gaps, violations, warnings } = auditProject(project, {});
    return [
      ...gaps.flatMap((gap): Mark | [] => {
        if (!gap.baselined) return { ...gap, level: "Error" };
        return isOpen(gap.file) ? { ...gap, message: `${gap.message} (in the baseline)`, level: "Hint" } : [];
      }),
      ...violations.map((each): Mark => ({ ...each, level: "Error" })),
      ...warnings.map((each): Mark => ({ ...each, level: "Warning" })),
    ];
  } catch (error) {
    const fault = faultFinding(error);
    // A folder that has not taken up msdmd is no fault, though an editor may start the server in any.
    const isUnadopted = contracts.length + checks.length === 0 && !isHidden;
    return isUnadopted && !project.tree.paths.includes(fault.file) ? [] : [{ ...fault, level: "Error" }];
  }
}

/** A failure follows its check to the line where the unsaved text has it, and stays where that text has it no more. */
export function evidenceMarks(status: StatusReport | undefined, edited: Project | undefined): Mark[] {
  const checkMarks = (status?.checks ?? []).flatMap((check) => {
    const found = checkFinding(check);
    if (!found) return [];
    const isIt = ({ id, file }: Declaration): boolean => id === check.id && file === check.file;
    const { id, file, line } = edited?.graph.checks.find(isIt) ?? check;
    return { id, file, line, ...found };
  });
  return [...checkMarks, ...(status?.contracts ?? []).flatMap(falsifierMarks)];
}

function checkFinding({
  id,
  state,
  last,
  environments = [],
}: CheckStatus): Omit<Mark, "id" | "file" | "line"> | undefined {
  if (!last || last.outcome === "PASS") return undefined;
  const frame = last.frames?.[0];
  const remedy = frame ? `at ${frame.file}:${frame.line}` : `see \`msdmd explain ${id}\``;
  const where = environments.length > 1 && last.environment ? ` in ${environmentText(last.environment)}` : "";
  const said = (what: string): string => `${id} ${what}${where}: ${last.message}`;
  if (state === "failed") return { kind: "failing-check", level: "Error", message: said("failed"), remedy };
  if (state === "errored")
    return {
      kind: "failing-check",
      level: "Error",
      message: said(`ended in an error (${last.reason})`),
      remedy,
    };
  if (state === "skipped")
    return { kind: "skipped-check", level: "Warning", message: said("was skipped, with no waiver"), remedy };
  if (state !== "stale" || last.outcome === "SKIP") return undefined;
  const message = `${id} did not pass when it last ran, but ${last.stale}`;
  return { kind: "stale-result", level: "Information", message, remedy: "run it again" };
}

function falsifierMarks({ id, mutation }: ContractStatus): Mark[] {
  return (mutation?.stale ? [] : (mutation?.falsifiers ?? [])).flatMap((result): Mark | [] => {
    if (result.status === "caught") return [];
    const { file, line, status, why, message: remedy } = result;
    const message = `${id} has a falsifier that was ${status}: ${why}`;
    return { kind: `${status}-falsifier`, level: "Warning", id, file, line, message, remedy };
  });
}
