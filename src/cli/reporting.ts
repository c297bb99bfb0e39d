// Prints the result of an audit or a run in the format that was asked for.
import type { AuditReport } from "../model/audit-report.js";
import type { RunReport } from "../model/run-report.js";
import { auditText } from "../report/audit-text.js";
import { runText } from "../report/run-text.js";
import { painter } from "../report/terminal.js";
import type { Arguments, Flag } from "./command.js";
import { print, printJson, usesColour } from "./output.js";

export const REPORT_FLAGS: Record<string, Flag> = {};

/** Does the job, reports it, and resolves to the exit code. */
export async function withReports(
  args: Arguments,
  job: () => Promise<AuditReport | RunReport>,
): Promise<number> {
  const report = await job();
  if (args.format === "json") printJson(report);
  else if ("results" in report) print(runText(report, painter(usesColour())));
  else print(auditText(report, painter(usesColour())));
  return report.ok ? 0 : 1;
}
