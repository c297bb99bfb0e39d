// Brings a failing sequence to its simplest form, in which calls overlap only if they must.
import { ModelError } from "../errors.js";
import { roundsOf } from "../overlap/timing.js";
import { rerun } from "../replay/rerun.js";
import { stepsOf, type TraceStep } from "../replay/trace.js";
import type { FuzzTarget, Sequence } from "../sequence/sequence.js";
import { inSingleFile, withOneRoundOfLanes } from "../shrink/lanes.js";
import { shrink, type Shrunk } from "../shrink/shrink.js";

export async function simplestFailure(target: FuzzTarget, failed: Sequence): Promise<Shrunk> {
  const { kind } = failed.failure!;
  if (kind === "deadlock") return simplestDeadlock(target, failed);
  if (kind !== "race") return shrink(target, failed);
  const start = performance.now();
  const shrunk = await shrink(target, failed);
  const late = await withoutLanes(target, shrunk.sequence);
  const shrinkSeconds = target.settings.shrinkSeconds - (performance.now() - start) / 1000;
  return late ? shrink({ ...target, settings: { ...target.settings, shrinkSeconds } }, late) : shrunk;
}

/** An order that the model says nothing about, in one round, must not hide a race in another. */
export async function failureBehindGap(
  target: FuzzTarget,
  inconclusive: Sequence,
): Promise<Sequence | undefined> {
  const [lastRoundOnly] = withOneRoundOfLanes({ steps: stepsOf(inconclusive.steps) });
  return lastRoundOnly && failing(target, inconclusive, lastRoundOnly);
}

/** Shrinking takes a standstill for a deadlock at once, so what it comes to has to stand the whole wait. */
async function simplestDeadlock(target: FuzzTarget, failed: Sequence): Promise<Shrunk> {
  const shrunk = await shrink({ ...target, isHasty: true }, failed);
  if (shrunk.sequence === failed) return shrunk;
  const confirmed = await failing(target, shrunk.sequence, stepsOf(shrunk.sequence.steps));
  return confirmed?.failure!.kind === "deadlock"
    ? { ...shrunk, sequence: confirmed }
    : { ...shrunk, sequence: failed, ending: "unrepeatable" };
}

/** The failure that the same steps give one after another, if they give one. */
export async function withoutLanes(target: FuzzTarget, failed: Sequence): Promise<Sequence | undefined> {
  const rounds = roundsOf(stepsOf(failed.steps)).map(inSingleFile);
  const hasty = { ...target, isHasty: true };
  for (const steps of [rounds.flat(), rounds.flatMap((round) => round.toReversed())]) {
    const found = await failing(hasty, failed, steps);
    if (found && found.failure!.kind !== "deadlock") return found;
  }
  return undefined;
}

async function failing(
  target: FuzzTarget,
  { seed }: Sequence,
  steps: readonly TraceStep[],
): Promise<Sequence | undefined> {
  try {
    const { sequence } = await rerun(target, "repeating some steps", { seed, steps }, "values");
    return sequence.failure && sequence;
  } catch (error) {
    // What is in hand stands, whatever else is wrong with the model.
    if (error instanceof ModelError) return undefined;
    throw error;
  }
}
