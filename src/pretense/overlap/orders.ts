// Searches, depth first, for an order of the calls that keeps their real-time order and that the model explains.
import type { ModelDefinition } from "../model/model.js";
import { type ClosestOrder, FreshValues, type SequenceFailure } from "../sequence/judge.js";
import type { PerformedStep } from "../sequence/sequence.js";
import { acceptingRules, brokenWithoutSystem, place, takeEffect, type Placement } from "./placement.js";
import { keyOfState } from "./state-key.js";

/** When a call started and returned, as positions among all that happened. One that has not returned has no `to`. */
export interface Interval {
  from: number;
  to?: number;
}

interface Choice {
  placement: Placement;
  /** The calls that have yet to be tried at this place. */
  others: number[];
}

const MOST_PLACEMENTS = 5000;

export class Orders {
  /** Whether some order could not be judged: it came to a call that no transition accepts, or there were too many. */
  hasGap = false;
  closest: ClosestOrder | undefined;
  readonly #definition: ModelDefinition;
  readonly #steps: readonly PerformedStep[];
  readonly #intervals: readonly (Interval | undefined)[];
  readonly #guess: ((step: PerformedStep) => boolean) | undefined;
  readonly #path: Choice[] = [];
  readonly #placed = new Set<number>();
  /** Sets of placed calls, each with its state, from which no order goes on. */
  readonly #deadEnds = new Set<string>();
  /** The model after the path. States cannot be copied, so going back means starting again. */
  #model: { state: object; fresh: FreshValues } | undefined;
  #placements = 0;

  /**
   * Both lists may grow between searches, by calls that start after all earlier ones have returned.
   * With `guess`, a call that no transition accepts is placed all the same, and `guess` says whether it takes effect.
   */
  constructor(
    definition: ModelDefinition,
    steps: readonly PerformedStep[],
    intervals: readonly (Interval | undefined)[],
    guess?: (step: PerformedStep) => boolean,
  ) {
    this.#guess = guess;
    this.#definition = definition;
    this.#steps = steps;
    this.#intervals = intervals;
  }

  get order(): Placement[] {
    return this.#path.map(({ placement }) => placement);
  }

  get state(): object {
    return this.#rebuilt().state;
  }

  /** Extends the order in hand to every call that has returned, or finds another. False when there is none. */
  complete(): boolean {
    return this.#search(undefined);
  }

  /** Gives up the order in hand, and finds the next. */
  replace(failure?: SequenceFailure): boolean {
    if (failure) this.#note(failure);
    return this.#search([]);
  }

  #search(untried: number[] | undefined): boolean {
    for (;;) {
      if (!untried) {
        untried = this.#nextCalls();
        if (untried.length === 0) return true;
      }
      const at = untried.shift();
      if (at === undefined) {
        if (this.#path.length === 0) return false;
        untried = this.#retreat();
      } else if (++this.#placements > MOST_PLACEMENTS) return !(this.hasGap = true);
      else if (this.#advance(at, untried)) untried = undefined;
    }
  }

  /** Those that no unplaced call came wholly before. The first to return is the likeliest. */
  #nextCalls(): number[] {
    const open = [...this.#intervals.keys()].filter((at) => this.#intervals[at] && !this.#placed.has(at));
    const endOf = (at: number): number => this.#intervals[at]!.to ?? Infinity;
    const firstEnd = Math.min(...open.map(endOf));
    const next = open.filter((at) => this.#intervals[at]!.from < firstEnd);
    // A call may be right to wait, as for an item of an empty queue, where the model does not provide for it.
    for (const at of next.filter((each) => endOf(each) === Infinity))
      this.hasGap ||= acceptingRules(this.#definition, this.#steps[at]!, this.state).length === 0;
    return next.filter((at) => endOf(at) < Infinity).sort((a, b) => endOf(a) - endOf(b));
  }

  #advance(at: number, others: number[]): boolean {
    const [step, { state, fresh }] = [this.#steps[at]!, this.#rebuilt()];
    const rules = acceptingRules(this.#definition, step, state);
    if (rules.length === 0 && !this.#guess) return !(this.hasGap = true);
    const placement =
      rules.length > 0
        ? place(rules, step, at, state)
        : { at, rule: step.rule, madeUp: [], guess: { takesEffect: this.#guess!(step) } };
    if ("kind" in placement) return (this.#note(placement, at), false);
    const failure = takeEffect(placement, step, state, fresh) ?? brokenWithoutSystem(placement, step, state);
    this.#placed.add(at);
    if (failure) this.#note(failure, at);
    else if (this.#deadEnds.size === 0 || !this.#deadEnds.has(this.#key() ?? ""))
      return (this.#path.push({ placement, others }), true);
    this.#placed.delete(at);
    this.#model = undefined;
    return false;
  }

  #retreat(): number[] {
    const key = this.#key();
    if (key !== undefined) this.#deadEnds.add(key);
    const { placement, others } = this.#path.pop()!;
    this.#placed.delete(placement.at);
    this.#model = undefined;
    return others;
  }

  #key(): string | undefined {
    const state = keyOfState(this.state);
    return state && `${[...this.#placed].sort((a, b) => a - b).join()}:${state}`;
  }

  #note(failure: SequenceFailure, at?: number): void {
    const order = [...this.order.map((each) => each.at), ...(at === undefined ? [] : [at])];
    if (order.length > (this.closest?.order?.length ?? -1)) this.closest = { order, failure };
  }

  #rebuilt(): { state: object; fresh: FreshValues } {
    if (this.#model) return this.#model;
    const model = { state: this.#definition.createState(), fresh: new FreshValues() };
    for (const placement of this.order)
      takeEffect(placement, this.#steps[placement.at]!, model.state, model.fresh);
    return (this.#model = model);
  }
}
