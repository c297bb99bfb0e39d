// The formats of an audit's or a run's report. Those for CI are loaded only when asked for.
import type { AuditReport } from "../model/reports/audit.js";
import type { GateReport } from "../model/reports/gate.js";
import type { RunReport } from "../model/reports/run.js";
import { auditText, hookText } from "../formats/text/audit.js";
import type { Format, Unfinished } from "../formats/digest.js";
import { jsonText } from "../formats/json.js";
import { runText } from "../formats/text/run.js";
import { asText, indented, painter } from "../formats/terminal.js";

export type Reported = AuditReport | RunReport | GateReport | Unfinished;

export interface TextStyle {
  usesColour: boolean;
  verbose: boolean;
  /** The reader is making a commit, and wants to hear only of what stands in its way. */
  isHook: boolean;
}

const FOR_FILE: TextStyle = { usesColour: false, verbose: true, isHook: false };

const FOR_CI: Record<string, () => Promise<{ format: Format }>> = {
  junit: () => import("../formats/junit.js"),
  tap: () => import("../formats/tap.js"),
  sarif: () => import("../formats/sarif/sarif.js"),
  github: () => import("../formats/github.js"),
  markdown: () => import("../formats/markdown.js"),
};

export const FORMATS = ["text", "json", ...Object.keys(FOR_CI)];

export async function render(
  name: string,
  report: Reported,
  root: string | undefined,
  { usesColour, verbose, isHook }: TextStyle = FOR_FILE,
): Promise<string> {
  if (name === "json")
    return jsonText("error" in report ? { schemaVersion: 1, ok: false, closed: false, ...report } : report);
  if (name === "text") {
    if ("error" in report) return asText(indented(`msdmd: ${report.error}`, ""));
    const paint = painter(usesColour);
    if ("approval" in report)
      return (await import("../formats/text/gate.js")).gateText(report, paint, verbose);
    if ("results" in report) return runText(report, paint, verbose);
    return isHook && !verbose ? hookText(report, paint) : auditText(report, paint, verbose);
  }
  const [{ format }, { digestOf }, { repositoryPrefix }] = await Promise.all([
    FOR_CI[name]!(),
    import("../formats/digest.js"),
    import("../project/git/repository-prefix.js"),
  ]);
  if ("approval" in report)
    return format((await import("../formats/gate-digest.js")).gateDigest(report, repositoryPrefix(root)));
  return format(digestOf(report, "error" in report ? "" : repositoryPrefix(root)));
}
