// The user's job: see candidates for a falsifier. Only a person can say which of them breaks the promise.
import type { ContractSearch } from "../../mutation/search/contract-search.js";
import { type Candidate, inSourceOrder } from "../../mutation/search/mutable-file.js";
import { likeliestFirst } from "../../mutation/search/order.js";
import type { Session } from "../../session/session.js";
import { type TrialOptions, tryContracts } from "../../session/trials/try-contracts.js";
import { contractNamed } from "./falsify.js";
import type { SuggestionReport } from "./report.js";

const MOST_TRIED = 12;
/** Of two edits that are about as likely, the one that no check notices is the more useful to know of. */
const CAUGHT_WEIGHT = 0.7;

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
    { ...options, mostTried: MOST_TRIED },
  );
  const { search, obstacle } = concluded[0] ?? { obstacle: "interrupted" };
  const candidates = search ? candidatesOf(search) : [];
  const why =
    candidates.length > 0 || search?.obstacle
      ? []
      : [`there is no candidate: ${obstacle ?? "its checks run no code that can be mutated"}`];
  return { schemaVersion: 1, ok: candidates.length > 0, id, candidates, notes: [...why, ...notes] };
}

/** Those in code that the checks run come first, and among them those that share most words with the promise. */
function candidatesOf({
  contract,
  checks,
  findings,
  leftOut,
  unlikely,
  policy,
}: ContractSearch): SuggestionReport["candidates"] {
  const statuses = new Map<Candidate, SuggestionReport["candidates"][number]["status"]>([
    ...findings.map(({ candidate, status }) => [candidate, status] as const),
    ...[...leftOut, ...unlikely].map((candidate) => [candidate, "untried"] as const),
  ]);
  const functionOf = ({ module, scope }: Candidate): string => `${module.file}\n${scope}`;
  const entered = new Set(
    [...statuses].flatMap(([each, status]) => (status === "unreached" ? [] : functionOf(each))),
  );
  const rankOf = (candidate: Candidate): number => {
    const status = statuses.get(candidate)!;
    if (status === "crashed" || status === "timed-out") return 3;
    if (status !== "unreached") return 0;
    return entered.has(functionOf(candidate)) ? 1 : 2;
  };
  // An edit that erases a result would be blunt.
  const usable = [...statuses].flatMap(([each, status]) =>
    each.erases || status === "invalid" || status === "waived" ? [] : each,
  );
  const own = checks.map(({ check }) => check);
  const weightOf = (candidate: Candidate): number =>
    statuses.get(candidate) === "killed" ? CAUGHT_WEIGHT : 1;
  return likeliestFirst(
    usable.sort(inSourceOrder),
    contract,
    own,
    (file) => policy.sources.text(file),
    weightOf,
  )
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((candidate) => ({ ...candidate.mutant, status: statuses.get(candidate)! }));
}
