// An audit or a run as one flat list of items, worst first: what every format for CI is written from.
import type { AuditReport } from "../model/reports/audit.js";
import type { Declaration, Span } from "../model/declaration.js";
import type { Finding } from "../model/graph.js";
import { type CheckResult, failsRun, type RunReport } from "../model/reports/run.js";
import { auditSummaryLines } from "./text/audit.js";
import { detailLines } from "./text/run.js";
import { type ChangeSummary, changeSummaryOf } from "./change-summary.js";
import { count, indented, painter, plain } from "./terminal.js";

/** A job that ended with no report: exit 2, or a kill. */
export interface Unfinished {
  error: string;
}

/** All its text is harmless already (see `plain`), but for `place.file`, which must stay exact. */
export interface Digest {
  title: string;
  ok: boolean;
  /** What follows the title, where that is more than "passed" or "failed". */
  outcome?: string;
  /** False where the job stopped before it had looked at everything. */
  complete: boolean;
  summary: string[];
  /** With `--against`. */
  change?: ChangeSummary | undefined;
  /** Holds an item that fails exactly when `ok` is false. */
  items: Item[];
}

export interface Item {
  label: keyof typeof SEVERITY;
  /** `excused`: would fail but for a waiver, the baseline or the user's own choice. `remark`: is no test at all. */
  verdict: "fails" | "passes" | "excused" | "remark";
  /** The gap's kind, or `check-` and the result's reason. */
  rule: string;
  /** Unique in its group, and the same from one commit to the next. */
  name: string;
  headline: string;
  /** What went wrong, in full. */
  message: string[];
  /** The message, and all else that a reader needs in order to act. */
  details: string[];
  /** Relative to the repository, which may lie above the project's root. */
  place?: Span;
  /** The file that declares it, which `place` may not be. */
  group: string;
  durationMs?: number;
}

export type Format = (digest: Digest) => string;

const SEVERITY = {
  INCOMPLETE: 0,
  APPROVE: 1,
  BLOCKED: 2,
  FAIL: 3,
  ERROR: 4,
  SKIP: 5,
  REFUSED: 6,
  GAP: 7,
  WARN: 8,
  REVIEW: 9,
  UNPINNED: 9,
  REWORDED: 10,
  WAIVED: 11,
  BASELINED: 12,
  PASS: 13,
};

/** `prefix` leads from the repository to the project's root, and is empty or ends in a slash. */
export function digestOf(report: AuditReport | RunReport | Unfinished, prefix: string): Digest {
  if ("error" in report) {
    const items = [wholeJob("INCOMPLETE", "msdmd", "msdmd could not do the job", indented(report.error, ""))];
    return { title: "msdmd", ok: false, complete: false, summary: [], items };
  }
  const run = "results" in report ? report : undefined;
  const title = run ? "msdmd run" : "msdmd audit";
  const summary = [...auditSummaryLines(report, painter(false)), ...(run ? runSummaryLines(run) : [])];
  const contracts = new Map(report.contracts.map((contract) => [contract.id, contract]));
  const items = [...(run?.results ?? []).map((each) => resultItem(each, contracts)), ...findingItems(report)];
  for (const item of items) {
    item.group = plain(prefix + item.group);
    item.place &&= { file: prefix + item.place.file, line: item.place.line };
  }
  const has = (verdict: Item["verdict"]): boolean => items.some((item) => item.verdict === verdict);
  if (run?.interrupted) items.push(wholeJob("INCOMPLETE", title, `${title} was interrupted`, summary));
  else if (!report.ok && !has("fails")) items.push(wholeJob("INCOMPLETE", title, `${title} failed`, summary));
  // Jenkins fails a report with no test in it, and TAP's readers take one for a skip.
  else if (!has("fails") && !has("passes")) items.push(wholeJob("PASS", title, `${title} passed`, summary));
  const rank = ({ verdict, label }: Item): number => SEVERITY[label] + (verdict === "fails" ? 0 : 100);
  const sorted = withUniqueNames(items).sort((a, b) => rank(a) - rank(b));
  return {
    title,
    ok: !has("fails"),
    complete: !run?.interrupted,
    summary,
    change: changeSummaryOf(report),
    items: sorted,
  };
}

