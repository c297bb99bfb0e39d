// The user's job: see candidates for a falsifier. Only a person can say which of them breaks the promise.
import { functionsUnderTest, isCondition } from "../../mutation/search/conditions.js";
import type { MutantFinding } from "../../mutation/search/contract-search.js";
import { inSourceOrder } from "../../mutation/search/mutable-file.js";
import type { Session } from "../../session/session.js";
import { type TrialOptions, tryContracts } from "../mutate/try-contracts.js";
import { contractNamed } from "./falsify.js";
import type { SuggestionReport } from "./report.js";

/** It records nothing, and writes no receipt. */
export async function suggest(
  session: Session,
  id: string,
  options: TrialOptions = {},
): Promise<SuggestionReport> {
  const project = await session.project();
  const { concluded, notes } = await tryContracts(
    { ...project, falsifiers: new Map() },
    [contractNamed(id, project)],
    options,
  );
  const { search, obstacle = search?.obstacle } = concluded[0] ?? { obstacle: "interrupted" };
  const isUnderTest = search && functionsUnderTest(search);
  const rankOf = ({ status, candidate }: MutantFinding): number => {
    const isOpen = status === "survived" || status === "unreached";
    if (!isOpen) return status === "killed" ? 4 : 5;
    return (isCondition(candidate) ? 0 : 2) + (status === "survived" || isUnderTest!(candidate) ? 0 : 1);
  };
  const candidates = (search?.findings ?? [])
    // An edit that erases a result would be blunt.
    .filter(({ status, candidate }) => !candidate.erases && status !== "invalid" && status !== "waived")
    .sort((a, b) => rankOf(a) - rankOf(b) || inSourceOrder(a.candidate, b.candidate))
    .map(({ status, candidate }) => ({ ...candidate.mutant, status }));
  const why =
    candidates.length > 0
      ? []
      : [`there is no candidate: ${obstacle ?? "its checks run no code that can be mutated"}`];
  return { schemaVersion: 1, ok: candidates.length > 0, id, candidates, notes: [...why, ...notes] };
}
