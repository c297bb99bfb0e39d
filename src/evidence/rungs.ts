// Computes the rung of each contract, each module and the project, from results and gaps.
import type { Config } from "../model/config.js";
import { type Declaration, isDeprecated, provenBy, requirementsOf } from "../model/declaration.js";
import type { Gap } from "../model/graph.js";
import { groupBy } from "../model/lists/group-by.js";
import { isBelow, lowestOf, type Rung, RUNGS } from "../model/rung.js";
import type { CheckStatus, ContractStatus, ModuleStatus, RungEarned } from "../model/reports/status.js";
import { gapBlocker, mutationBlockers, testBlockers } from "./blockers.js";

// === CONTRACTS ===
// id: gap_earns_no_rung
//   given: passing checks, and a gap that the baseline records
//   then: neither the project nor a contract that the gap touches is test-backed
//   class: evidence
//
// id: requirement_caps_the_rung
//   given: a passing contract that requires, through another, one whose check fails
//   then: it is not test-backed
//   class: evidence
//
// id: mutation_rung_needs_fresh_verdict
//   given: a verified contract whose verdict is stale, or whose check has since failed
//   then: it is not mutation-verified
//   class: evidence
// === END CONTRACTS ===

const MOST_NAMED = 5;

export interface RungFacts {
  contracts: Declaration[];
  checks: CheckStatus[];
  gaps: Gap[];
  config: Config;
  /** By contract id. */
  falsifiers?: ReadonlyMap<string, unknown>;
  mutationOf(contractId: string): ContractStatus["mutation"];
}

export function contractStatuses(facts: RungFacts): ContractStatus[] {
  const { contracts, checks, gaps, config, falsifiers, mutationOf } = facts;
  const claims = groupBy(
    checks.flatMap((check) => provenBy(check).map((id) => ({ id, check }))),
    ({ id }) => id,
  );
  const gapsTouching = gapFinder(gaps);
  const statuses = contracts.map((contract): ContractStatus => {
    const own = claims.get(contract.id)?.map(({ check }) => check) ?? [];
    const deprecated = isDeprecated(contract);
    const mutation = mutationOf(contract.id);
    const hasFalsifiers = falsifiers?.has(contract.id) ?? !!mutation?.falsifiers?.length;
    const untested = deprecated
      ? ["it is deprecated, and needs no check"]
      : testBlockers(contract, own, gapsTouching([contract, ...own]));
    const blockers =
      untested.length > 0 ? untested : mutationBlockers({ id: contract.id, hasFalsifiers }, mutation, config);
    const rung = RUNGS[untested.length > 0 ? 0 : blockers.length > 0 ? 1 : 2];
    return { ...contract, rung, blockers, deprecated, witnesses: own, ...(mutation && { mutation }) };
  });
  return cappedByRequirements(statuses);
}

/** A gap touches a declaration by its id, or by making part of its file unreadable. */
export function gapFinder(gaps: Gap[]): (declarations: Declaration[]) => Gap[] {
  const bySubject = groupBy(gaps, ({ kind, id, file }) => {
    if (kind === "undeclared-check") return undefined;
    return kind === "malformed-block" || kind === "unreadable-file" ? `file ${file}` : `id ${id}`;
  });
  return (declarations) => {
    const subjects = new Set(declarations.flatMap(({ id, file }) => [`id ${id}`, `file ${file}`]));
    return [...subjects].flatMap((subject) => bySubject.get(subject) ?? []);
  };
}

export function moduleStatuses(contracts: ContractStatus[]): ModuleStatus[] {
  return [...groupBy(contracts, ({ file }) => file)].map(([file, own]) => ({
    file,
    ...standingOfAll(own),
    contracts: own.map(({ id }) => id),
  }));
}

export function projectStanding(contracts: ContractStatus[], gaps: Gap[]): RungEarned {
  const standing = standingOfAll(contracts);
  if (gaps.length === 0) return standing;
  const more = gaps.length > MOST_NAMED ? [`${gaps.length - MOST_NAMED} more gaps`] : [];
  const others = standing.rung === RUNGS[0] ? standing.blockers : [];
  return { rung: RUNGS[0], blockers: [...gaps.slice(0, MOST_NAMED).map(gapBlocker), ...more, ...others] };
}

function standingOfAll(contracts: ContractStatus[]): RungEarned {
  const live = contracts.filter(({ deprecated }) => !deprecated);
  const rung = lowestOf(live.map((contract) => contract.rung));
  const next = RUNGS[RUNGS.indexOf(rung) + 1];
  if (live.length === 0) return { rung, blockers: ["it declares no live contract"] };
  if (!next) return { rung, blockers: [] };
  const ids = live.filter((contract) => contract.rung === rung).map(({ id }) => id);
  const named = ids.slice(0, MOST_NAMED).join(", ");
  const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : "";
  return { rung, blockers: [`${named}${more} ${ids.length === 1 ? "is" : "are"} not [${next}]`] };
}

/** Lowers rungs along `requires` until nothing moves, which a cycle cannot prevent: a rung falls twice at most. */
function cappedByRequirements(contracts: ContractStatus[]): ContractStatus[] {
  const rungs = new Map(contracts.map((contract) => [contract, contract.rung]));
  const needs = contracts.flatMap((contract) => requirementsOf(contract).map((id) => ({ id, contract })));
  const dependents = groupBy(needs, ({ id }) => id);
  const pending = [...contracts];
  for (let required; (required = pending.pop());) {
    for (const { contract } of dependents.get(required.id) ?? []) {
      if (!isBelow(rungs.get(required)!, rungs.get(contract)!)) continue;
      rungs.set(contract, rungs.get(required)!);
      pending.push(contract);
    }
  }
  const byId = groupBy(contracts, ({ id }) => id);
  return contracts.map((contract) => {
    const rung: Rung = rungs.get(contract)!;
    const caps = requirementsOf(contract)
      .flatMap((id) => byId.get(id) ?? [])
      .filter((required) => rung !== RUNGS.at(-1) && required !== contract && rungs.get(required) === rung)
      .map(({ id, deprecated }) => `it requires ${id}, which is ${deprecated ? "deprecated" : `[${rung}]`}`);
    return { ...contract, rung, blockers: [...(rung === contract.rung ? contract.blockers : []), ...caps] };
  });
}
