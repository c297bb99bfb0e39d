// Runs one system under either engine, with the same budget of steps.
import fc from "fast-check";
import { Counterexample, fuzz, witness } from "../../src/pretense/index.js";
import { executed, type Specimen } from "./specimen.js";

export interface Call {
  operation: string;
  args: readonly unknown[];
}

export interface Engine {
  /** The shrunk counterexample, if the bug showed within the budget. */
  hunt(specimen: Specimen, seed: number): Promise<Call[] | undefined>;
  /** Runs about so many steps on the correct system, and says how many it was. */
  exercise(specimen: Specimen, seed: number, steps: number): Promise<number>;
}

export const BUDGET = 2000;
const LENGTH = 50;

export const pretense: Engine = {
  hunt(specimen, seed) {
    // No time limit on shrinking, so that a busy machine gives the same figures.
    const options = {
      seed,
      runs: BUDGET / LENGTH,
      steps: LENGTH,
      replays: false,
      shrinkSeconds: Infinity,
    } as const;
    return callsOf(fuzz(specimen.model, () => specimen.create(true), options));
  },
  async exercise(specimen, seed, steps) {
    const options = { seed, runs: steps / LENGTH, steps: LENGTH, replays: false } as const;
    return (await fuzz(specimen.model, () => specimen.create(false), options)).steps;
  },
};

export function fastCheck(maxCommands: number, budget = BUDGET): Engine {
  const sequences = ({ commands }: Specimen): fc.Arbitrary<Iterable<fc.Command<object, object>>> =>
    fc.commands(commands, { maxCommands, size: "max" });
  const run = (specimen: Specimen, real: object, commands: Iterable<fc.Command<object, object>>): void =>
    fc.modelRun(() => ({ model: specimen.shadow(), real }), commands);
  return {
    async hunt(specimen, seed) {
      executed.steps = 0;
      let failing: Call[] | undefined;
      const property = fc.property(sequences(specimen), (commands) => {
        // A sequence that starts within the budget runs to its end, which favours this side a little.
        if (!failing && executed.steps >= budget) throw new fc.PreconditionFailure(true);
        const calls: Call[] = [];
        try {
          run(specimen, logged(specimen.create(true), calls), commands);
        } catch (error) {
          failing = calls;
          throw error;
        }
      });
      fc.check(property, { seed, numRuns: budget });
      return failing;
    },
    async exercise(specimen, seed, steps) {
      executed.steps = 0;
      const property = fc.property(sequences(specimen), (commands) =>
        run(specimen, specimen.create(false), commands),
      );
      fc.assert(property, { seed, numRuns: Math.ceil((2 * steps) / maxCommands) });
      return executed.steps;
    },
  };
}

/** Each must fail on the buggy system and pass on the correct one. */
export async function knownMinima(specimen: Specimen): Promise<Call[][]> {
  const minima: Call[][] = [];
  for (const scenario of specimen.minimal) {
    await witness(specimen.model, () => specimen.create(false)).scenario(scenario);
    const calls = await callsOf(witness(specimen.model, () => specimen.create(true)).scenario(scenario));
    if (!calls) throw new Error(`a known minimum of ${specimen.name} does not fail`);
    minima.push(calls);
  }
  return minima;
}

async function callsOf(run: Promise<unknown>): Promise<Call[] | undefined> {
  try {
    await run;
    return undefined;
  } catch (error) {
    if (!(error instanceof Counterexample)) throw error;
    return error.steps.map(({ operation, args }) => ({ operation: operation!, args }));
  }
}

function logged(system: object, calls: Call[]): object {
  return new Proxy(system, {
    get:
      (_, operation: string) =>
      (...args: unknown[]): unknown => {
        calls.push({ operation, args });
        return Reflect.apply(Reflect.get(system, operation) as () => unknown, system, args);
      },
  });
}
