// Performs the rounds of a sequence whose calls may overlap, and judges all that has happened after each.
import { ModelError, mistakeIn } from "../errors.js";
import { matches, type MadeUp } from "../model/expectation.js";
import { Fresh } from "../model/fresh.js";
import { passed } from "../model/rule.js";
import type { CallOutcome } from "../sequence/judge.js";
import {
  describeStep,
  type FuzzTarget,
  type Overlaps,
  type PerformedStep,
  type Sequence,
} from "../sequence/sequence.js";
import { copy, copyEach, handles } from "../values/data.js";
import { brokenInEveryOrder } from "./invariants.js";
import { Orders, type Interval } from "./orders.js";
import { judgesAlone, resultOf } from "./placement.js";
import { IN_ORDER, type LaneCall, type Scheduler } from "./scheduler.js";

export class History implements Overlaps {
  isInconclusive = false;
  isStuck = false;
  overlapped = false;
  readonly scheduler: Scheduler;
  readonly #target: FuzzTarget;
  readonly #sequence: Sequence;
  readonly #intervals: (Interval | undefined)[] = [];
  /** Until the first round of several calls there is one order, and the sequence judges its steps itself. */
  #orders: Orders | undefined;

  constructor(target: FuzzTarget, sequence: Sequence, scheduler: Scheduler) {
    this.#target = target;
    this.#sequence = sequence;
    this.scheduler = scheduler;
  }

  get isOver(): boolean {
    return this.isInconclusive || this.#sequence.failure !== undefined;
  }

  get hasLanes(): boolean {
    return this.#orders !== undefined;
  }

  async perform(round: readonly PerformedStep[], chance?: LaneCall["due"]): Promise<void> {
    const [sequence, first] = [this.#sequence, this.#sequence.steps.length];
    if (round.length > 1) this.#orders ??= this.#firstOrders();
    if (this.#orders) sequence.steps.push(...round);
    const mistakes: unknown[] = [];
    const calls = round.map((step, at): LaneCall => {
      const { lane = 1, turns = [0] } = step.timing ?? {};
      const perform = async (): Promise<void> => (this.#orders ? this.#call(step) : sequence.perform(step));
      const make = (): Promise<void> => perform().catch((error: unknown) => void mistakes.push(error));
      const due: LaneCall["due"] = (nth, now) => turns[nth] ?? chance?.(nth, now) ?? IN_ORDER;
      return { step: first + at, lane, make, due, turns: [] };
    });
    const since = this.scheduler.happenings.length;
    const settled = await this.scheduler.run(calls, () => {
      this.#noteIntervals(since);
      return this.#target.isHasty === true || this.#mayRightlyWait();
    });
    this.isStuck = !settled;
    if (mistakes.length > 0) throw mistakes[0];
    this.#noteIntervals(since);
    for (const [at, { lane, turns }] of calls.entries()) {
      const isPlain = round.length === 1 && !this.scheduler.reordered;
      round[at]!.timing = isPlain ? undefined : { round: first, lane, turns: [...turns] };
    }
    if (!settled) this.#judgeStandstill();
    else if (this.#orders) await this.#judge(this.#orders, round);
  }

  #firstOrders(): Orders {
    const { context, steps } = this.#sequence;
    if (!context.sharesState) return new Orders(this.#target.definition, steps, this.#intervals);
    throw new ModelError(
      "with concurrency the set-up cannot take `state`, since each order of the calls has a state of its own; " +
        "give the collaborator its own, as in scheduled(fake(model))",
    );
  }

  async #call(step: PerformedStep): Promise<void> {
    const { rule, args } = step;
    const { hook, censor } = this.#target;
    hook?.step(censor.redact(describeStep(step)));
    if (rule.operation === undefined) return;
    const { system, state } = this.#sequence;
    if (!rule.refusal(state, passed(args))) step.expected = rule.expectation(state, passed(args));
    const method: unknown = Reflect.get(system, rule.operation);
    if (typeof method !== "function") throw new ModelError(`the system has no method "${rule.operation}"`);
    let outcome: CallOutcome;
    try {
      const value: unknown = await Reflect.apply(method, system, copyEach(passed(args)));
      keepHandles(step, value);
      outcome = { kind: "returned", value: copy(value) };
    } catch (error) {
      if (error instanceof ModelError) throw mistakeIn("a fake", error);
      outcome = { kind: "threw", error };
    }
    step.outcome = outcome;
  }

  #noteIntervals(since: number): void {
    const running = new Set<number>();
    for (const [offset, { type, step }] of this.scheduler.happenings.slice(since).entries()) {
      if (type === "call") {
        this.#intervals[step] = { from: since + offset };
        this.overlapped ||= running.add(step).size > 1;
      } else if (type === "return") {
        this.#intervals[step]!.to = since + offset;
        running.delete(step);
      }
    }
  }

  async #judge(orders: Orders, round: readonly PerformedStep[]): Promise<void> {
    const sequence = this.#sequence;
    for (let found = orders.complete(); found;) {
      const { order, state } = orders;
      const { rule } = order.at(-1)!;
      sequence.state = state;
      for (const { at, madeUp } of order) sequence.steps[at]!.madeUp = madeUp;
      // The system has moved on from all but a call that ran alone, so only that one's `ensures` may look at it.
      const [last] = round as [PerformedStep];
      await sequence.check(
        round.length === 1 && !judgesAlone(rule) ? rule : undefined,
        last.args,
        resultOf(last),
      );
      const { failure } = sequence;
      if (!failure) return;
      sequence.failure = undefined;
      found = orders.replace(failure);
    }
    if (!orders.hasGap) return void (sequence.failure = { kind: "race", closest: orders.closest! });
    const failure = await brokenInEveryOrder(this.#target.definition, sequence, this.#intervals);
    if (failure) sequence.failure = { kind: "race", closest: { failure } };
    else this.isInconclusive = true;
  }

  #judgeStandstill(): void {
    if (this.#mayRightlyWait()) return void (this.isInconclusive = true);
    const waiting = [...this.#intervals.keys()].filter(
      (at) => this.#intervals[at] && !this.#intervals[at].to,
    );
    this.#sequence.failure = { kind: "deadlock", waiting };
  }

  #mayRightlyWait(): boolean {
    if (!this.#orders) return false;
    const orders = new Orders(this.#target.definition, this.#sequence.steps, this.#intervals);
    for (let found = orders.complete(); found && !orders.hasGap;) found = orders.replace();
    return orders.hasGap;
  }
}

/** An object that the system made up must be known as such before its result is copied, and so before it is judged. */
function keepHandles({ rule, expected }: PerformedStep, result: unknown): void {
  if (expected?.kind !== "returns" || typeof result !== "object") return;
  const madeUp: MadeUp[] = [];
  rule.guarded("returns", () => matches(expected.value, result, madeUp));
  for (const { by, value } of madeUp)
    if (by instanceof Fresh && Object(value) === value) handles.add(value as object);
}
