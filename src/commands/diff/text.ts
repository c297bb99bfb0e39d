// Two receipts compared, for a terminal.
import type { DeclaredIds, DiffReport, ResultChange } from "./report.js";
import type { CheckResult } from "../../model/reports/run.js";
import { receiptText } from "../status/text.js";
import { asText, type Paint, plain } from "../../formats/terminal.js";

export function diffText(report: DiffReport, paint: Paint): string {
  const sections: [string, Parameters<Paint>[0], string[][]][] = [
    ["newly failing", "red", report.newlyFailing.map(changeLines)],
    ["still failing", "red", report.stillFailing.map(changeLines)],
    ["fixed", "green", report.fixed.map(changeLines)],
    // After a narrow run nearly every pass is among these, so those are only counted.
    [
      "not run again",
      "dim",
      report.notRun.map((change) => (change.before?.outcome === "PASS" ? [] : changeLines(change))),
    ],
    ["added", "green", declaredLines(report.added)],
    ["removed", "yellow", declaredLines(report.removed)],
    [
      "reworded",
      "yellow",
      report.reworded.map(({ id, file, line, before, after }) => [
        `${id}  ${file}:${line}`,
        `   was  ${before}`,
        `   now  ${after}`,
      ]),
    ],
  ];
  const filled = sections.filter(([, , entries]) => entries.length > 0);
  return asText([
    `from ${receiptText(report.before)}`,
    `to   ${receiptText(report.after)}`,
    "",
    ...filled
      .filter(([, , entries]) => entries.flat().length > 0)
      .flatMap(([title, colour, entries]) => [
        paint(colour, `${title}:`),
        ...entries.flat().map((line) => `  ${plain(line)}`),
        "",
      ]),
    filled.map(([title, , entries]) => `${entries.length} ${title}`).join(", ") || "no differences",
  ]);
}

function changeLines({ id, before, after }: ResultChange): string[] {
  const message = after?.message.split("\n", 1)[0];
  return [`${id}  ${outcomeText(before)} -> ${outcomeText(after)}`, ...(message ? [`   ${message}`] : [])];
}

function outcomeText(result: CheckResult | undefined): string {
  return result ? result.outcome + (result.reason && ` (${result.reason})`) : "no result";
}

function declaredLines({ contracts, checks }: DeclaredIds): string[][] {
  return [...contracts.map((id) => [`contract ${id}`]), ...checks.map((id) => [`check ${id}`])];
}
