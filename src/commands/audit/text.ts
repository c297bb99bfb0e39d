// The audit, for a terminal.
import type { AuditReport, Comparison } from "../../model/audit-report.js";
import type { Finding, Gap } from "../../model/graph.js";
import { asText, count, type Paint, plain } from "../../formats/terminal.js";

const MOST_MODULES = 20;
const LABEL_COLOURS = { GAP: "red", REFUSED: "red", WARN: "yellow", WAIVED: "yellow" } as const;

export function auditText(report: AuditReport, paint: Paint): string {
  return asText([...findingLines(report, paint), ...auditSummaryLines(report, paint)]);
}

export function findingLines(report: AuditReport, paint: Paint): string[] {
  const { gaps, violations, warnings, modulesWithoutContracts: modules } = report;
  const lines = [
    ...gaps.flatMap((gap) => (gap.baselined ? [] : findingText("GAP", gap, paint))),
    ...violations.flatMap((each) => findingText("REFUSED", each, paint)),
    ...changeLines(report, paint),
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
  label: keyof typeof LABEL_COLOURS,
  { message, file, line, remedy }: Finding<string>,
  paint: Paint,
): string[] {
  return [
    `${paint(LABEL_COLOURS[label], label)}  ${plain(message)}`,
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
  if (report.against) lines.push(plain(comparisonLine(report.against, gaps)));
  const recorded = gaps.filter(({ baselined }) => baselined).length;
  const totals = [
    count(contracts.length, "contract"),
    count(checks.length, "check"),
    count(gaps.length, "gap") +
      (recorded > 0 ? ` (${recorded} in the baseline, ${gaps.length - recorded} new)` : ""),
  ].join(", ");
  if (report.violations.length > 0)
    lines.push(paint("red", `${report.violations.length} refused, which fails the audit`));
  return [...lines, report.closed ? `${totals}: ${paint("green", "graph closed")}` : totals];
}

function changeLines({ against, reworded = [] }: AuditReport, paint: Paint): string[] {
  return [
    ...(against?.waived ?? []).flatMap((each) =>
      findingText("WAIVED", { ...each, remedy: each.reason }, paint),
    ),
    ...reworded.flatMap(({ id, file, line, before, after }) => [
      `${paint("yellow", "REWORDED")}  ${plain(`${id}  ${file}:${line}`)}`,
      `     was  ${plain(before)}`,
      `     now  ${plain(after)}`,
    ]),
  ];
}

function comparisonLine({ ref, commit, contracts, hadBaseline }: Comparison, gaps: Gap[]): string {
  const isFirst = !hadBaseline && gaps.some(({ baselined }) => baselined);
  const held = count(contracts, "live contract") + (isFirst ? " and no baseline: this one is the first" : "");
  return `compared with ${ref} at ${commit.slice(0, 10)}, which had ${held}`;
}
