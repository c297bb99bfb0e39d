// The audit, for a terminal.
import type { AuditReport } from "../model/audit-report.js";
import type { Finding } from "../model/graph.js";
import { asText, count, type Paint, plain } from "./terminal.js";

const MOST_MODULES = 20;

export function auditText(report: AuditReport, paint: Paint): string {
  return asText([...findingLines(report, paint), ...auditSummaryLines(report, paint)]);
}

export function findingLines(
  { gaps, warnings, modulesWithoutContracts: modules }: AuditReport,
  paint: Paint,
): string[] {
  const lines = [
    ...gaps.flatMap((gap) => findingText("GAP", gap, paint)),
    ...warnings.flatMap((each) => findingText("WARN", each, paint)),
  ];
  if (modules.length > 0) {
    lines.push(`${count(modules.length, "module")} without CONTRACTS:`);
    lines.push(...modules.slice(0, MOST_MODULES).map((file) => `     ${plain(file)}`));
    if (modules.length > MOST_MODULES) lines.push(`     and ${modules.length - MOST_MODULES} more`);
  }
  return lines.length > 0 ? [...lines, ""] : [];
}

export function findingText(
  label: "GAP" | "WARN",
  { message, file, line, remedy }: Finding<string>,
  paint: Paint,
): string[] {
  return [
    `${paint(label === "GAP" ? "red" : "yellow", label)}  ${plain(message)}`,
    `     ${plain(`${file}:${line}  ${remedy}`)}`,
  ];
}

export function auditSummaryLines(report: AuditReport, paint: Paint): string[] {
  const { contracts, checks, gaps, warnings, classes, deprecated, excusedTests, modulesWithoutContracts } =
    report;
  const lines: string[] = [];
  const perClass = Object.entries(classes).map(([name, number]) => `${name} ${number}`);
  if (perClass.length > 0) lines.push(plain(`classes: ${perClass.join(", ")}`));
  if (deprecated.length > 0) lines.push(plain(`deprecated: ${deprecated.join(", ")}`));
  if (excusedTests.harness > 0)
    lines.push(`${count(excusedTests.harness, "harness test")}, proving no contract`);
  if (excusedTests.undeclared > 0)
    lines.push(`${count(excusedTests.undeclared, "undeclared test")} in files without CHECKS`);
  if (report.strict && warnings.length + modulesWithoutContracts.length > 0) {
    lines.push(
      paint(
        "red",
        `--strict fails on ${count(warnings.length, "warning")} and ${count(modulesWithoutContracts.length, "module")} without CONTRACTS`,
      ),
    );
  }
  const totals = `${count(contracts.length, "contract")}, ${count(checks.length, "check")}, ${count(gaps.length, "gap")}`;
  return [...lines, report.closed ? `${totals}: ${paint("green", "graph closed")}` : totals];
}
