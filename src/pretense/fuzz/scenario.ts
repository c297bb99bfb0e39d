// Runs chosen steps on a fresh system, judged by the model as in fuzzing.
import { NotBound } from "../domains/domain.js";
import { ModelError } from "../errors.js";
import type { Untyped } from "../model/types.js";
import { refuseContradiction } from "../search/contradiction.js";
import { Counterexample } from "../report/counterexample.js";
import { runSequence } from "../sequence/run-sequence.js";
import { describeStep, type Sequence, type FuzzTarget } from "../sequence/sequence.js";
import { bind } from "../search/arguments.js";

/** Takes one transition, by its name, and gives what the system returned. */
export type TakeStep = (transition: string, ...args: unknown[]) => Promise<Untyped>;

export async function runScenario(
  target: FuzzTarget,
  steps: (step: TakeStep) => Promise<void>,
  seed: number,
): Promise<void> {
  const stop = new Error("the scenario has failed");
  const sequence = await runSequence(target, "a scenario", seed, async (running) => {
    let unfinished = 0;
    const step: TakeStep = async (name, ...args) => {
      if (running.failure) throw stop;
      unfinished++;
      const result = await takeStep(target, running, name, args);
      unfinished--;
      if (running.failure) throw stop;
      return result;
    };
    await steps(step).catch((error: unknown) => (running.failure ? undefined : Promise.reject(error)));
    if (running.failure) return;
    if (unfinished > 0)
      throw new ModelError("a step of the scenario was not awaited, or its error was caught");
    if (running.steps.length === 0) throw new ModelError("the scenario took no step");
  });
  await refuseContradiction(target, sequence);
  if (sequence.failure)
    throw new Counterexample(target, { sequence, seed, origin: "a scenario", replay: undefined });
}

async function takeStep(
  { definition }: FuzzTarget,
  sequence: Sequence,
  name: string,
  args: unknown[],
): Promise<unknown> {
  const rule = definition.rules.find((candidate) => candidate.name === name);
  if (!rule) throw new ModelError(`the model has no transition "${name}"`);
  const refusal = rule.refusal(sequence.state, args);
  if (refusal)
    throw new ModelError(
      `transition "${name}" does not accept ${describeStep({ rule, args })}: ${refusal()}`,
    );
  await sequence.perform(bind(rule, sequence.state, (_, at) => (at < args.length ? args[at] : NotBound))!);
  const { outcome } = sequence.steps.at(-1)!;
  return outcome?.kind === "returned" ? outcome.value : undefined;
}
