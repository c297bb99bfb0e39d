// The last resort: a seeded random walk among failing traces, for a simpler one that no rule would propose.
import type { Stream } from "../random.js";
import { partsOf, replaceAt } from "../values/data.js";
import { REDRAW, type RerunPlan } from "../replay/rerun.js";
import type { Shrinker, FailingRun } from "./shrinker.js";

type PlannedSteps = RerunPlan["steps"];

const TRIES_PER_STEP = 400;
const MOST_TRIES = 4000;
const MOST_DESCENTS = 12;

/** `descend` shrinks the shrinker's best trace as far as small changes go. */
export async function searchNearby(shrinker: Shrinker, descend: () => Promise<void>): Promise<boolean> {
  const { best, random } = shrinker;
  const length = best.steps.length;
  // Other traces of the same length that fail: one of them may lie above a deeper valley.
  const plateau = [best];
  const tries = Math.min(MOST_TRIES, (length - 1) * TRIES_PER_STEP);
  for (let tried = 0; tried < tries && !shrinker.exhausted; tried++) {
    const from = random.chance(0.3) ? best : random.pick(plateau.slice(-8));
    const plan = { seed: from.sequence.seed, steps: mutated(from, random) };
    const found = await shrinker.probe(plan, random.pick(["values", "repair", "roles"] as const));
    if (found?.isSimplerThan(best)) return ((shrinker.best = found), true);
    if (found?.steps.length === length && from.isSimplerThan(found) !== found.isSimplerThan(from))
      plateau.push(found);
  }
  const limit = shrinker.tries + 2 * tries;
  for (const start of best.size < 1 ? [] : spread(plateau.slice(1), random)) {
    if (shrinker.tries > limit) break;
    shrinker.best = start;
    await descend();
    if (shrinker.best.isSimplerThan(best)) return true;
  }
  shrinker.best = best;
  return false;
}

/** A few of the traces, with as many different orders of transitions among them as there are. */
function spread(traces: readonly FailingRun[], random: Stream): FailingRun[] {
  const orders = new Map<string, FailingRun>(
    traces.map((trace) => [trace.steps.map(({ rule }) => rule.position).join(), trace]),
  );
  const others = Array.from({ length: Math.min(traces.length, MOST_DESCENTS) }, () => random.pick(traces));
  return [...new Set([...orders.values(), ...others])].slice(0, MOST_DESCENTS);
}

function mutated(from: FailingRun, random: Stream): PlannedSteps {
  const last = from.steps.length - 1;
  if (random.chance(0.15)) {
    const anySteps = Array.from({ length: random.integer(0, last - 1) }, (): typeof REDRAW => REDRAW);
    return [...anySteps, redrawn(from.steps[last]!, () => random.chance(0.7))];
  }
  let steps: PlannedSteps = from.steps;
  for (let changes = random.pick([0, 1, 1, 1, 2, 2, 3]); changes > 0; changes--)
    steps = changed(steps, from, random);
  for (let deletions = random.pick([0, 0, 1, 1, 1, 2, 3]); deletions > 0 && steps.length > 1; deletions--) {
    steps = steps.toSpliced(random.integer(0, steps.length - 2), 1);
  }
  return steps;
}

function changed(steps: PlannedSteps, from: FailingRun, random: Stream): PlannedSteps {
  const at = random.integer(0, steps.length - 1);
  const step = steps[at]!;
  const elsewhere = random.integer(0, Math.max(0, steps.length - 2));
  switch (random.integer(0, 7)) {
    case 6:
    case 7:
      return steps.map((each) => jiggled(each, 2.5 / steps.length, random));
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

/** Moves some of a step's numbers a little, more often towards zero. */
function jiggled(step: PlannedSteps[number], probability: number, random: Stream): PlannedSteps[number] {
  if (step === REDRAW) return step;
  let args: unknown = step.args;
  for (const [path, value] of partsOf(step.args)) {
    if (typeof value !== "number" || !random.chance(probability)) continue;
    const change = random.pick([-1, -1, 1, -2, -Math.round(value * random.fraction()), -value]);
    args = replaceAt(args, path, value + change);
  }
  return { ...step, args: args as unknown[] };
}

function redrawn(step: PlannedSteps[number], which: () => boolean): PlannedSteps[number] {
  return step === REDRAW ? step : { ...step, args: step.args.map((value) => (which() ? REDRAW : value)) };
}
