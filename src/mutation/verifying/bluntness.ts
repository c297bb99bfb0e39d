// Decides from its neighbours whether a confirmed catch is blunt.
import type { Outcome } from "../../model/outcome.js";
import type { JobContext } from "../context.js";
import type { TrialAttempt } from "./rounds.js";
import type { Neighbour, TrialResult } from "./trial.js";

// === CONTRACTS ===
// id: running_less_clears_no_falsifier
//   given: a caught falsifier with a neighbouring check that --deny, a skip or a missing capability kept from running
//   then: it counts as blunt
//   class: evidence
// === END CONTRACTS ===

/** With `needsOwnControl`, a neighbour failed the control too, which may be the doing of another trial's comment. */
export function withBluntness(
  { trial, verdict, first, control }: Pick<Required<TrialAttempt>, "trial" | "verdict" | "first" | "control">,
  { config, notes }: Pick<JobContext, "config" | "notes">,
): Omit<TrialResult, "observed"> & { needsOwnControl: boolean } {
  const [broken, unheard, failingAnyway]: [Neighbour[], Neighbour[], Neighbour[]] = [[], [], []];
  for (const neighbour of trial.neighbours) {
    const { check } = neighbour;
    const { outcome } = first.get(check)!;
    const isWaived =
      outcome.status === "SKIP" &&
      outcome.reason === "skipped" &&
      Object.hasOwn(config.waivers.skipped, check.id);
    if (outcome.status === "PASS" || isWaived) continue;
    if (didNotRun(outcome)) unheard.push(neighbour);
    else (control.runs.get(check)!.outcome.status === "PASS" ? broken : failingAnyway).push(neighbour);
  }
  const checksIn = (some: Neighbour[]): string => some.map(({ check }) => check.id).join(", ");
  const also = (some: Neighbour[]): string =>
    `\`also: [${[...new Set(some.flatMap(({ contracts }) => contracts))].join(", ")}]\``;
  const blunt =
    broken.length > 0
      ? `it also fails ${checksIn(broken)}, of an unrelated contract; narrow the edit, or if it rightly breaks that promise too, add ${also(broken)}`
      : unheard.length > 0
        ? `${checksIn(unheard)}, of an unrelated contract, did not run, so nothing shows that the edit spares that promise; try it where that check runs, or add ${also(unheard)}`
        : undefined;
  for (const { check } of failingAnyway)
    notes.add(`${check.id} fails without a falsifier too, so it could not show whether one is blunt`);
  return {
    verdict: verdict.status === "caught" && blunt && !verdict.blunt ? { ...verdict, blunt } : verdict,
    isLasting: unheard.length + failingAnyway.length === 0,
    needsOwnControl: failingAnyway.length > 0,
  };
}

function didNotRun(outcome: Outcome): boolean {
  const reasons = ["requires", "not-run", "unsupported"];
  return outcome.status === "SKIP" || (outcome.status === "ERROR" && reasons.includes(outcome.reason));
}
