// A run, for a terminal.
import type { Declaration } from "../../model/declaration.js";
import { type CheckResult, failsRun, type RunReport } from "../../model/reports/run.js";
import { auditSummaryLines, findingLines } from "./audit.js";
import { asText, capped, count, indented, type Paint, plain } from "../terminal.js";

const INDENT = "     ";
const MOST_OUTPUT_LINES = 30;
const LONGEST_OUTPUT_LINE = 400;
const COLOURS = { PASS: "green", FAIL: "red", ERROR: "red", SKIP: "yellow" } as const;

export function runText(report: RunReport, paint: Paint, verbose = false): string {
  const contracts = new Map(report.contracts.map((contract) => [contract.id, contract]));
  const resultLines = (result: CheckResult): string[] => [
    headline(result, paint),
    ...detailLines(result, contracts),
  ];
  const isPlainPass = ({ outcome, message }: CheckResult): boolean => outcome === "PASS" && message === "";
  const lines = [
    ...capped(report.results.filter(isPlainPass), resultLines, verbose),
    ...capped(
      report.results.filter((each) => !isPlainPass(each) && !failsRun(each)),
      resultLines,
      verbose,
    ),
    ...capped(
      report.notRun ?? [],
      ({ id, reason }) => [
        `${paint("yellow", "NOT RUN")}  ${plain(id)}  ${paint("dim", plain(`(${reason})`))}`,
      ],
      verbose,
    ),
    // Failures come last, next to the summary, where a reader looks first.
    ...capped(report.results.filter(failsRun), (result) => ["", ...resultLines(result)], verbose),
  ];
  const { PASS, FAIL, ERROR, SKIP } = report.totals;
  const totals = `${PASS} passed, ${FAIL} failed, ${count(ERROR, "error")}, ${SKIP} skipped in ${seconds(report.durationMs)}`;
  return asText([
    ...findingLines(report, paint, verbose),
    ...lines,
    ...(lines.length > 0 ? [""] : []),
    ...auditSummaryLines(report, paint, verbose),
    ...report.notes.map(plain),
    paint(report.ok ? "green" : "red", totals),
  ]);
}

function headline({ outcome, id, reason, durationMs }: CheckResult, paint: Paint): string {
  return `${paint(COLOURS[outcome], outcome)}  ${plain(id)}  ${paint("dim", reason ? `(${reason})` : seconds(durationMs))}`;
}

/** What a reader needs in order to act on a result, as indented plain lines. */
export function detailLines(result: CheckResult, contracts: Map<string, Declaration>): string[] {
  if (result.outcome === "PASS" && result.message === "") return [];
  const lines = indented(result.message, INDENT);
  if (result.waiver !== undefined) lines.push(...labelled("waived", result.waiver));
  if (!failsRun(result)) return lines;
  if (result.expected !== undefined) lines.push(...labelled("expected", result.expected));
  if (result.actual !== undefined) lines.push(...labelled("actual", result.actual));
  for (const frame of result.frames ?? []) {
    lines.push(INDENT + plain(`at ${frame.file}:${frame.line}${frame.source ? `  ${frame.source}` : ""}`));
  }
  lines.push(INDENT + plain(`declared at ${result.file}:${result.line}`));
  for (const { id, file, line, fields } of result.proves.flatMap((each) => contracts.get(each) ?? [])) {
    lines.push(INDENT + plain(`contract ${id} (${file}:${line})`));
    lines.push(...labelled("  given", fields["given"] ?? ""), ...labelled("  then", fields["then"] ?? ""));
  }
  if (result.pendingCleanup)
    lines.push(...labelled("cleanup", `${result.pendingCleanup} (killed before it could do this)`));
  return [...lines, ...outputLines(result.output ?? "")];
}

function labelled(label: string, text: string): string[] {
  const margin = INDENT + " ".repeat(10);
  const [first = "", ...rest] = indented(text, margin);
  return [INDENT + `${label}:`.padEnd(10) + first.slice(margin.length), ...rest];
}

function outputLines(output: string): string[] {
  if (output.trim() === "") return [];
  const all = output.trimEnd().split("\n");
  const shown = all.slice(-MOST_OUTPUT_LINES).map((line) => line.slice(0, LONGEST_OUTPUT_LINE));
  const heading =
    all.length > shown.length ? `output (last ${shown.length} lines; --format json has more):` : "output:";
  return [INDENT + heading, ...indented(shown.join("\n"), `${INDENT}| `)];
}

function seconds(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
