// Compares two receipts.
import type { DeclaredIds, DiffReport, ResultChange } from "./report.js";
import type { Receipt } from "../../evidence/receipts/receipt.js";
import { type CheckResult, failsRun } from "../../model/reports/run.js";
import { summaryOf } from "../../evidence/receipts/format.js";

export function compareReceipts(earlier: Receipt, later: Receipt): Omit<DiffReport, "reworded"> {
  const [was, now] = [resultsOf(earlier), resultsOf(later)];
  const changes = [...new Set(later.declared.checks)].map((id): ResultChange => {
    const [before, after] = [was.get(id), now.get(id)];
    return { id, ...(before && { before }), ...(after && { after }) };
  });
  const fails = (result: CheckResult | undefined): boolean => !!result && failsRun(result);
  const isVerdict = (result: CheckResult | undefined): boolean => fails(result) || result?.outcome === "PASS";
  return {
    schemaVersion: 1,
    before: summaryOf(earlier),
    after: summaryOf(later),
    newlyFailing: changes.filter(({ before, after }) => fails(after) && !fails(before)),
    fixed: changes.filter(({ before, after }) => fails(before) && after?.outcome === "PASS"),
    stillFailing: changes.filter(({ before, after }) => fails(before) && fails(after)),
    notRun: changes.filter(({ before, after }) => isVerdict(before) && !isVerdict(after)),
    added: onlyIn(later, earlier),
    removed: onlyIn(earlier, later),
  };
}

/** Where two checks share an id, a failure is the one that is kept. */
function resultsOf({ results }: Receipt): Map<string, CheckResult> {
  const failuresLast = results.toSorted((a, b) => Number(failsRun(a)) - Number(failsRun(b)));
  return new Map(failuresLast.map(({ inputs: _inputs, voided: _voided, ...result }) => [result.id, result]));
}

function onlyIn({ declared: these }: Receipt, { declared: those }: Receipt): DeclaredIds {
  const without = (ids: string[], others: string[]): string[] => {
    const excluded = new Set(others);
    return [...new Set(ids)].filter((id) => !excluded.has(id));
  };
  return {
    contracts: without(
      these.contracts.map(({ id }) => id),
      those.contracts.map(({ id }) => id),
    ),
    checks: without(these.checks, those.checks),
  };
}
