// How a step says that it overlaps with others, and when each part of it happens.

export interface Timing {
  /** Steps that follow each other and have the same round run together. */
  round: number;
  /** Counted from 1. The calls of one lane run one after another. */
  lane: number;
  /**
   * When the call starts, and then when each of its calls to a scheduled collaborator starts and settles.
   * The lowest turn that is waiting goes next. A first turn of 0 starts the call as soon as its lane is free.
   */
  turns: readonly number[];
}

interface Timed {
  timing?: Timing | undefined;
}

/** A step without a timing is a round of its own. */
export function roundsOf<Step>(steps: readonly Step[]): Step[][] {
  const rounds: Step[][] = [];
  for (const [at, step] of steps.entries()) {
    if (at > 0 && shareARound(steps[at - 1] as Timed, step as Timed)) rounds.at(-1)!.push(step);
    else rounds.push([step]);
  }
  return rounds;
}

export function shareARound(one: Timed, other: Timed): boolean {
  return one.timing !== undefined && one.timing.round === other.timing?.round;
}

export function isTiming(value: unknown): value is Omit<Timing, "round"> {
  const { lane, turns } = (value ?? {}) as Timing;
  return Number.isSafeInteger(lane) && lane >= 1 && Array.isArray(turns) && turns.every(Number.isFinite);
}
