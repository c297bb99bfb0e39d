// The last resort: a seeded random walk among failing traces, for a shorter one that no rule would propose.
import type { Stream } from "../random.js";
import { REDRAW, type Plan } from "./rerun.js";
import type { Shrinker, Specimen } from "./shrinker.js";

type Steps = Plan["steps"];

const TRIES_PER_STEP = 400;
const MOST_TRIES = 4000;

export async function searchNearby(shrinker: Shrinker): Promise<boolean> {
  const { best, random } = shrinker;
  const length = best.steps.length;
  // Other traces of the same length that fail: from one of them, a step may be easy to drop.
  const plateau = [best];
  const tries = Math.min(MOST_TRIES, (length - 1) * TRIES_PER_STEP);
  for (let tried = 0; tried < tries && !shrinker.exhausted; tried++) {
    const from = random.chance(0.3) ? best : random.pick(plateau.slice(-8));
    const plan = { seed: from.sequence.seed, steps: mutated(from, random) };
    const found = await shrinker.probe(plan, random.pick(["values", "repair", "roles"] as const));
    if (found?.steps.length === length) plateau.push(found);
    if (found && found.steps.length < length) {
      shrinker.best = found;
      return true;
    }
  }
  return false;
}

function mutated(from: Specimen, random: Stream): Steps {
  const last = from.steps.length - 1;
  if (random.chance(0.15)) {
    const anySteps = Array.from({ length: random.integer(0, last - 1) }, (): typeof REDRAW => REDRAW);
    return [...anySteps, redrawn(from.steps[last]!, () => random.chance(0.7))];
  }
  let steps: Steps = from.steps;
  for (let changes = random.pick([0, 1, 1, 1, 2, 2, 3]); changes > 0; changes--)
    steps = changed(steps, from, random);
  for (let deletions = random.pick([0, 0, 1, 1, 1, 2, 3]); deletions > 0 && steps.length > 1; deletions--) {
    steps = steps.toSpliced(random.integer(0, steps.length - 2), 1);
  }
  return steps;
}

function changed(steps: Steps, from: Specimen, random: Stream): Steps {
  const at = random.integer(0, steps.length - 1);
  const step = steps[at]!;
  const elsewhere = random.integer(0, Math.max(0, steps.length - 2));
  switch (random.integer(0, 5)) {
    case 0:
      return steps.with(elsewhere, REDRAW);
    case 1:
      return steps.toSpliced(at, 1).toSpliced(elsewhere, 0, step);
    case 2:
      return steps.map((each) => redrawn(each, () => random.chance(0.4)));
    case 3: {
      if (step === REDRAW || step.args.length === 0) return steps.with(elsewhere, step);
      const position = random.integer(0, step.args.length - 1);
      const values = [...from.alternatives("larger", step.id, position)];
      values.push(
        ...from.steps.flatMap(({ args }) =>
          args.filter((value) => typeof value === typeof step.args[position]),
        ),
      );
      return values.length === 0
        ? steps
        : steps.with(at, { ...step, args: step.args.with(position, random.pick(values)) });
    }
    default:
      return steps.with(
        at,
        redrawn(step, () => random.chance(0.6)),
      );
  }
}

function redrawn(step: Steps[number], which: () => boolean): Steps[number] {
  return step === REDRAW ? step : { ...step, args: step.args.map((value) => (which() ? REDRAW : value)) };
}
