// Decides whether the search goes on past the declaring module, as it must for one that only delegates.
import type { ContractSearch, MutantFinding } from "./contract-search.js";
import type { Candidate, MutableFile } from "./mutable-file.js";

/** A change in behaviour that went unnoticed is a verdict too. A facade's own constants are not its behaviour. */
export function hasVerdict({ findings, modules, checks, earnedBy }: ContractSearch): boolean {
  const inFunctions = findings.filter(({ candidate }) => candidate.scope !== "");
  const isOnlyImported = inFunctions.length > 0 && inFunctions.every(({ status }) => status === "unreached");
  const mayBeFacade = !isOnlyImported && modules.some(({ analysis }) => analysis.imports);
  const isBehaviour = ({ erases, scope }: Candidate): boolean => !erases && (scope !== "" || !mayBeFacade);
  const isIgnored = ({ status, candidate }: MutantFinding): boolean =>
    status === "survived" && (isBehaviour(candidate) || candidate.operator === "emptied-body");
  return !!earnedBy || checks.some(({ isFlaky }) => isFlaky) || findings.some(isIgnored);
}

/** The other source files that the checks may run, and that have mutants. */
export async function otherModules({
  contract,
  checks,
  policy: { sources },
}: ContractSearch): Promise<MutableFile[]> {
  const files = [...sources.products].filter(
    (file) => file !== contract.file && checks.some(({ base }) => base.mayRead(file)),
  );
  const modules = await Promise.all(files.map((file) => sources.module(file)));
  return modules.filter(
    (each): each is MutableFile => typeof each !== "string" && each.candidates.length > 0,
  );
}
