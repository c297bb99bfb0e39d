// Turns what each contract found into one list of mutants, and one of the behaviour that nothing protects.
import { groupBy } from "../../model/lists/group-by.js";
import { type ModuleMutation, type MutantResult, strongest } from "../report.js";
import type { ContractSearch } from "./contract-search.js";
import { inSourceOrder } from "./mutable-file.js";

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
        killedBy: [...new Set(about.flatMap(({ kills }) => kills.map(({ searched }) => searched.check.id)))],
        ...(status === "waived" && { waiver: about[0]!.policy.waivers[mutant.id]! }),
      };
    });
}

/** A file is left out where a search stopped early, or is among the `unfinished`: an untried check might notice. */
export function modulesOf(
  searches: ContractSearch[],
  mutants: MutantResult[],
  unfinished: string[],
): ModuleMutation[] {
  const partial = searches
    .filter(({ stoppedEarly }) => stoppedEarly)
    .flatMap(({ modules }) => modules.map(({ file }) => file));
  const open = new Set([...partial, ...unfinished]);
  return [...groupBy(mutants, ({ file }) => (open.has(file) ? undefined : file))].map(([file, own]) => {
    const those = (wanted: string): string[] =>
      own.flatMap(({ id, status }) => (status === wanted ? id : []));
    return { file, unnoticed: those("survived"), unreached: those("unreached") };
  });
}
