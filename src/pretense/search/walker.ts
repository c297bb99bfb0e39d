// Chooses the steps of one sequence: by chance, with habits of its own, or in pursuit of what was seldom reached.
import type { Progress } from "../guide/progress.js";
import { HeadStart } from "../guide/head-start.js";
import { Pursuit } from "../guide/pursuit.js";
import type { TransitionRule } from "../model/rule.js";
import { deriveSeed, Stream } from "../random.js";
import type { FuzzTarget, PerformedStep, Sequence } from "../sequence/sequence.js";
import { again, choose, drawArguments } from "./arguments.js";

const LEANINGS = [0.15, 1, 1, 3];
const STICKINESS = [0, 0.15, 0.15, 0.25];
const RUNS_OF_CHANCE = 60;
const MOST_PURSUITS = 0.85;
const SWARM_SHARE = 0.12;
/** A transition that a swarm leaves out still runs when no other can. */
const LEFT_OUT = 1e-6;

export class Walker {
  /** For the system's set-up. */
  readonly seed: number;
  /** Whether the guide is to learn from this run. That takes as long as a quick system does, so it skips most late ones. */
  readonly teaches: boolean;
  readonly #random: Stream;
  readonly #rules: readonly TransitionRule[];
  readonly #stickiness: number;
  readonly #guide: Pursuit | HeadStart | undefined;
  #weights: number[];
  #idle: TransitionRule[];
  /** Draws which transitions a swarm run uses, and the step at which it draws them again. */
  readonly #swarm: Stream | undefined;
  #regroupAt = 0;
  /** How often a step is about the same thing as the one before it: many bugs need one key several times. */
  readonly #echoes: number = 0;
  #echo: PerformedStep | undefined;

  /** `counts` says how often each transition has run, by its position in the model. */
  constructor(target: FuzzTarget, run: number, counts: readonly number[], progress: Progress) {
    const { settings, definition } = target;
    const random = (this.#random = new Stream(deriveSeed(settings.seed, run)));
    this.#rules = definition.rules;
    // Some sequences have habits of their own: a queue only fills up when little is taken out of it.
    const leans = random.chance(0.15);
    this.#weights = this.#rules.map(({ weight }) => weight * (leans ? random.pick(LEANINGS) : 1));
    this.#stickiness = random.pick(STICKINESS);
    this.seed = random.integer(0, 2 ** 31);
    // A transition that never ran fails the run, which must not be down to luck.
    this.#idle = run === 0 ? [] : this.#rules.filter((_, at) => counts[at] === 0);
    this.teaches = settings.guided && (run < 100 || run % 16 === 0);
    if (!settings.guided || run === 0) return;
    const guide = new Stream(deriveSeed(settings.seed, run, 0));
    if (guide.chance(0.7)) this.#echoes = 0.9;
    if (guide.chance(0.7))
      this.#weights = this.#weights.map((weight, at) => weight * (this.#rules[at]!.changesState ? 1 : 0.6));
    // Chance finds shallow bugs soonest, so pursuits take over only as it has had its turn.
    const share = definition.observers.length > 0 ? 1 : 0.1 + (run / RUNS_OF_CHANCE) ** 2;
    if (guide.chance(Math.min(share, MOST_PURSUITS)))
      this.#guide = Pursuit.of(target, progress, guide.integer(0, 2 ** 31));
    this.teaches ||= this.#guide !== undefined;
    if (this.#guide) return;
    if (guide.chance(SWARM_SHARE)) this.#swarm = guide;
    else if (guide.chance(0.75)) this.#guide = new HeadStart(progress, settings.steps / 4, guide);
  }

  next(sequence: Sequence): PerformedStep | undefined {
    const { state, steps } = sequence;
    const random = this.#random;
    for (const rule of this.#idle) {
      const step = drawArguments(rule, state, random);
      if (step) return ((this.#idle = this.#idle.filter((other) => other !== rule)), step);
    }
    // The guide knows no way on from calls that overlapped.
    const guided = !sequence.history?.hasLanes && this.#guide?.next(sequence);
    if (guided) return guided;
    if (this.#swarm && steps.length >= this.#regroupAt) this.#regroup(this.#swarm, steps.length);
    const repeats = this.#stickiness > 0 && steps.length > 0 && random.chance(this.#stickiness);
    const step =
      (repeats && again(steps[steps.length - 1]!, state, random)) ||
      choose(this.#rules, this.#weights, state, random, this.#echo);
    if (step && step.args.length > 0 && this.#echoes > 0)
      this.#echo = random.chance(this.#echoes) ? step : undefined;
    return step;
  }

  /** What was filled with some transitions has to be emptied, or looked at, with others. */
  #regroup(swarm: Stream, taken: number): void {
    this.#weights = this.#rules.map(({ weight, changesState }) =>
      swarm.chance(0.5) ? weight : weight * (changesState ? LEFT_OUT : 0.1),
    );
    this.#regroupAt = taken + swarm.integer(8, Math.max(48, taken * 2));
  }
}
