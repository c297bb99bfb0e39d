// The rungs, for a terminal.
import { groupBy } from "../../model/group-by.js";
import { isBelow, type Rung } from "../../model/rung.js";
import type {
  Claim,
  ReceiptSummary,
  Standing,
  StatusReport,
  UnusableReceipt,
} from "../../model/status-report.js";
import { asText, count, type Paint, plain } from "../../formats/terminal.js";

const COLOURS = {
  "implemented-prototype": "yellow",
  "test-backed": "green",
  "mutation-verified": "green",
} as const;

export function statusText(report: StatusReport, paint: Paint): string {
  const contracts = groupBy(report.contracts, ({ file }) => file);
  const modules = report.modules.flatMap((module) => [
    `${plain(module.file)}  ${rungText(module.rung, paint)}`,
    ...contracts
      .get(module.file)!
      .flatMap((contract) =>
        contract.deprecated
          ? `  ${plain(contract.id)}  ${paint("dim", "deprecated")}`
          : standingLines(contract.id, contract, "  ", paint),
      ),
    "",
  ]);
  const latest = report.receipts.at(-1);
  return asText([
    ...modules,
    ...report.unusableReceipts.flatMap((each) => unusableLines(each, paint)),
    ...report.claims.filter(({ ok }) => !ok).flatMap((claim) => claimLines(claim, paint)),
    latest
      ? `${count(report.receipts.length, "receipt")}; the latest is ${receiptText(latest)}`
      : "no receipt can be counted: `msdmd run` writes one",
    `checks: ${tallyText(report.totals.checks)}`,
    `contracts: ${tallyText(report.totals.contracts)}`,
    ...(report.claims.length > 0 ? [claimsSummary(report.claims)] : []),
    ...standingLines("project", report, "", paint),
    ...requirementLines(report, paint),
  ]);
}

export function standingLines(
  name: string,
  { rung, blockers }: Standing,
  indent: string,
  paint: Paint,
): string[] {
  return [
    `${indent}${plain(name)}  ${rungText(rung, paint)}`,
    ...blockers.map((blocker) => `${indent}     ${plain(blocker)}`),
  ];
}

export function unusableLines({ file, problem, message }: UnusableReceipt, paint: Paint): string[] {
  const remedy = problem === "newer-format" ? "upgrade msdmd, or run" : "run";
  return [
    `${paint("red", "UNUSABLE")}  ${plain(`${file} (${problem}): ${message}`)}`,
    `     passes from before it do not count: ${remedy} \`msdmd run --changed\``,
  ];
}

export function receiptText({ id, kind, commit, shard, interrupted }: ReceiptSummary): string {
  const traits = [
    kind,
    shard && `shard ${shard}`,
    commit && `at ${commit.slice(0, 10)}`,
    interrupted && "interrupted",
  ];
  return plain(`${id} (${traits.filter(Boolean).join(", ")})`);
}

function rungText(rung: Rung, paint: Paint): string {
  return paint(COLOURS[rung], `[${rung}]`);
}

function claimLines({ file, line, claimed, subject, earned }: Claim, paint: Paint): string[] {
  return [
    `${paint("red", "CLAIM")}  ${plain(`[${claimed}] is claimed for ${subject}, which has earned [${earned}]`)}`,
    `     ${plain(`${file}:${line}`)}  earn that rung, or lower the claim`,
  ];
}

function claimsSummary(claims: Claim[]): string {
  return `claims: ${claims.length} found, ${claims.filter(({ ok }) => !ok).length} above the evidence`;
}

function requirementLines({ rung, required }: StatusReport, paint: Paint): string[] {
  return required && isBelow(rung, required)
    ? [paint("red", `[${required}] is required, and not earned`)]
    : [];
}

function tallyText(counts: Record<string, number>): string {
  const parts = Object.entries(counts).flatMap(([name, number]) => (number > 0 ? `${number} ${name}` : []));
  return parts.join(", ") || "none";
}
