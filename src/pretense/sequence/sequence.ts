// One fresh system and one fresh state, driven step by step. It waits only when something is a promise.
import type { Domain } from "../domains/domain.js";
import { AmbiguousTransitionError, ModelError, mistakeIn } from "../errors.js";
import type { MadeUp } from "../model/expectation.js";
import { Fresh } from "../model/fresh.js";
import type { Invariant, ModelDefinition } from "../model/model.js";
import { passed, type Expectation, type TransitionRule } from "../model/rule.js";
import type { Patience } from "../overlap/patience.js";
import type { LaneCall, Scheduler } from "../overlap/scheduler.js";
import type { Timing } from "../overlap/timing.js";
import { copy, copyEach, handles, isThenable } from "../values/data.js";
import type { Censor } from "../values/secrets.js";
import { showCall } from "../values/show.js";
import type { HarnessHook } from "./hook.js";
import {
  FreshValues,
  isPlainly,
  meets,
  wrongOutcome,
  type SequenceFailure,
  type CallOutcome,
} from "./judge.js";
import type { FuzzSettings } from "../fuzz/options.js";
import { type Context, tearDown, type AnyWiredSystem, type SequenceContext } from "./system.js";
import { consult, watched, type Objection } from "./objections.js";

/** Everything that stays the same from one sequence to the next. */
export interface FuzzTarget {
  name: string;
  definition: ModelDefinition;
  createSystem(context: SequenceContext<object>): unknown;
  settings: FuzzSettings;
  censor: Censor;
  hook: HarnessHook | undefined;
  /** False for a stand-in, which `ensures` cannot be asked about. */
  isReal: boolean;
  patience: Patience;
  /** Takes a standstill for a deadlock without the whole wait. What is found so has to be confirmed. */
  isHasty?: boolean;
}

/** A transition with its arguments, one per binder, and the domains that they came from. */
export interface PerformedStep {
  rule: TransitionRule;
  args: readonly unknown[];
  domains: readonly Domain<unknown>[];
  timing?: Timing | undefined;
  // The rest is filled in as the step runs.
  madeUp: readonly MadeUp[];
  expected: Expectation | undefined;
  outcome: CallOutcome | undefined;
}

export type NowOrLater<T> = T | Promise<T>;

/** Performs and judges the steps of a sequence whose calls may overlap. */
export interface Overlaps {
  readonly scheduler: Scheduler;
  /** The model cannot judge what happened, so the sequence ends with no verdict. */
  readonly isInconclusive: boolean;
  /** Some call never settled. */
  readonly isStuck: boolean;
  /** Whether a call ever started while another was running. */
  readonly overlapped: boolean;
  readonly isOver: boolean;
  readonly hasLanes: boolean;
  /** `chance` gives the turns that the steps do not bring. Each step is left with the turns that it got. */
  perform(round: readonly PerformedStep[], chance?: LaneCall["due"]): Promise<void>;
}

export class Sequence {
  /** Once calls have overlapped, that of the order which explains them so far. */
  state: object;
  readonly seed: number;
  readonly context: Context;
  readonly steps: PerformedStep[] = [];
  failure: SequenceFailure | undefined;
  /** Present where calls may overlap. Steps are then performed through it. */
  history: Overlaps | undefined;
  readonly #target: FuzzTarget;
  readonly #wired: AnyWiredSystem;
  readonly #fresh = new FreshValues();
  #watched: [system: unknown, collaborators: unknown] | undefined;

  constructor(target: FuzzTarget, state: object, context: Context, wired: AnyWiredSystem) {
    this.#target = target;
    this.state = state;
    this.seed = context.seed;
    this.context = context;
    this.#wired = wired;
  }

  get system(): object {
    return this.#wired.system;
  }

