// A racy system under fast-check's `scheduledModelRun`. That runs one command at a time and judges no overlap,
// so here a command only starts its call, and every order of the calls is tried against the model afterwards.
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import type { Untyped } from "../../../src/pretense/model/types.js";
import type { Race, Schedule } from "./race.js";

interface Made {
  method: string;
  args: unknown[];
  from: number;
  to?: number;
  result?: unknown;
}

/** pretense's default: 100 runs of 50 steps. */
const BUDGET = 5000;
const MOST_COMMANDS = 6;

export async function failsUnderFastCheck(race: Race, seed: number): Promise<boolean> {
  let [steps, clock] = [0, 0];
  const commands = Object.entries(race.operations).map(([method, { args }]) =>
    fc.tuple(...args.map((values) => fc.constantFrom(...values))).map((given) => ({
      check: async (): Promise<boolean> => true,
      async run(history: Made[], system: Untyped): Promise<void> {
        const made: Made = { method, args: given, from: clock++ };
        history.push(made);
        void system[method](...given).then((result: unknown) => Object.assign(made, { result, to: clock++ }));
      },
    })),
  );
  const sequences = fc.commands<Made[], object, true>(commands, { maxCommands: MOST_COMMANDS, size: "max" });
  const property = fc.asyncProperty(fc.scheduler(), sequences, async (scheduler, sequence) => {
    if (steps >= BUDGET) throw new fc.PreconditionFailure(true);
    const history: Made[] = [];
    const real = race.create(true, scheduleOf(scheduler));
    await fc.scheduledModelRun(scheduler, () => ({ model: history, real }), sequence);
    await scheduler.waitIdle();
    steps += history.length;
    return history.every(({ to }) => to !== undefined) && hasAnOrder(race, race.start(), history);
  });
  return (await fc.check(property, { seed, numRuns: BUDGET, endOnFailure: true })).counterexample !== null;
}

function hasAnOrder(race: Race, state: object, left: readonly Made[]): boolean {
  const goesFirst = (made: Made, at: number): boolean => {
    if (left.some(({ to }) => to! < made.from)) return false;
    const next = structuredClone(state);
    const expected = race.operations[made.method]!.run(next, ...made.args);
    return isDeepStrictEqual(expected, made.result) && hasAnOrder(race, next, left.toSpliced(at, 1));
  };
  return left.length === 0 || left.some(goesFirst);
}

function scheduleOf(scheduler: fc.Scheduler): Schedule {
  return (collaborator) =>
    new Proxy(collaborator, {
      get:
        (_, method) =>
        async (...args: unknown[]): Promise<unknown> => {
          await scheduler.schedule(Promise.resolve());
          return scheduler.schedule((collaborator as Untyped)[method](...args));
        },
    });
}
