// The gate's verdict, for a terminal.
import type { GateItem, GateReport } from "../../model/reports/gate.js";
import { asText, capped, count, indented, type Paint, plain } from "../terminal.js";

const INDENT = "     ";
const MOST_SAID_LINES = 12;

export const VERDICT_WORDS: Record<GateReport["verdict"], string> = {
  passed: "passed",
  approved: "passed with approval",
  "needs-approval": "needs approval",
  failed: "failed",
};

/** Nobody should approve what they were not shown, so that list is never cut short. */
export function gateText(report: GateReport, paint: Paint, verbose: boolean): string {
  const { ok, verdict, approval, failures, listed } = report;
  const list = (label: string, items: GateItem[], showsAll: boolean): string[] =>
    capped(
      items,
      (item) => [`${label}  ${plain(item.message)}`, ...itemLines(item).map((line) => INDENT + line)],
      showsAll,
      "item",
    );
  const items = [
    ...list(paint("yellow", approval?.approved ? "APPROVED" : "APPROVE"), approval?.items ?? [], true),
    ...list(paint("red", "FAIL"), failures, verbose),
    ...list(paint("yellow", "REVIEW"), listed, verbose),
  ];
  const [reason, ...rest] = gateSummaryLines(report);
  return asText([
    `${paint(ok ? "green" : "red", `gate ${VERDICT_WORDS[verdict]}`)}: ${reason}`,
    ...(items.length > 0 ? ["", ...items, ""] : []),
    ...rest,
    ...(verbose || !ok ? report.notes.map(plain) : []),
  ]);
}

/** The first line gives the reason for the verdict. */
export function gateSummaryLines({ base, approval, failures, totals, falsifiers }: GateReport): string[] {
  const { tried, caught, unaffected } = falsifiers;
  const reasons = [
    ...(failures.length > 0 ? [count(failures.length, "failure")] : []),
    ...(approval
      ? [
          `${count(approval.items.length, "item")} ${approval.approved ? "approved" : "for a reviewer to decide"}`,
        ]
      : []),
  ];
  return [
    reasons.join(", and ") || "nothing needs approval",
    `${totals.PASS} passed, ${totals.FAIL} failed, ${count(totals.ERROR, "error")}, ${totals.SKIP} skipped; ` +
      `${caught} of ${count(tried, "falsifier")} caught${unaffected > 0 ? `, ${unaffected} more not affected` : ""}`,
    plain(`compared with ${base.ref} at ${base.commit.slice(0, 10)}`),
    ...(approval && !approval.approved
      ? [
          `a reviewer accepts exactly these items with the label msdmd:${approval.digest}, or --approve ${approval.digest}`,
        ]
      : []),
  ];
}

export function itemLines({ file, line, remedy, promises, edits = [], said = "" }: GateItem): string[] {
  const saidLines = said.trim() === "" ? [] : indented(said, "| ").filter((each) => each !== "|");
  return [
    plain(`${file}:${line}  ${remedy}`),
    ...promises.map(({ id, wording }) => plain(`promise ${id}: ${wording}`)),
    ...edits.flatMap((edit) => [
      plain(`the edit, at ${edit.file}:${edit.line}`),
      ...indented(edit.diff, "  "),
    ]),
    ...saidLines.slice(0, MOST_SAID_LINES),
  ];
}
