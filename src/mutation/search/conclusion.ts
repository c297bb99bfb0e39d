// Sums up one contract's search: the counts, the kill that meets the rule, and if there is none, why.
import type { ContractMutation, Mutant, OpenCondition } from "../../model/mutation.js";
import { countStatuses } from "../report.js";
import { functionsUnderTest, isCondition } from "./conditions.js";
import { type ContractSearch, MOST_QUICK_TRIALS } from "./contract-search.js";
import { inSourceOrder } from "./mutable-file.js";

export type SearchResult = Omit<ContractMutation, "id" | "file" | "verified" | "checks"> & {
  conditions: OpenCondition[];
};

/** `whyNot` is about the search's own rule. Without a search, every count is zero. */
export function searchResultOf(search: ContractSearch | undefined): SearchResult {
  const findings = search?.findings.toSorted((a, b) => inSourceOrder(a.candidate, b.candidate)) ?? [];
  const counts = countStatuses(findings.map(({ status }) => status));
  if (!search) return { complete: false, ...counts, files: [], survivors: [], conditions: [], waivers: [] };
  const mutantsThat = (wanted: string): Mutant[] =>
    findings.flatMap(({ status, candidate }) => (status === wanted ? candidate.mutant : []));
  const flaky = search.checks.find(({ isFlaky }) => isFlaky);
  const earnedBy = flaky ? undefined : search.earnedBy;
  const complete = search.untried.length === 0 && !search.stoppedEarly && !search.obstacle;
  const judged = counts.killed + counts.survived;
  const whyNot = flaky
    ? `${flaky.check.id} gave two different results for the same code, so its failures show nothing; make it deterministic`
    : (search.obstacle ?? whyNotEarned(search));
  return {
    ...(earnedBy ? { earnedBy } : { whyNot }),
    complete,
    ...(complete && judged > 0 && { score: Math.floor((counts.killed * 1000) / judged) / 10 }),
    ...counts,
    files: search.modules.map(({ file }) => file),
    survivors: mutantsThat("survived"),
    conditions: openConditions(search),
    waivers: mutantsThat("waived").map(({ id }) => ({ mutant: id, reason: search.policy.waivers[id]! })),
  };
}

function openConditions(search: ContractSearch): OpenCondition[] {
  const isUnderTest = functionsUnderTest(search);
  return [
    ...search.findings,
    ...search.untried.map((candidate) => ({ candidate, status: "untried" as const })),
  ]
    .filter(({ candidate }) => isCondition(candidate) && isUnderTest(candidate))
    .sort((a, b) => inSourceOrder(a.candidate, b.candidate))
    .flatMap(({ candidate, status }) =>
      status === "survived" || status === "unreached" || status === "untried"
        ? { ...candidate.mutant, status }
        : [],
    );
}

function whyNotEarned(search: ContractSearch): string {
  const { findings, untried } = search;
  const kills = findings.flatMap((finding) => finding.kills.map(({ verdict }) => verdict));
  const { survived, crashed, timedOut, waived } = countStatuses(findings.map(({ status }) => status));
  const presence = kills.find(({ flaw }) => flaw === "presence");
  const limit =
    untried.length > 0
      ? ` (--quick stopped at its limit of ${MOST_QUICK_TRIALS} trials; without it, ${untried.length} more mutants are tried)`
      : "";
  const remedy = remedyFor(search) + limit;
  if (presence) {
    const { file, line, source } = presence.assertion;
    return `its checks ask only that some result came back (${file}:${line}: ${source}); assert the value that the contract promises${limit}`;
  }
  if (kills.some(({ flaw }) => !flaw)) return "a kill did not repeat in a fresh process; run mutate again";
  if (kills.length > 0)
    return survived + untried.length > 0
      ? `its checks notice only mutants after which nothing comes back; ${remedy}`
      : `its checks notice mutants after which nothing comes back, and run no code in which msdmd can plant another kind; ${remedyFor(search, "record a falsifier with `msdmd falsify`")}`;
  if (crashed + timedOut > 0)
    return `no assertion in its checks notices any mutant, and a crash or timeout earns nothing; ${remedy}`;
  if (survived > 0) return `its checks pass with every mutant that they run; ${remedy}`;
  return waived > 0
    ? "every mutant that its checks run is waived"
    : "its checks run no code that can be mutated; call the code that keeps the promise";
}

/** No assertion can notice code that does not run, so a branch that no input takes comes first. */
function remedyFor(
  search: ContractSearch,
  otherwise = "assert the value that the contract promises",
): string {
  const isUnderTest = functionsUnderTest(search);
  const [first] = search.findings
    .filter(({ candidate, status }) => status === "unreached" && isUnderTest(candidate))
    .map(({ candidate }) => candidate)
    .sort(inSourceOrder);
  if (!first) return otherwise;
  return `no input of theirs reaches ${first.mutant.file}:${first.mutant.line}, so see first that one meets the contract's "given"`;
}
