// The rungs, for a terminal.
import { environmentText } from "../../model/environment.js";
import { groupBy } from "../../model/lists/group-by.js";
import { isBelow, type Rung } from "../../model/rung.js";
import type {
  CheckStatus,
  Claim,
  ContractStatus,
  ModuleStatus,
  ReceiptSummary,
  RungEarned,
  StatusReport,
  UnusableReceipt,
} from "../../model/reports/status.js";
import { asText, capped, count, type Paint, plain } from "../../formats/terminal.js";
import { falsifierLines } from "../mutate/evidence-text.js";

const COLOURS = {
  "implemented-prototype": "yellow",
  "test-backed": "green",
  "mutation-verified": "green",
} as const;

export function statusText(report: StatusReport, paint: Paint, verbose = false): string {
  const contracts = groupBy(report.contracts, ({ file }) => file);
  const moduleLines = ({ file, rung }: ModuleStatus): string[] => [
    `${plain(file)}  ${rungText(rung, paint)}`,
    ...capped(contracts.get(file)!, (contract) => contractLines(contract, paint), verbose, "contract"),
    "",
  ];
  const modules = capped(report.modules, moduleLines, verbose, "module");
  const versions = versionsText(
    report.checks.flatMap(({ last }) => (last && !last.stale ? [last.versions] : [])),
  );
  const latest = report.receipts.at(-1);
  return asText([
    ...modules,
    ...report.unusableReceipts.flatMap((each) => unusableLines(each, paint)),
    ...report.claims.filter(({ ok }) => !ok).flatMap((claim) => claimLines(claim, paint)),
    latest
      ? `${count(report.receipts.length, "receipt")}; the latest is ${receiptText(latest)}`
      : "no receipt can be counted: `msdmd run` writes one",
    ...(versions ? [plain(`recorded with ${versions}`)] : []),
    ...environmentLines(report.checks),
    `checks: ${tallyText(report.totals.checks)}`,
    `contracts: ${tallyText(report.totals.contracts)}`,
    ...(report.claims.length > 0 ? [claimsSummary(report.claims)] : []),
    ...rungLines("project", report, "", paint),
    ...requirementLines(report, paint),
  ]);
}

function contractLines(contract: ContractStatus, paint: Paint): string[] {
  const { id, deprecated, mutation, witnesses } = contract;
  if (deprecated) return [`  ${plain(id)}  ${paint("dim", "deprecated")}`];
  const missed = mutation?.stale
    ? []
    : (mutation?.falsifiers ?? []).filter((each) => each.status !== "caught" || each.blunt);
  return [
    ...rungLines(id, contract, "  ", paint),
    ...missed.flatMap((each) => falsifierLines(each, paint)).map((line) => `  ${line}`),
    ...witnesses.flatMap(partialPassLines).map((line) => `       ${paint("yellow", plain(line))}`),
  ];
}

/** What a check that counts as passed has left out. */
function partialPassLines({ id, state, note, environments = [] }: CheckStatus): string[] {
  if (state !== "passed") return [];
  const waived = environments.filter((each) => each.state === "waived").map(environmentText);
  return [
    ...(note ? [`${id} passed with ${note.split("\n", 1)[0]}`] : []),
    ...(waived.length > 0 ? [`${id} was skipped, with a waiver, in ${waived.join(" and in ")}`] : []),
  ];
}

function environmentLines(checks: CheckStatus[]): string[] {
  const all = checks.flatMap(({ environments = [] }) => environments);
  return [...groupBy(all, environmentText)]
    .map(([name, results]) => {
      const counts = [...groupBy(results, ({ state }) => state)].map(
        ([state, own]) => `${own.length} ${state}`,
      );
      return plain(`in ${name}: ${counts.join(", ")}`);
    })
    .sort();
}

/** Each program once, with every version of it that was used. */
export function versionsText(all: Record<string, string>[]): string {
  return [...new Set(all.flatMap((each) => Object.entries(each).map((pair) => pair.join(" "))))].join(", ");
}

export function rungLines(
  name: string,
  { rung, blockers }: RungEarned,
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
