// Holds a catch against its control, and names the neighbours that make a falsifier blunt.
import type { FalsifierVerdict } from "../../model/mutation.js";
import type { Observed } from "../../model/outcome.js";
import type { CleanCheck } from "../clean-check.js";
import { attempt, type FalsifierAttempt, type FalsifierTrial } from "./attempt.js";
import type { Controls } from "./controls.js";

export interface SettledFalsifier {
  verdict: FalsifierVerdict;
  observed: Observed[];
  /** Trying it again on the same inputs would give the same, so it may be remembered. */
  isLasting: boolean;
}

export async function settle(
  trial: FalsifierTrial,
  checks: CleanCheck[],
  { verdict, catcher, upset, observed }: FalsifierAttempt,
  controls: Controls,
  wasShared = true,
): Promise<SettledFalsifier> {
  if (verdict.status !== "caught") return { verdict, observed, isLasting: verdict.status === "missed" };
  if (!(await controls.passes(catcher!, trial, wasShared))) {
    const others = checks.filter((each) => each !== catcher);
    const next = await settle(trial, others, await attempt(trial, others), controls, false);
    const message = `${verdict.check} also fails when only a comment is added, so its failure says nothing of behaviour; have a check run the code, and give the same result each time`;
    const refusal: FalsifierVerdict = { status: "inconclusive", cause: "fails-on-any-edit", message };
    return {
      verdict: next.verdict.status === "caught" ? next.verdict : refusal,
      observed: [...observed, ...next.observed],
      isLasting: false,
    };
  }
  const broken: typeof upset = [];
  for (const neighbour of upset) {
    const isSkipped = neighbour.outcome.status === "SKIP";
    if (!isSkipped && (await controls.passes(neighbour, trial, wasShared))) broken.push(neighbour);
    else
      trial.context.notes.add(
        `${neighbour.check.id} ${isSkipped ? "was skipped" : "fails without a falsifier too"}, so it could not show whether a falsifier of ${trial.prepared.falsifier.contract} is blunt`,
      );
  }
  const isLasting = broken.length === upset.length;
  if (broken.length === 0) return { verdict, observed, isLasting };
  const ids = [...new Set(broken.flatMap(({ contracts }) => contracts))].join(", ");
  const blunt = `it also fails ${broken.map(({ check }) => check.id).join(", ")}, of an unrelated contract; narrow the edit, or if it rightly breaks that promise too, add \`also: [${ids}]\``;
  return { verdict: { ...verdict, blunt }, observed, isLasting };
}
