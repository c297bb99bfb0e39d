// Takes the shortest known way to some spot, so that chance goes on from where it seldom gets by itself.
import type { Stream } from "../random.js";
import type { PerformedStep, Sequence } from "../sequence/sequence.js";
import type { Progress } from "./progress.js";
import { retake } from "./retake.js";
import type { Spot } from "./view.js";

export class HeadStart {
  /** The moves still to make, the next one last. */
  readonly #way: Spot[] = [];
  readonly #progress: Progress;
  readonly #random: Stream;

  constructor(progress: Progress, mostMoves: number, random: Stream) {
    this.#progress = progress;
    this.#random = random;
    let goal: Spot | undefined;
    for (const { spots } of progress.views) {
      const spot = random.pick(spots) as Spot | undefined;
      if (spot && spot.moves <= mostMoves && spot.moves > (goal?.moves ?? 0)) goal = spot;
    }
    for (; goal?.from; goal = goal.from) this.#way.push(goal);
  }

  next({ state }: Sequence): PerformedStep | undefined {
    const move = this.#way.pop();
    if (!move?.from) return undefined;
    return retake(move.trail.steps[move.length - 1]!, move.trail, this.#progress.trail, state, this.#random);
  }
}
