// Prints the result of an audit, a run or the gate in the format that was asked for, and writes its report files.
import type { AuditReport } from "../model/reports/audit.js";
import type { GateReport } from "../model/reports/gate.js";
import type { RunReport } from "../model/reports/run.js";
import type { Arguments, Flag } from "./command.js";
import { FORMATS, type Reported, render } from "../output/render.js";
import { print, printNote, usesColour } from "../output/print.js";

// === CONTRACTS ===
// id: no_report_greener_than_its_job
//   given: an audit or run that fails, for whatever reason
//   then: the reader of every format sees a failure
//   class: evidence
//
// id: stale_report_never_survives
//   given: report files from a passing job, and a next job that exits 2 or is killed
//   then: each file holds a failing report
//   class: evidence
//
// id: users_text_stays_text
//   given: ids, paths, promises and messages that hold a format's own syntax or control characters
//   then: every format's reader gets them as text, and the verdict stands
//   class: safety
// === END CONTRACTS ===

export const VERBOSE_FLAG: Record<string, Flag> = {
  verbose: { type: "boolean", help: "list everything, however long the list" },
};

export const REPORT_FLAGS: Record<string, Flag> = {
  ...VERBOSE_FLAG,
  format: { type: "string", value: "FORMAT", choices: FORMATS, help: `for stdout: ${FORMATS.join(", ")}` },
  report: { type: "list", value: "FORMAT=PATH", help: "also write a report to a file; may be repeated" },
};

/** Does the job, reports it, and resolves to the exit code. */
export async function withReports(
  args: Arguments,
  job: () => Promise<AuditReport | RunReport | GateReport>,
  { isHook = false } = {},
): Promise<number> {
  const requests = args.list("report");
  const files = requests.length > 0 ? await import("../output/report-files.js") : undefined;
  let report: AuditReport | RunReport | GateReport;
  try {
    await files?.claimReportFiles(requests);
    report = await job();
  } catch (error) {
    const unfinished = { error: error instanceof Error ? error.message : String(error) };
    await files?.writeReportFiles(requests, unfinished, args.root).catch(() => {});
    await show(args, unfinished);
    throw error;
  }
  await show(args, report, isHook);
  await files?.writeReportFiles(requests, report, args.root);
  return report.ok ? 0 : 1;
}

async function show(args: Arguments, report: Reported, isHook = false): Promise<void> {
  const { format, root } = args;
  const style = { usesColour: usesColour(), verbose: args.boolean("verbose"), isHook };
  // On exit 2 these two leave stdout empty, and the message on stderr says it all.
  const isSilent = "error" in report && (format === "text" || format === "json");
  if (!isSilent) print(await render(format, report, root, style));
  // The runner reads commands on both streams.
  if (process.env["GITHUB_ACTIONS"] === "true" && format !== "github")
    (format === "text" && !isSilent ? print : printNote)(await render("github", report, root));
}
