// Runs a racy system under pretense, with its default budget of steps.
import { Counterexample, fuzz, model, oneOf, type Model } from "../../../src/pretense/index.js";
import type { Untyped } from "../../../src/pretense/model/types.js";
import type { Race } from "./race.js";

export function modelOf({ name, start, operations }: Race): Model<Untyped, object> {
  return Object.entries(operations).reduce<Model<Untyped, object>>(
    (soFar, [method, { args, run, reads }]) =>
      soFar.on(method, {
        args: args.map((values) => oneOf(...values)),
        returns: (state: object, given: unknown[]) => run(structuredClone(state), ...given),
        ...(!reads && { update: (state: object, given: unknown[]) => run(state, ...given) }),
      }),
    model({ name, async: true }).state(start),
  );
}

export async function byPretense(
  race: Race,
  buggy: boolean,
  seed: number,
): Promise<Counterexample | undefined> {
  // No time limit on shrinking, so that a busy machine gives the same figures. These systems use no timers.
  const options = {
    seed,
    concurrency: 3,
    replays: false,
    shrinkSeconds: Infinity,
    deadlockSeconds: 0.02,
  } as const;
  try {
    await fuzz(modelOf(race), ({ scheduled }) => race.create(buggy, scheduled), options);
    return undefined;
  } catch (error) {
    if (error instanceof Counterexample) return error;
    throw error;
  }
}
