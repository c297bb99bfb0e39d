// What keeps one contract from a rung, leaving aside the contracts that it requires.
import type { Config } from "../model/config.js";
import { type Declaration, isUnknown } from "../model/declaration.js";
import { environmentText } from "../model/environment.js";
import { noFalsifierAdvice } from "../model/falsifier-advice.js";
import type { Gap } from "../model/graph.js";
import type { CheckStatus, ContractStatus } from "../model/reports/status.js";

export function testBlockers(contract: Declaration, checks: CheckStatus[], gaps: Gap[]): string[] {
  const unknown = ["given", "then"].filter((field) => isUnknown(contract.fields[field]));
  const blockers = [
    ...gaps.map(gapBlocker),
    ...unknown.map((field) => `its "${field}" is hmmm: say what it promises`),
    ...checks.flatMap((check) => checkBlocker(check) ?? []),
  ];
  const isProven = checks.some(({ state }) => state === "passed");
  return isProven || blockers.length > 0
    ? blockers
    : ["none of its checks has a PASS: a skip proves nothing"];
}

export function mutationBlockers(
  { id, hasFalsifiers }: { id: string; hasFalsifiers: boolean },
  verdict: ContractStatus["mutation"],
  { mutation, waivers }: Config,
): string[] {
  if (!hasFalsifiers) return [noFalsifierAdvice(id)];
  if (!verdict?.falsifiers?.length) return ["its falsifiers have not been tried: run `msdmd mutate`"];
  if (verdict.stale) return [`its mutation verdict is stale, since ${verdict.stale}: run \`msdmd mutate\``];
  if (!verdict.verified) return [verdict.whyNot ?? "its checks did not catch every falsifier"];
  const withdrawn = verdict.waivers.find(({ mutant }) => !Object.hasOwn(waivers.mutants, mutant));
  if (withdrawn) return [`mutant ${withdrawn.mutant} is no longer waived: run \`msdmd mutate\``];
  const { minScore = 0 } = mutation;
  if ((verdict.score ?? 0) >= minScore) return [];
  return verdict.score === undefined
    ? ["mutation.minScore needs every mutant tried: run `msdmd mutate` without --quick"]
    : [`its mutation score of ${verdict.score} is below mutation.minScore, ${minScore}`];
}

export function gapBlocker({ message, file, line, baselined }: Gap): string {
  return `gap${baselined ? " (in the baseline)" : ""} at ${file}:${line}: ${message.replace(/ {2,}/g, " ")}`;
}

function checkBlocker({ id, state, last, environments = [] }: CheckStatus): string | undefined {
  const message = last?.message.split("\n", 1)[0];
  const where =
    last?.environment && environments.length > 1 ? ` in ${environmentText(last.environment)}` : "";
  switch (state) {
    case "failed":
      return `${id} failed${where}: ${message}`;
    case "errored":
      return `${id} ended in an error (${last?.reason})${where}: ${message}`;
    case "skipped":
      return `${id} was skipped${where}, with no waiver: ${message}`;
    case "denied":
      return `${id} was skipped by --deny: ${message}`;
    case "stale":
      return `${id} has a stale ${last?.outcome}: ${last?.stale}`;
    case "not-run": {
      const projects = new Set(environments.flatMap((each) => (each.state === state ? each.name! : [])));
      return `${id} has not been run${projects.size > 0 ? ` in the runner's project ${[...projects].join(" or ")}, which holds its test` : ""}`;
    }
    default:
      return undefined;
  }
}
