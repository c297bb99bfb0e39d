// Decides whether one contract is verified. Only its falsifiers can earn that.
import type { Config } from "../model/config.js";
import type { Execution } from "../model/execution.js";
import { noFalsifierAdvice } from "../model/falsifier-advice.js";
import type { ContractMutation, FalsifierResult, SearchResult } from "../model/mutation.js";
import type { CleanCheck } from "./clean-check.js";
import type { ContractSearch } from "./search/contract-search.js";
import { searchResultOf } from "./search/summary.js";
import type { RunnableContract, TriedFalsifiers } from "./verifying/trials.js";

// === CONTRACTS ===
// id: only_falsifiers_earn_the_rung
//   given: a contract with no falsifier, whose checks kill every generated mutant
//   then: it is not verified
//   class: evidence
//
// id: missed_falsifier_blocks_the_rung
//   given: a contract with a falsifier that its checks miss, whatever other falsifiers and mutants they catch
//   then: it is not verified
//   class: evidence
//
// id: blunt_falsifiers_earn_nothing
//   given: a contract whose falsifiers are all caught, and all blunt
//   then: it is not verified
//   class: evidence
// === END CONTRACTS ===

/** One contract on its way through the job. */
export interface ContractWork extends RunnableContract {
  /** Of each of its checks, on the unedited copy. */
  cleanRuns: Execution[];
  search: ContractSearch | undefined;
  /** Absent where the contract has no file of falsifiers. */
  falsifiers?: TriedFalsifiers | undefined;
}

export function contractVerdict(
  work: ContractWork,
  { mutation }: Pick<Config, "mutation">,
): ContractMutation {
  const { contract, cleanRuns, checks, obstacle, search, falsifiers } = work;
  const isDenied = cleanRuns.some(({ outcome }) => outcome.status === "SKIP" && outcome.reason === "denied");
  const found = searchResultOf(search, !isDenied);
  const whyNot =
    obstacle ??
    (falsifiers
      ? (falsifiers.fault ?? whyNotFalsified(falsifiers.results, checks))
      : noFalsifierAdvice(contract.id)) ??
    whyScoreFallsShort(found, mutation.minScore);
  const edited = [
    ...(search?.modules ?? []),
    ...(falsifiers?.results.flatMap(({ changes }) => changes) ?? []),
  ];
  return {
    id: contract.id,
    file: contract.file,
    verified: whyNot === undefined,
    ...(whyNot !== undefined && { whyNot }),
    falsifiers: falsifiers?.results ?? [],
    ...found,
    checks: checks.map(({ check }) => check.id),
    files: [...new Set(edited.map(({ file }) => file))],
  };
}

function whyNotFalsified(results: FalsifierResult[], checks: CleanCheck[]): string | undefined {
  const those = (status: string): string | undefined => {
    const { length } = results.filter((result) => result.status === status);
    if (length === 0) return undefined;
    return results.length === 1 ? "its falsifier" : `${length} of its ${results.length} falsifiers`;
  };
  const [missed, inconclusive] = [those("missed"), those("inconclusive")];
  if (missed) return `its checks miss ${missed}: they pass with the promise broken`;
  if (inconclusive) return `the trial of ${inconclusive} was inconclusive`;
  const catches = results.filter((result) => result.status === "caught");
  const flaky = checks.find(
    ({ isFlaky, check }) => isFlaky && catches.some((each) => each.check === check.id),
  );
  if (flaky) return `${flaky.check.id} gave two different results for the same code; make it deterministic`;
  if (catches.some(({ blunt }) => blunt === undefined)) return undefined;
  return `${results.length === 1 ? "its falsifier is" : "all its falsifiers are"} blunt, and a weak check catches such an edit too; record the smallest edit that breaks only this promise`;
}

function whyScoreFallsShort({ score, complete }: SearchResult, minScore = 0): string | undefined {
  if (minScore === 0 || (score ?? 0) >= minScore) return undefined;
  if (score === undefined)
    return `"mutation.minScore" is ${minScore}, and the search gave it no score, since ${complete ? "no mutant was killed or survived" : "not every mutant was tried under every check"}`;
  return `its checks kill ${score}% of the mutants that they run, and "mutation.minScore" is ${minScore}; assert what the survivors change, or waive those that change nothing`;
}
