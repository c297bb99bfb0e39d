// Asks the model about one call that has been made, as if it took effect in a given state.
import { isAsyncFunction } from "../faults/intercept.js";
import type { MadeUp } from "../model/expectation.js";
import type { ModelDefinition } from "../model/model.js";
import { passed, type TransitionRule } from "../model/rule.js";
import { meets, wrongOutcome, type FreshValues, type SequenceFailure } from "../sequence/judge.js";
import { consult } from "../sequence/objections.js";
import type { PerformedStep } from "../sequence/sequence.js";
import { copy, copyEach } from "../values/data.js";

/** A call, by its position in the sequence, under the transition that accepts it at its place in an order. */
export interface Placement {
  at: number;
  rule: TransitionRule;
  madeUp: MadeUp[];
  /** Present where no transition accepts the call. `rule` is then the one that it was drawn for. */
  guess?: { takesEffect: boolean };
}

/** In another order, a withdrawal may be an overdraft: any transition of the same method can answer for a call. */
export function acceptingRules(
  { rules }: ModelDefinition,
  step: PerformedStep,
  state: object,
): TransitionRule[] {
  const { operation } = step.rule;
  const candidates =
    operation === undefined ? [step.rule] : rules.filter((rule) => rule.operation === operation);
  return candidates.filter((rule) => !rule.refusal(state, passed(step.args)));
}

/** `rules` accept the call, and there is at least one. The state is left as it is. */
export function place(
  rules: readonly TransitionRule[],
  { args, outcome }: PerformedStep,
  at: number,
  state: object,
): Placement | SequenceFailure {
  let failure: SequenceFailure | undefined;
  for (const rule of rules) {
    const madeUp: MadeUp[] = [];
    if (rule.operation === undefined) return { at, rule, madeUp };
    const expected = rule.expectation(state, passed(args));
    if (meets(rule, expected, outcome!, madeUp)) return { at, rule, madeUp };
    failure ??= wrongOutcome(rule, expected, outcome!);
  }
  return failure!;
}

export function takeEffect(
  { at, rule, madeUp, guess }: Placement,
  step: PerformedStep,
  state: object,
  fresh: FreshValues,
): SequenceFailure | undefined {
  if (guess?.takesEffect === false) return undefined;
  const repeated = fresh.admit(rule, madeUp, at);
  if (!repeated) rule.update(state, copyEach(passed(step.args)), copy(resultOf(step)));
  return repeated;
}

/** An `ensures` that does not ask for the system can be held against any order, long after the call. */
export function brokenWithoutSystem(
  { rule, guess }: Placement,
  step: PerformedStep,
  state: object,
): SequenceFailure | undefined {
  const { ensures } = rule;
  if (guess || !ensures || !judgesAlone(rule)) return undefined;
  const check = (): unknown => ensures(state, copyEach(passed(step.args)), resultOf(step));
  const objection = consult(() => rule.where("ensures"), check);
  if (!(objection instanceof Promise)) return objection && { kind: "ensures", rule, ...objection };
  // The state will have moved on by the time it answers.
  objection.catch(() => {});
  return undefined;
}

export function judgesAlone({ ensures }: TransitionRule): boolean {
  return ensures !== undefined && ensures.length >= 1 && ensures.length <= 3 && !isAsyncFunction(ensures);
}

export function resultOf({ outcome }: PerformedStep): unknown {
  return outcome?.kind === "returned" ? outcome.value : undefined;
}
