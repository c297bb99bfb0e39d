// Sums up what the search found: for one contract, for each mutant, and for each module.
import { groupBy } from "../../model/lists/group-by.js";
import type { Mutant, SearchResult } from "../../model/mutation.js";
import { countStatuses, type LeftOut, type ModuleMutation, type MutantResult, strongest } from "../report.js";
import type { ContractSearch } from "./contract-search.js";
import { inSourceOrder } from "./mutable-file.js";

/** Without a search, every count is zero. `hasEveryCheck` is false where `--deny` kept one of them from running. */
export function searchResultOf(search: ContractSearch | undefined, hasEveryCheck: boolean): SearchResult {
  const findings = search?.findings.toSorted((a, b) => inSourceOrder(a.candidate, b.candidate)) ?? [];
  const counts = countStatuses(findings.map(({ status }) => status));
  const mutantsThat = (wanted: string): Mutant[] =>
    findings.flatMap(({ status, candidate }) => (status === wanted ? candidate.mutant : []));
  const complete = !!search && hasEveryCheck && !search.obstacle && search.leftOut.length === 0;
  const judged = counts.killed + counts.survived;
  return {
    complete,
    ...(complete && judged > 0 && { score: Math.floor((counts.killed * 1000) / judged) / 10 }),
    ...counts,
    survivors: mutantsThat("survived"),
    waivers: mutantsThat("waived").map(({ id }) => ({ mutant: id, reason: search!.policy.waivers[id]! })),
  };
}

export function mutantsOf(searches: ContractSearch[]): MutantResult[] {
  const findings = searches.flatMap(({ contract, findings, policy }) =>
    findings.map((each) => ({ ...each, contract, policy })),
  );
  return [...groupBy(findings, ({ candidate }) => candidate).entries()]
    .sort(([a], [b]) => inSourceOrder(a, b))
    .map(([{ mutant }, about]): MutantResult => {
      const status = strongest(about.map((each) => each.status));
      return {
        ...mutant,
        status,
        contracts: Object.fromEntries(about.map((each) => [each.contract.id, each.status])),
        killedBy: [...new Set(about.flatMap(({ killedBy }) => killedBy ?? []))],
        ...(status === "waived" && { waiver: about[0]!.policy.waivers[mutant.id]! }),
      };
    });
}

/** A file is not listed where mutants were left out, or if it is `unfinished`: an untried check might notice. */
export function modulesOf(
  searches: ContractSearch[],
  mutants: MutantResult[],
  unfinished: string[],
): ModuleMutation[] {
  const partial = searches.flatMap(({ leftOut }) => leftOut.map(({ module }) => module.file));
  const open = new Set([...partial, ...unfinished]);
  return [...groupBy(mutants, ({ file }) => (open.has(file) ? undefined : file))].map(([file, own]) => {
    const those = (wanted: string): string[] =>
      own.flatMap(({ id, status }) => (status === wanted ? id : []));
    return { file, unnoticed: those("survived"), unreached: those("unreached") };
  });
}

export function leftOutOf(searches: ContractSearch[]): LeftOut {
  const partial = searches.filter(({ leftOut }) => leftOut.length > 0);
  const held = new Set(partial.flatMap(({ checks }) => checks.filter((each) => each.forbiddenSurfaces[0])));
  return {
    mutants: new Set(partial.flatMap(({ leftOut }) => leftOut)).size,
    checks: [...held].map(({ check }) => check.id),
    surfaces: [...new Set([...held].flatMap(({ forbiddenSurfaces }) => forbiddenSurfaces))],
  };
}

export function searchNotes(searches: ContractSearch[]): string[] {
  const { mutants, checks, surfaces } = leftOutOf(searches);
  const flags = surfaces.map((surface) => `--allow ${surface}`).join(" ");
  const leftOut = `${mutants} generated ${mutants === 1 ? "mutant was" : "mutants were"} left out, since broken code under ${checks.join(", ")} could harm what lies outside the scratch copy; where that is safe, give ${flags}`;
  return [
    ...searches.flatMap(({ contract, obstacle }) =>
      obstacle ? `no mutant was tried for ${contract.id}: ${obstacle}` : [],
    ),
    ...(mutants > 0 ? [leftOut] : []),
  ];
}
