// The audit, for a terminal.
import { asText, capped, count, type Paint, plain } from "../terminal.js";
import type { AuditReport, Comparison } from "../../model/reports/audit.js";
import type { Finding, Gap } from "../../model/graph.js";

const MOST_MODULES = 20;
const MOST_NAMES = 10;
const LABEL_COLOURS = {
  GAP: "red",
  REFUSED: "red",
  LEFT: "red",
  WARN: "yellow",
  WAIVED: "yellow",
  REVIEW: "yellow",
} as const;

export function auditText(report: AuditReport, paint: Paint, verbose: boolean): string {
  return asText([...findingLines(report, paint, verbose), ...auditSummaryLines(report, paint, verbose)]);
}

/** Only what stands in the commit's way or concerns it, so a clean commit gets one line. */
export function hookText(report: AuditReport, paint: Paint): string {
  if (report.strict && !report.ok) return auditText(report, paint, false);
  const lines = findingLines({ ...report, warnings: [], modulesWithoutContracts: [] }, paint);
  const unlisted = report.warnings.length;
  const hint = unlisted > 0 ? `; --verbose lists ${count(unlisted, "warning")}` : "";
  return asText([...lines, ...verdictLines(report, paint).slice(0, -1), totalsLine(report, paint) + hint]);
}

export function findingLines(report: AuditReport, paint: Paint, verbose = false): string[] {
  const list = (label: keyof typeof LABEL_COLOURS, findings: Finding<string>[], noun: string): string[] =>
    capped(findings, (each) => findingText(label, each, paint), verbose, noun);
  const { gaps, violations, warnings, reminder, against, reworded = [] } = report;
  const fresh = gaps.filter(({ baselined }) => !baselined);
  const waived = (against?.waived ?? []).map((each) => ({ ...each, remedy: each.reason }));
  const lines = [
    ...list("GAP", fresh, "gap"),
    ...list("REFUSED", violations, "refusal"),
    ...list("WAIVED", waived, "waived change"),
    ...list("REVIEW", against?.listed ?? [], "change"),
    ...capped(
      reworded,
      ({ id, file, line, before, after }) => [
        `${paint("yellow", "REWORDED")}  ${plain(`${id}  ${file}:${line}`)}`,
        `     was  ${plain(before)}`,
        `     now  ${plain(after)}`,
      ],
      verbose,
      "reworded promise",
    ),
    ...list("WARN", [...(reminder ? [reminder] : []), ...warnings], "warning"),
    ...moduleLines(report, verbose),
  ];
  return lines.length > 0 ? [...lines, ""] : [];
}

export function findingText(
  label: keyof typeof LABEL_COLOURS,
  { message, file, line, remedy }: Finding<string>,
  paint: Paint,
): string[] {
  return [
    `${paint(LABEL_COLOURS[label], label)}  ${plain(message)}`,
    `     ${plain(`${file}:${line}  ${remedy}`)}`,
  ];
}

export function auditSummaryLines(report: AuditReport, paint: Paint, verbose = false): string[] {
  const { classes, deprecated, excusedTests, undeclared } = report;
  const names = (all: string[]): string =>
    verbose || all.length <= MOST_NAMES
      ? all.join(", ")
      : `${all.slice(0, MOST_NAMES).join(", ")} and ${all.length - MOST_NAMES} more`;
  const lines: string[] = [];
  const perClass = Object.entries(classes).map(([name, number]) => `${name} ${number}`);
  if (perClass.length > 0) lines.push(plain(`classes: ${names(perClass)}`));
  if (deprecated.length > 0) lines.push(plain(`deprecated: ${names(deprecated)}`));
  if (excusedTests.harness > 0)
    lines.push(`${count(excusedTests.harness, "harness test")}, proving no contract`);
  if (excusedTests.undeclared > 0 && (undeclared !== "none" || verbose)) {
    const where = undeclared === "none" ? ", not held to account" : " in files without CHECKS";
    lines.push(count(excusedTests.undeclared, "undeclared test") + where);
  }
  return [...lines, ...verdictLines(report, paint)];
}

/** A project that holds only declared things to account does not want to hear of the rest. */
function moduleLines(
  { modulesWithoutContracts: modules, undeclared, strict }: AuditReport,
  verbose: boolean,
): string[] {
  if (modules.length === 0 || (undeclared === "none" && !strict && !verbose)) return [];
  const shown = verbose ? modules : modules.slice(0, MOST_MODULES);
  return [
    `${count(modules.length, "module")} without CONTRACTS:`,
    ...shown.map((file) => `     ${plain(file)}`),
    ...(modules.length > shown.length ? [`     and ${modules.length - shown.length} more`] : []),
  ];
}

function verdictLines(report: AuditReport, paint: Paint): string[] {
  const { strict, warnings, modulesWithoutContracts: modules, against, violations, gaps } = report;
  const strictly = `--strict fails on ${count(warnings.length, "warning")} and ${count(modules.length, "module")} without CONTRACTS`;
  return [
    ...(strict && warnings.length + modules.length > 0 ? [paint("red", strictly)] : []),
    ...(against ? [plain(comparisonLine(against, gaps))] : []),
    ...(violations.length > 0 ? [paint("red", `${violations.length} refused, which fails the audit`)] : []),
    totalsLine(report, paint),
  ];
}

function totalsLine({ contracts, checks, gaps, closed }: AuditReport, paint: Paint): string {
  const recorded = gaps.filter(({ baselined }) => baselined).length;
  const totals = [
    count(contracts.length, "contract"),
    count(checks.length, "check"),
    count(gaps.length, "gap") +
      (recorded > 0 ? ` (${recorded} in the baseline, ${gaps.length - recorded} new)` : ""),
  ].join(", ");
  return closed ? `${totals}: ${paint("green", "graph closed")}` : totals;
}

function comparisonLine({ ref, commit, contracts, hadBaseline }: Comparison, gaps: Gap[]): string {
  const isFirst = !hadBaseline && gaps.some(({ baselined }) => baselined);
  const held = count(contracts, "live contract") + (isFirst ? " and no baseline: this one is the first" : "");
  return `compared with ${ref} at ${commit.slice(0, 10)}, which had ${held}`;
}
