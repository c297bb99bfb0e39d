// Runs a racy system under either engine, with the same budget of steps.
import assert from "node:assert/strict";
import fc from "fast-check";
import { Counterexample, fuzz, model, oneOf, type Model } from "../../../src/pretense/index.js";
import type { Untyped } from "../../../src/pretense/model/types.js";
import type { Race, Schedule } from "./race.js";

/** pretense's default: 100 runs of 50 steps. */
const BUDGET = 5000;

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

/** Whether `scheduledModelRun` fails, with every call of a collaborator scheduled. It starts each command when the last has ended. */
export async function byFastCheck(race: Race, buggy: boolean, seed: number): Promise<boolean> {
  let steps = 0;
  const commands = Object.entries(race.operations).map(([method, { args, run }]) =>
    fc.tuple(...args.map((values) => fc.constantFrom(...values))).map((given) => ({
      check: async (): Promise<boolean> => true,
      async run(state: object, system: Untyped): Promise<void> {
        steps++;
        assert.deepEqual(await system[method](...given), run(state, ...given));
      },
    })),
  );
  const sequences = fc.commands<object, object, true>(commands, { maxCommands: 50, size: "max" });
  const property = fc.asyncProperty(fc.scheduler(), sequences, async (scheduler, sequence) => {
    if (steps >= BUDGET) throw new fc.PreconditionFailure(true);
    const setUp = (): { model: object; real: object } => ({
      model: race.start(),
      real: race.create(buggy, scheduleOf(scheduler)),
    });
    await fc.scheduledModelRun(scheduler, setUp, sequence);
  });
  return (await fc.check(property, { seed, numRuns: BUDGET, endOnFailure: true })).counterexample !== null;
}

function scheduleOf(scheduler: fc.Scheduler): Schedule {
  return (collaborator) =>
    new Proxy(collaborator, {
      get: (_, method) =>
        scheduler.scheduleFunction((...args: unknown[]) => (collaborator as Untyped)[method](...args)),
    });
}
