// Which mutants change a decision, and which lie in the functions that a contract's checks run.
import type { ContractSearch } from "./contract-search.js";
import type { Candidate } from "./mutable-file.js";

/** Forcing a whole condition comes first, since that is how a guard goes missing. */
const DECISIONS = ["condition", "boolean", "comparison", "boundary"];

export function isCondition({ operator }: Pick<Candidate, "operator">): boolean {
  return DECISIONS.includes(operator);
}

export function wholeConditionsFirst(a: Candidate, b: Candidate): number {
  return DECISIONS.indexOf(a.operator) - DECISIONS.indexOf(b.operator);
}

export function functionsUnderTest({ findings, untried }: ContractSearch): (candidate: Candidate) => boolean {
  const nameOf = ({ module, scope }: Candidate): string => `${module.file}\n${scope}`;
  const reached = findings.flatMap(({ status, candidate }) => (status === "unreached" ? [] : candidate));
  const names = new Set([...reached, ...untried].map(nameOf));
  return (candidate) => candidate.scope !== "" && names.has(nameOf(candidate));
}
