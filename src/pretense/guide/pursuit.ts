// Steers one sequence to a rarely reached spot, and tries there what has not been tried.
import { Stream } from "../random.js";
import { choose } from "../search/arguments.js";
import type { FuzzTarget, PerformedStep, Sequence } from "../sequence/sequence.js";
import { mix } from "./fingerprint.js";
import type { Progress } from "./progress.js";
import { retake } from "./retake.js";
import type { Spot, View } from "./view.js";

const REDRAWS = 24;
const SAMPLED_SPOTS = 48;
/** What a run without a goal promises, on the scale of `promiseOf`. */
const PLAIN_PROMISE = 0.003;
/** What a spot's visits grow by once nothing is left to try from it. */
const SPENT = 40;

export class Pursuit {
  readonly #target: FuzzTarget;
  readonly #progress: Progress;
  readonly #view: View;
  readonly #random: Stream;
  readonly #weights: readonly number[];
  #goal!: Spot;
  /** For each spot on the way to the goal, the next. */
  #way = new Map<Spot | undefined, Spot>();
  #firstMove: Spot | undefined;
  #knownSpots: number;
  /** The goal's own sequence, to run again first: what the view leaves out may be needed to get there. */
  #replay: Pick<Spot, "trail" | "length"> | undefined;
  #replayed = 0;
  readonly #slips: number;
  #expected: Spot | undefined;
  #freeSteps = 0;

  /** Nothing where no spot is left that a sequence could go beyond. */
  static of(target: FuzzTarget, progress: Progress, seed: number): Pursuit | undefined {
    const random = new Stream(seed, 0.05);
    const views = progress.views.filter(({ spots }) => spots.length > 1);
    const goals = views.map((view) => rarestOf(view, target.settings.steps, random));
    const promise = views.map((view, at) => (goals[at] ? promiseOf(view, goals[at]) : 0));
    const at = random.weighted([...promise, PLAIN_PROMISE]);
    return at === views.length ? undefined : new Pursuit(target, progress, views[at]!, goals[at]!, random);
  }

  private constructor(target: FuzzTarget, progress: Progress, view: View, goal: Spot, random: Stream) {
    this.#target = target;
    this.#progress = progress;
    this.#view = view;
    this.#random = random;
    this.#weights = target.definition.rules.map(({ weight }) => weight);
    view.letDowns++;
    this.#knownSpots = view.spots.length;
    this.#slips = random.chance(0.3) ? 1.5 / (goal.length + 1) : 0;
    if (goal.length < target.settings.steps - 2 && random.chance(0.4))
      this.#replay = { trail: goal.trail, length: goal.length };
    this.#aimAt(goal);
  }

  /** Nothing leaves the choice to the plain walk. */
  next({ state }: Sequence): PerformedStep | undefined {
    const { spots, current } = this.#view;
    if (spots.length > this.#knownSpots && current === spots.at(-1)) {
      this.#replay = undefined;
      this.#aimAt(current!);
    }
    this.#knownSpots = spots.length;
    if (this.#replay && this.#replayed < this.#replay.length) {
      if (this.#random.chance(this.#slips)) return void (this.#replayed += this.#random.integer(0, 1));
      return this.#retake(this.#replay, this.#replayed++, state);
    }
    // A move that led elsewhere needs something that the view does not show, and chance may yet supply that.
    if (this.#expected && this.#expected !== current) this.#freeSteps = this.#random.integer(1, 4);
    this.#expected = undefined;
    if (current === this.#goal) return this.#untried(current, state) ?? this.#giveUp();
    if (this.#freeSteps > 0) return void this.#freeSteps--;
    const move = this.#way.get(current) ?? (this.#random.chance(0.25) ? this.#firstMove : undefined);
    if (!move?.from) return current && this.#untried(current, state);
    this.#expected = move;
    return this.#retake(move, move.length - 1, state);
  }

  #aimAt(goal: Spot): void {
    goal.visits++;
    this.#goal = goal;
    this.#way = new Map();
    this.#expected = undefined;
    this.#freeSteps = 0;
    for (let spot = goal; spot.from; spot = spot.from) this.#way.set(spot.from, (this.#firstMove = spot));
  }

  #giveUp(): undefined {
    this.#goal.visits += SPENT;
    const goal = rarestOf(this.#view, this.#target.settings.steps, this.#random);
    if (goal) this.#aimAt(goal);
    return undefined;
  }

  #retake({ trail }: Pick<Spot, "trail">, at: number, state: object): PerformedStep | undefined {
    return retake(trail.steps[at]!, trail, this.#progress.trail, state, this.#random);
  }

  #untried(spot: Spot, state: object): PerformedStep | undefined {
    const tried = (spot.tried ??= new Set());
    for (let draws = spot === this.#goal ? REDRAWS : 3; draws > 0; draws--) {
      const step = choose(this.#target.definition.rules, this.#weights, state, this.#random);
      if (!step) return undefined;
      const call = mix(this.#progress.prints.of(step.args), step.rule.position);
      if (!tried.has(call)) return (tried.add(call), step);
    }
    return undefined;
  }
}

/** A view with many values is more likely noise, and one that only grows is more likely a counter. */
function promiseOf({ weight, spots, returns, letDowns }: View, goal: Spot): number {
  const doubt = (4 + goal.visits) * (4 + spots.length) * (1 + (letDowns / 2) ** 2);
  return (weight * (returns ? 1 : 0.3)) / doubt;
}

/** Among equals the later one, which tends to lie deeper. */
function rarestOf({ spots }: View, steps: number, random: Stream): Spot | undefined {
  let rarest: Spot | undefined;
  for (let at = 0; at < Math.min(spots.length, SAMPLED_SPOTS); at++) {
    const spot = spots.length > SAMPLED_SPOTS ? random.pick(spots) : spots[at]!;
    if (spot.moves < steps && (!rarest || spot.visits <= rarest.visits)) rarest = spot;
  }
  return rarest;
}
