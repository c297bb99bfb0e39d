// Shrinks a failing sequence: cheap passes until none helps, then the dearer ones that leave a local minimum.
import type { Stream } from "../random.js";
import { isSame } from "../values/data.js";
import { signatureOf } from "../sequence/judge.js";
import { rerun } from "../replay/rerun.js";
import type { Sequence, FuzzTarget } from "../sequence/sequence.js";
import * as candidates from "./candidates.js";
import * as lanes from "./lanes.js";
import { searchNearby } from "./nearby.js";
import { Shrinker, type FailingRun } from "./shrinker.js";
import { stepsOf, type TraceStep } from "../replay/trace.js";

export interface Shrunk {
  sequence: Sequence;
  tries: number;
  /** `unrepeatable`: the same steps did not fail again, so there was nothing to shrink. */
  ending: "minimal" | "out-of-time" | "unrepeatable";
}

type Pass = (shrinker: Shrinker) => Promise<boolean>;

const REPEAT_TRIES = 3;

const LOCAL_PASSES: Pass[] = [
  deleteRuns,
  lowerArguments,
  firstOf(candidates.withEqualValuesLowered),
  firstOf(candidates.withTwoNumbersShifted),
  firstOf(candidates.withOneLoweredAndOneNudged),
];

const PASSES: Pass[] = [
  ...LOCAL_PASSES.slice(0, 3),
  firstOf(candidates.withoutTwoSteps),
  firstOf(candidates.withAStepMergedIntoAnother),
  ...LOCAL_PASSES.slice(3),
  firstOf(candidates.withAStepMoved),
  (shrinker) => searchNearby(shrinker, () => settle(shrinker, LOCAL_PASSES)),
];

const PASSES_WITH_LANES: Pass[] = [
  firstOf(lanes.withOneRoundOfLanes),
  deleteRuns,
  firstOf(lanes.withLessOverlap),
  ...PASSES.slice(1, 4),
  firstOf(lanes.withFewerSwitches),
  firstOf(lanes.withAStepLessAndOtherTurns),
  ...PASSES.slice(4),
];

export async function shrink(target: FuzzTarget, failed: Sequence): Promise<Shrunk> {
  const trace = { seed: failed.seed, steps: stepsOf(failed.steps) };
  for (let tries = 1; tries <= REPEAT_TRIES; tries++) {
    const first = await rerun(target, "repeating a failure", trace, "repair");
    const { failure } = first.sequence;
    if (!failure || signatureOf(failure) !== signatureOf(failed.failure!)) continue;
    const shrinker = new Shrinker(target, first);
    await settle(shrinker, trace.steps.some(({ timing }) => timing) ? PASSES_WITH_LANES : PASSES);
    const ending = shrinker.exhausted ? "out-of-time" : "minimal";
    return { sequence: shrinker.best.sequence, tries: tries + shrinker.tries, ending };
  }
  return { sequence: failed, tries: REPEAT_TRIES, ending: "unrepeatable" };
}

/** Whenever a pass helps, the cheaper ones before it get another turn. */
async function settle(shrinker: Shrinker, passes: readonly Pass[]): Promise<void> {
  for (let at = 0; at < passes.length && !shrinker.exhausted;) {
    at = (await passes[at]!(shrinker)) && at > 0 ? 0 : at + 1;
  }
}

/** Long runs of steps first, and single steps until none can go. */
async function deleteRuns(shrinker: Shrinker): Promise<boolean> {
  const start = shrinker.best;
  for (let size = start.steps.length >> 1; size >= 1;) {
    const before = shrinker.best;
    for (
      let end = before.steps.length - 1;
      end >= size;
      end = Math.min(end - size, shrinker.best.steps.length - 1)
    ) {
      await shrinker.improve(shrinker.best.steps.toSpliced(end - size, size));
    }
    if (size > 1 || shrinker.best === before) size >>= 1;
  }
  return shrinker.best !== start;
}

async function lowerArguments(shrinker: Shrinker): Promise<boolean> {
  const start = shrinker.best;
  for (let step = 0; step < shrinker.best.steps.length; step++) {
    for (let at = 0; at < (shrinker.best.steps[step]?.args.length ?? 0);) {
      if (!(await lowerArgument(shrinker, step, at))) at++;
    }
  }
  return shrinker.best !== start;
}

async function lowerArgument(shrinker: Shrinker, step: number, at: number): Promise<boolean> {
  const { best } = shrinker;
  for (const value of best.alternatives("smaller", step, at)) {
    if (shrinker.exhausted) break;
    // A custom domain has no ranks, so its word that the value is smaller must do.
    const tookIt = ({ steps, size }: FailingRun): boolean =>
      size <= best.size &&
      steps[step]?.rule === best.steps[step]!.rule &&
      isSame(steps[step].args[at], value) &&
      !isSame(best.steps[step]!.args[at], value);
    if (await shrinker.improve(candidates.withPart(best.steps, step, [at], value), tookIt)) return true;
  }
  return false;
}

function firstOf(propose: (best: FailingRun, random: Stream) => Iterable<readonly TraceStep[]>): Pass {
  return async (shrinker) => {
    for (const steps of propose(shrinker.best, shrinker.random)) {
      if (shrinker.exhausted) break;
      if (await shrinker.improve(steps)) return true;
    }
    return false;
  };
}
