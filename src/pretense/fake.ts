// A model as an in-memory implementation of its system.
import {
  AmbiguousTransitionError,
  ModelError,
  mistakeIn,
  NoMatchingTransitionError,
  refuseUnknownKeys,
} from "./errors.js";
import { realise } from "./model/expectation.js";
import type { Fresh } from "./model/fresh.js";
import { Model, type ModelDefinition } from "./model/model.js";
import { passed, type TransitionRule } from "./model/rule.js";
import { originals } from "./overlap/scheduled.js";
import { copy, copyEach, handles, isThenable } from "./values/data.js";
import { showCall } from "./values/show.js";

const states = new WeakMap<object, object>();
/** Counted per state, so that fakes which share one never make the same id twice. */
const freshCounts = new WeakMap<object, number>();

/** Fakes that are given the same `state` collaborate: what one does, the others see. */
export function fake<System, State, Collaborators>(
  model: Model<System, State, Collaborators>,
  options: { state?: NoInfer<State> } = {},
): System {
  refuseUnknownKeys("fake", options, ["state"]);
  const definition = Model.definitionOf(model);
  const state = (options.state as object | undefined) ?? definition.createState();
  const double = methodsOf(definition, state, (rule, args, result) => {
    rule.update(state, args, copy(result));
    checkInvariants(definition, state, () => showCall(rule.operation!, args));
  });
  states.set(double, state);
  return double as System;
}

/** Answers each call as the model says. What then becomes of the state is up to `advance`. */
export function methodsOf(
  definition: ModelDefinition,
  state: object,
  advance: (rule: TransitionRule, args: readonly unknown[], result: unknown) => void,
): object {
  const methods: Record<string, unknown> = {};
  for (const { operation } of definition.rules) {
    if (operation === undefined) continue;
    const rules = definition.rules.filter((rule) => rule.operation === operation);
    const call = (...given: unknown[]): unknown => {
      const rule = dispatch(rules, state, passed(given));
      const args = copyEach(passed(given));
      const expected = rule.expectation(state, args);
      const value = expected.kind === "returns" ? expected.value : undefined;
      const result = rule.guarded("returns", () => realise(value, (marker) => makeFresh(marker, state)));
      advance(rule, args, result);
      if (expected.kind === "raises") throw rule.errorFor(expected.error);
      return result;
    };
    const isAsync = definition.async === true || definition.async.includes(operation);
    methods[operation] = isAsync ? async (...args: unknown[]) => call(...args) : call;
  }
  return methods;
}

/** The live state behind a fake, to look at, to seed, or to share. The model gives it its type. */
export function stateOf<System, State, Collaborators>(
  _model: Model<System, State, Collaborators>,
  double: NoInfer<System>,
): State {
  const state = states.get(originals.get(double as object) ?? (double as object));
  if (!state) throw new ModelError("stateOf needs a model and an object that fake() made from it");
  return state as State;
}

function dispatch(
  rules: readonly TransitionRule[],
  state: object,
  given: readonly unknown[],
): TransitionRule {
  const refusals = rules.map((rule) => rule.refusal(state, given));
  const accepting = rules.filter((_, at) => !refusals[at]);
  if (accepting.length === 1) return accepting[0]!;
  const call = showCall(rules[0]!.operation!, given);
  if (accepting.length > 1)
    throw new AmbiguousTransitionError(
      call,
      accepting.map(({ name }) => name),
    );
  throw new NoMatchingTransitionError(
    call,
    rules.map(({ name }, at) => ({ transition: name, reason: refusals[at]!() })),
  );
}

function makeFresh(marker: Fresh<unknown>, state: object): unknown {
  const count = (freshCounts.get(state) ?? 0) + 1;
  freshCounts.set(state, count);
  const value = marker.make(count);
  if (typeof value === "object" && value !== null) handles.add(value);
  return value;
}

/** Only those that look at the state alone: a fake has no real system to show the others. */
function checkInvariants({ invariants }: ModelDefinition, state: object, call: () => string): void {
  for (const { name, holds } of invariants.filter((invariant) => invariant.holds.length === 1)) {
    let verdict: unknown;
    try {
      verdict = holds(state);
    } catch (error) {
      throw mistakeIn(`after ${call()}, invariant "${name}"`, error);
    }
    if (verdict === false)
      throw new ModelError(`${call()} left the fake's state breaking invariant "${name}"`);
    // A call to a fake may be synchronous, so it cannot wait for a verdict.
    if (isThenable(verdict)) verdict.then(undefined, () => {});
  }
}