/** At most `most` characters. The middle goes, since a trace ends with the step that failed. */
export function abridged(lines: string[], most: number): string {
  const text = lines.join("\n");
  if (text.length <= most) return text;
  const half = Math.max(0, Math.floor((most - 60) / 2));
  const gap = `\n… ${text.length - 2 * half} characters left out …\n… `;
  return (text.slice(0, half) + gap + text.slice(text.length - half)).replace(/\p{Cs}/gu, "");
}

function runSummaryLines({ totals, notes }: RunReport): string[] {
  const { PASS, FAIL, ERROR, SKIP } = totals;
  return [...notes.map(plain), `${PASS} passed, ${FAIL} failed, ${count(ERROR, "error")}, ${SKIP} skipped`];
}

function resultItem(result: CheckResult, contracts: Map<string, Declaration>): Item {
  const { id, outcome, reason, message, frames, durationMs } = result;
  const { file, line } = frames?.[0] ?? result;
  return {
    label: outcome,
    verdict: failsRun(result) ? "fails" : outcome === "PASS" ? "passes" : "excused",
    rule: `check-${reason || "passed"}`,
    name: plain(id),
    headline: plain(reason ? `${id} (${reason})` : id),
    message: indented(message, ""),
    details: detailLines(result, contracts).map((each) => each.replace(/^ {5}/, "")),
    place: { file, line },
    group: result.file,
    durationMs,
  };
}

function findingItems(report: AuditReport): Item[] {
  const { gaps, violations, warnings, strict, reworded = [], against, modulesWithoutContracts } = report;
  const bareModules = (strict ? modulesWithoutContracts : []).map((file) => ({
    kind: "module-without-contracts",
    id: file,
    file,
    line: 1,
    message: `${file} declares no CONTRACTS`,
    remedy: 'declare what it promises, or list it under "exclude" in msdmd.json',
  }));
  return [
    ...gaps.map((gap) =>
      gap.baselined ? findingItem("BASELINED", "excused", gap) : findingItem("GAP", "fails", gap),
    ),
    ...violations.map((each) => findingItem("REFUSED", "fails", each)),
    ...[...warnings, ...bareModules].map((each) => findingItem("WARN", strict ? "fails" : "remark", each)),
    ...(against?.waived ?? []).map((each) =>
      findingItem("WAIVED", "excused", { ...each, remedy: `waived: ${each.reason}` }),
    ),
    ...(report.reminder ? [findingItem("WARN", "remark", report.reminder)] : []),
    ...(against?.listed ?? []).map((each) => findingItem("REVIEW", "remark", each)),
    ...reworded.map(({ before, after, ...contract }) => ({
      ...findingItem("REWORDED", "remark", {
        ...contract,
        kind: "reworded",
        message: `${contract.id} is worded differently`,
        remedy: "",
      }),
      details: [plain(`was  ${before}`), plain(`now  ${after}`)],
    })),
  ];
}

export function findingItem(label: Item["label"], verdict: Item["verdict"], finding: Finding<string>): Item {
  const { kind, id, detail, message, remedy, file, line } = finding;
  return {
    label,
    verdict,
    rule: kind,
    name: plain(`${kind}: ${id}${detail === undefined ? "" : ` (${detail})`}`),
    headline: plain(message),
    message: [plain(message)],
    details: [plain(`${file}:${line}  ${remedy}`)],
    place: { file, line },
    group: file,
  };
}

export function wholeJob(
  label: "INCOMPLETE" | "PASS",
  name: string,
  headline: string,
  message: string[],
): Item {
  const verdict = label === "PASS" ? "passes" : "fails";
  return { label, verdict, rule: "incomplete", name, headline, message, details: message, group: "msdmd" };
}

/** GitLab drops the second of two tests with one name, and GitHub the second of two alerts with one fingerprint. */
export function withUniqueNames(items: Item[]): Item[] {
  const uses = new Map<string, number>();
  return items.map((item) => {
    let { name } = item;
    for (let used; (used = uses.get(`${item.group}\n${name}`)); name = `${name} (${used + 1})`)
      uses.set(`${item.group}\n${name}`, used + 1);
    uses.set(`${item.group}\n${name}`, 1);
    return { ...item, name };
  });
}
