// Turns a status report into what the page's script shows.
import { type Declaration, listOf, requirementsOf } from "../../../model/declaration.js";
import type { Gap } from "../../../model/graph.js";
import { RUNGS } from "../../../model/rung.js";
import type { ContractStatus, StatusReport } from "../../../model/reports/status.js";
import type { PageContract, PageData } from "../page/data.js";
import { spanText } from "../text.js";
import { pageChecks } from "./checks.js";
import { pageMutation } from "./mutation.js";
import { hasStaleVerdict, rankOf, TROUBLE_OF_STATE, troublesOf } from "./troubles.js";

export type GapFinder = (declarations: Declaration[]) => Gap[];

export function pageData(report: StatusReport, gapsTouching: GapFinder): PageData {
  const checks = report.checks.toSorted(
    (a, b) => rankOf(TROUBLE_OF_STATE[a.state]) - rankOf(TROUBLE_OF_STATE[b.state]),
  );
  const gaps = report.gaps.toSorted((a, b) => Number(a.baselined ?? false) - Number(b.baselined ?? false));
  const checkIndexes = new Map(checks.map((check, index) => [spanText(check), index]));
  const gapIndexes = new Map(gaps.map((gap, index) => [gap, index]));
  const uses = new Map<string, number>();
  const contracts = report.contracts.map((contract): PageContract => {
    const use = uses.set(contract.id, (uses.get(contract.id) ?? 0) + 1).get(contract.id)!;
    const own = gapsTouching([contract, ...contract.witnesses]);
    return {
      ...described(contract),
      key: use === 1 ? contract.id : `${contract.id} (${use})`,
      troubles: troublesOf(contract, own),
      checks: contract.witnesses.map((check) => checkIndexes.get(spanText(check))!).sort((a, b) => a - b),
      gaps: own.map((gap) => gapIndexes.get(gap)!),
    };
  });
  const order = [...RUNGS, "deprecated"];
  return {
    contracts: contracts.sort(
      (a, b) =>
        rankOf(a.troubles[0]) - rankOf(b.troubles[0]) || order.indexOf(a.rung) - order.indexOf(b.rung),
    ),
    checks: pageChecks(checks),
    gaps: gaps.map((gap) => ({
      message: gap.message,
      span: spanText(gap),
      remedy: gap.remedy,
      baselined: gap.baselined === true,
    })),
    modulesWithoutContracts: report.modulesWithoutContracts,
  };
}

function described(contract: ContractStatus): Omit<PageContract, "key" | "troubles" | "checks" | "gaps"> {
  const { id, file, line, fields, deprecated, rung, blockers, mutation } = contract;
  const isShown = mutation?.stale === undefined || hasStaleVerdict(contract);
  return {
    id,
    file,
    line,
    rung: deprecated ? "deprecated" : rung,
    fields,
    classes: [...new Set(listOf(fields["class"] || "unclassified"))],
    requires: requirementsOf(contract),
    blockers,
    mutation: mutation && isShown ? pageMutation(mutation, rung === "mutation-verified") : undefined,
  };
}
