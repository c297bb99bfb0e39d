// The troubles of a promise or a check, by which the page sorts and filters.
import type { Gap } from "../../../model/graph.js";
import type { CheckState, ContractStatus } from "../../../model/reports/status.js";
import { type Trouble, TROUBLES } from "../page/data.js";

export const TROUBLE_OF_STATE: Partial<Record<CheckState, Trouble>> = {
  failed: "failing",
  errored: "failing",
  skipped: "skipped",
  denied: "skipped",
  stale: "stale",
  "not-run": "not run",
};

/** Worst first. */
export function troublesOf(contract: ContractStatus, gaps: Gap[]): Trouble[] {
  const { witnesses: checks, deprecated, mutation } = contract;
  const found = new Set(checks.map(({ state }) => TROUBLE_OF_STATE[state]));
  if (gaps.length > 0) found.add("gap");
  if (checks.length === 0 && !deprecated) found.add("no check");
  if (hasStaleVerdict(contract)) found.add("stale");
  else if (mutation && mutation.stale === undefined && !deprecated) {
    if (mutation.survivors.length > 0) found.add("survivors");
    for (const falsifier of mutation.falsifiers ?? []) {
      if (falsifier.status !== "caught") found.add(falsifier.status);
      else if (falsifier.blunt !== undefined) found.add("blunt");
    }
  }
  return TROUBLES.filter((trouble) => found.has(trouble));
}

/** Without a falsifier there was no verdict to lose, so an old search is not flagged. */
export function hasStaleVerdict({ mutation, deprecated }: ContractStatus): boolean {
  return !deprecated && mutation?.stale !== undefined && !!mutation.falsifiers?.length;
}

/** Lower is worse. */
export function rankOf(trouble: Trouble | undefined): number {
  return trouble ? TROUBLES.indexOf(trouble) : TROUBLES.length;
}
