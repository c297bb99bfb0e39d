// Judges what a check made of a mutant, and whether a kill is one that earns the rung by search.
import type { FailedAssertion, MutantStatus } from "../../model/mutation.js";
import type { Outcome } from "../../model/outcome.js";
import { endingOf, type TestCode } from "../failure.js";
import { asksOnlyPresence } from "../presence.js";

/** `erased`: nothing came back. `presence`: the assertion asks no more than that something does. */
export type KillFlaw = "erased" | "presence";

export type MutantVerdict =
  | { status: Exclude<MutantStatus, "killed"> }
  | { status: "killed"; assertion: FailedAssertion; flaw?: KillFlaw };

export async function verdictOf(outcome: Outcome, erases: boolean, code: TestCode): Promise<MutantVerdict> {
  const ending = endingOf(outcome, code);
  if (ending.kind === "passed") return { status: "survived" };
  if (ending.kind !== "asserted") return { status: ending.kind === "timeout" ? "timed-out" : "crashed" };
  const { assertion } = ending;
  if (erases || ending.sawNothing) return { status: "killed", assertion, flaw: "erased" };
  return { status: "killed", assertion, ...((await asksOnlyPresence(ending, code)) && { flaw: "presence" }) };
}
