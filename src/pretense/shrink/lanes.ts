// Simpler ways for calls to overlap: fewer of them, and fewer switches from one to another.
import { roundsOf } from "../overlap/timing.js";
import type { TraceStep } from "../replay/trace.js";
import type { Stream } from "../random.js";
import type { FailingRun } from "./shrinker.js";

type LaneSteps = readonly TraceStep[];

const SCHEDULES_PER_DELETION = 12;

/** The steps of a round one after another, in the order in which they ended. */
export function inSingleFile(round: LaneSteps): TraceStep[] {
  const endOf = ({ timing }: TraceStep): number => Math.max(0, ...(timing?.turns ?? []));
  return round.toSorted((a, b) => endOf(a) - endOf(b)).map(alone);
}

/** All rounds in single file but one, for each that has lanes, from the last. */
export function* withOneRoundOfLanes({ steps }: Pick<FailingRun, "steps">): Generator<LaneSteps> {
  const rounds = roundsOf(steps);
  const withLanes = rounds.filter(({ length }) => length > 1);
  for (const kept of withLanes.length > 1 ? withLanes.reverse() : [])
    yield rounds.flatMap((round) => (round === kept ? round : inSingleFile(round)));
}

export function* withLessOverlap({ steps }: FailingRun): Generator<LaneSteps> {
  const rounds = roundsOf(steps);
  for (const [at, round] of rounds.entries()) {
    if (round[0]!.timing === undefined) continue;
    const instead = (...others: TraceStep[]): LaneSteps => rounds.with(at, others).flat();
    yield instead(...inSingleFile(round));
    for (const step of round.length > 1 ? round : []) {
      const rest = round.filter((other) => other !== step);
      yield* [instead(...rest), instead(alone(step), ...rest), instead(...rest, alone(step))];
    }
  }
}

/** Lets a call go on from one of its turns to the next with nothing between them. */
export function* withFewerSwitches({ steps }: FailingRun): Generator<LaneSteps> {
  for (const [at, step] of steps.entries()) {
    const turns = step.timing?.turns ?? [];
    const timed = (moved: number[]): LaneSteps =>
      steps.with(at, { ...step, timing: { ...step.timing!, turns: moved } });
    for (let nth = 1; nth < turns.length; nth++) {
      const [before, after] = [turns[nth - 1]!, turns[nth]!];
      if (after === before + 1) continue;
      const shift = (from: number, to: number): number => to + (from - nth) / (2 * turns.length + 2);
      yield timed(
        turns.map((turn, each) =>
          each >= nth && turn - each === after - nth ? shift(each + 1, before) : turn,
        ),
      );
      yield timed(
        turns.map((turn, each) =>
          each < nth && (turn === 0 || turn - each > before - nth) ? shift(each, after) : turn,
        ),
      );
    }
  }
}

/** With a step gone the others may make other calls, and need another schedule to fail. */
export function* withAStepLessAndOtherTurns({ steps }: FailingRun, random: Stream): Generator<LaneSteps> {
  for (let gone = 0; gone < steps.length; gone++) {
    for (let tries = 0; tries < SCHEDULES_PER_DELETION; tries++) {
      let rest = steps.toSpliced(gone, 1);
      // A step beside the round may take the place of one in it.
      const { timing } = steps[gone]!;
      const beside = rest.findLastIndex((step) => step.timing?.round === timing?.round) + 1;
      if (timing && tries % 3 === 2 && rest[beside]) rest = rest.with(beside, { ...rest[beside], timing });
      yield rest.map((step) => retimed(step, random));
    }
  }
}

function retimed(step: TraceStep, random: Stream): TraceStep {
  if (!step.timing) return step;
  let turn = 0;
  const turns = Array.from(
    { length: step.timing.turns.length + 4 },
    () => (turn += random.chance(0.3) ? random.integer(2, 12) : random.fraction() + 0.01),
  );
  return { ...step, timing: { ...step.timing, turns } };
}

function alone(step: TraceStep): TraceStep {
  return { ...step, timing: undefined };
}
