// The part of a project that `status --require` judges, where ids, paths or classes name one.
import { relative, resolve } from "node:path";
import { listOf, provenBy } from "../model/declaration.js";
import type { Gap } from "../model/graph.js";
import { didYouMean } from "../model/lists/nearest.js";
import { lowestOf, type Rung, RUNGS } from "../model/rung.js";
import type { ContractStatus, StatusReport } from "../model/reports/status.js";
import { UsageError } from "../model/usage-error.js";
import { declarationsNamed } from "./selection.js";

// === CONTRACTS ===
// id: scope_judges_only_its_contracts
//   given: a required rung, and ids, paths or classes that name some of the contracts
//   then: the lowest rung among those contracts decides, and a scope with no live contract is refused
//   class: evidence
// === END CONTRACTS ===

export interface StatusScope {
  rung: Rung;
  /** Live ones only. */
  contracts: ContractStatus[];
  /** Files under the named paths that could not be read whole, and so may hold more contracts. */
  unread: Gap[];
}

type Declared = Pick<StatusReport, "contracts" | "checks" | "gaps">;

/** Undefined where nothing narrows the project. A contract must match a selector and a class, where both are given. */
export function scopeOf(
  root: string,
  report: Declared,
  { select = [], classes = [] }: { select?: string[] | undefined; classes?: string[] | undefined },
): StatusScope | undefined {
  if (select.length + classes.length === 0) return undefined;
  const named = new Set(select.flatMap((each) => live(contractsNamed(each, root, report), `"${each}"`)));
  const classed = new Set(classes.flatMap((name) => live(ofClass(name, report), `the class "${name}"`)));
  const contracts = live(
    report.contracts.filter(
      (each) => (select.length === 0 || named.has(each)) && (classes.length === 0 || classed.has(each)),
    ),
    `${select.join(" ")} with the class ${classes.join(" or ")}`,
  );
  const paths = select.flatMap((each) =>
    [resolve(each), resolve(root, each)].map((to) => relative(root, to)),
  );
  const unread = report.gaps.filter(
    ({ kind, file }) =>
      (kind === "malformed-block" || kind === "unreadable-file") &&
      paths.some((path) => path === "" || `${file}/`.startsWith(`${path}/`)),
  );
  return {
    rung: unread.length > 0 ? RUNGS[0] : lowestOf(contracts.map(({ rung }) => rung)),
    contracts,
    unread,
  };
}

/** A check's id, or a path that declares only checks, stands for the contracts that those prove. */
function contractsNamed(selector: string, root: string, { contracts, checks }: Declared): ContractStatus[] {
  const named = new Set(declarationsNamed(selector, root, [...contracts, ...checks]));
  const own = contracts.filter((contract) => named.has(contract));
  if (own.length > 0) return own;
  const proven = new Set(checks.filter((check) => named.has(check)).flatMap(provenBy));
  return contracts.filter(({ id }) => proven.has(id));
}

function ofClass(name: string, { contracts }: Declared): ContractStatus[] {
  const classesOf = ({ fields }: ContractStatus): string[] => listOf(fields["class"] || "unclassified");
  const matches = contracts.filter((contract) => classesOf(contract).includes(name));
  if (matches.length > 0) return matches;
  throw new UsageError(
    `no contract has the class "${name}"${didYouMean(name, contracts.flatMap(classesOf))}`,
  );
}

function live(contracts: ContractStatus[], scope: string): ContractStatus[] {
  const kept = contracts.filter(({ deprecated }) => !deprecated);
  if (kept.length === 0)
    throw new UsageError(`${scope} matches no live contract, so there is no rung to require`);
  return kept;
}