  async start(): Promise<void> {
    await this.#checkInvariants(0);
    const { failure } = this;
    if (failure?.kind !== "invariant") return;
    const seesSystem = this.#target.definition.invariants.some(
      ({ name, holds }) => name === failure.name && holds.length > 1,
    );
    if (!seesSystem) throw new ModelError(`the initial state already breaks invariant "${failure.name}"`);
  }

  perform(step: PerformedStep): NowOrLater<void> {
    const { rule, args } = step;
    this.steps.push(step);
    this.#target.hook?.step(this.#target.censor.redact(describeStep(step)));
    const given = passed(args);
    if (rule.operation === undefined) return this.#advance(step, undefined);
    step.expected = rule.expectation(this.state, given);
    const method = this.#wired.system[rule.operation];
    if (typeof method !== "function") throw new ModelError(`the system has no method "${rule.operation}"`);
    let value: unknown;
    try {
      value = Reflect.apply(method, this.#wired.system, copyEach(given));
    } catch (error) {
      return this.#judge(step, { kind: "threw", error });
    }
    if (!isThenable(value)) return this.#judge(step, { kind: "returned", value });
    return this.#judgeLater(step, value);
  }

  #judgeLater(step: PerformedStep, value: PromiseLike<unknown>): Promise<void> {
    return Promise.resolve(value).then(
      (settled) => this.#judge(step, { kind: "returned", value: settled }),
      (error: unknown) => this.#judge(step, { kind: "threw", error }),
    );
  }

  /** Holds the invariants, and the `ensures` of the transition if one is given, against the state as it is. */
  check(rule: TransitionRule | undefined, args: readonly unknown[], result: unknown): NowOrLater<void> {
    return rule?.ensures ? this.#checkEnsures(rule, passed(args), result) : this.#checkInvariants(0);
  }

  /** Holds one invariant against the system as it is, and the given state of the model. */
  objectionOf({ name, holds }: Invariant, state: object): NowOrLater<Objection> {
    return consult(
      () => `invariant "${name}"`,
      () => holds(state, ...this.#outside()),
    );
  }

  end(): Promise<void> {
    this.#target.hook?.step("teardown");
    return tearDown(this.#wired, this.#target.settings.teardown);
  }

  /** Adds to a mistake in the model the steps that led to it. */
  locate(error: ModelError): ModelError {
    const shown = this.steps.map((step, at) => `\n  ${at + 1}. ${describeStep(step)}`).slice(-10);
    const steps = shown.length === 0 ? "before the first step" : `last steps:${shown.join("")}`;
    const [before, { name, settings, censor }] = [error.message, this.#target];
    error.message = censor.redact(`${name}: ${before}\nseed ${settings.seed}, ${steps}`);
    error.stack = error.stack?.replace(before, () => error.message);
    return error;
  }

  #judge(step: PerformedStep, outcome: CallOutcome): NowOrLater<void> {
    const { rule, expected } = step;
    // Teardown has released a call that was given up as deadlocked.
    if (this.failure) return;
    if (outcome.kind === "returned" && isPlainly(expected!, outcome.value)) {
      step.outcome = outcome;
      return this.#advance(step, outcome.value);
    }
    const madeUp: MadeUp[] = [];
    // A collaborating fake found its own model at fault.
    if (outcome.kind === "threw" && outcome.error instanceof ModelError)
      throw mistakeIn("a fake", outcome.error);
    if (!meets(rule, expected!, outcome, madeUp)) {
      this.#refuseAmbiguity(step, outcome);
      this.failure = wrongOutcome(rule, expected!, outcome);
      return;
    }
    step.madeUp = madeUp;
    for (const { by, value } of madeUp)
      if (by instanceof Fresh && Object(value) === value) handles.add(value as object);
    step.outcome = outcome.kind === "returned" ? { kind: "returned", value: copy(outcome.value) } : outcome;
    if (madeUp.length > 0) this.failure = this.#fresh.admit(rule, madeUp, this.steps.length - 1);
    if (!this.failure) return this.#advance(step, outcome.kind === "returned" ? outcome.value : undefined);
  }

  /** The system did as another transition says, and that one covers the call as well. */
  #refuseAmbiguity({ rule, args }: PerformedStep, outcome: CallOutcome): void {
    const given = passed(args);
    const rival = this.#target.definition.rules.find(
      (other) =>
        other !== rule &&
        other.operation === rule.operation &&
        !other.refusal(this.state, given) &&
        meets(other, other.expectation(this.state, given), outcome, []) &&
        // A collaborating fake may have changed the state during the call, and then the test above means nothing.
        !rule.refusal(this.state, given),
    );
    if (rival) throw new AmbiguousTransitionError(showCall(rule.operation!, given), [rule.name, rival.name]);
  }

  #advance({ rule, args }: PerformedStep, result: unknown): NowOrLater<void> {
    const given = passed(args);
    rule.update(this.state, copyEach(given), copy(result));
    if (rule.ensures && this.#target.isReal) return this.#checkEnsures(rule, given, result);
    if (this.#target.definition.invariants.length > 0) return this.#checkInvariants(0);
  }

  #checkEnsures(rule: TransitionRule, given: readonly unknown[], result: unknown): NowOrLater<void> {
    const check = (): unknown => rule.ensures!(this.state, copyEach(given), result, ...this.#outside());
    return then(
      consult(() => rule.where("ensures"), check),
      (objection) => {
        if (!objection) return this.#checkInvariants(0);
        this.failure = { kind: "ensures", rule, ...objection };
      },
    );
  }

  #checkInvariants(from: number): NowOrLater<void> {
    const invariant = this.#target.definition.invariants[from];
    if (!invariant) return;
    return then(this.objectionOf(invariant, this.state), (objection) => {
      if (!objection) return this.#checkInvariants(from + 1);
      this.failure = { kind: "invariant", name: invariant.name, ...objection };
    });
  }

  #outside(): [system: unknown, collaborators: unknown] {
    return (this.#watched ??= [
      watched(this.#wired.system),
      Object.fromEntries(
        Object.entries(this.#wired.collaborators as object).map(([name, one]) => [name, watched(one)]),
      ),
    ]);
  }
}

export function describeStep({ rule, args }: Pick<PerformedStep, "rule" | "args">): string {
  return showCall(rule.operation ?? `given ${rule.name}`, passed(args));
}

function then(
  objection: NowOrLater<Objection>,
  next: (objection: Objection) => NowOrLater<void>,
): NowOrLater<void> {
  return objection instanceof Promise ? objection.then(next) : next(objection);
}
