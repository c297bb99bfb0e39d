// Runs chosen steps on a fresh system, judged by the model as in fuzzing.
import { NotBound } from "../domains/domain.js";
import { ModelError } from "../errors.js";
import type { Untyped } from "../model/types.js";
import { drained } from "../overlap/patience.js";
import { resultOf } from "../overlap/placement.js";
import { isTiming } from "../overlap/timing.js";
import { refuseContradiction } from "../search/contradiction.js";
import { Counterexample } from "../report/counterexample.js";
import { runSequence } from "../sequence/run-sequence.js";
import { describeStep, type PerformedStep, type Sequence, type FuzzTarget } from "../sequence/sequence.js";
import { bind } from "../search/arguments.js";

export interface OverlappingStep {
  /** A transition's name, and its arguments. */
  step: readonly [transition: string, ...args: unknown[]];
  /** Counted from 1. The default is a lane of its own. */
  lane?: number;
  /** The schedule, as `toTest` writes it. By default all start at once, and then take turns. */
  turns?: readonly number[];
}

export interface TakeStep {
  /** Takes one transition, by its name, and gives what the system returned. */
  (transition: string, ...args: unknown[]): Promise<Untyped>;
  /** Lets steps overlap, and gives what each returned. It needs `concurrency`. */
  together(...steps: OverlappingStep[]): Promise<Untyped[]>;
}

export async function runScenario(
  target: FuzzTarget,
  steps: (step: TakeStep) => Promise<void>,
  seed: number,
): Promise<void> {
  const stop = new Error("the scenario has failed");
  const sequence = await runSequence(target, "a scenario", seed, async (running) => {
    let unfinished = 0;
    const take = async (round: () => PerformedStep[]): Promise<unknown[]> => {
      if (running.failure) throw stop;
      if (unfinished++ > 0 && running.history)
        throw new ModelError(
          "a step of the scenario was not awaited; to let steps overlap, use step.together",
        );
      const taken = round();
      await (running.history ? running.history.perform(taken) : running.perform(taken[0]!));
      if (running.history?.isInconclusive)
        throw new ModelError(
          "the scenario is inconclusive: in some order of its calls, no transition accepts one",
        );
      // A quick step that nobody awaits must still be unfinished when the scenario ends.
      await drained();
      unfinished--;
      if (running.failure) throw stop;
      return taken.map(resultOf);
    };
    const one = async (name: string, ...args: unknown[]): Promise<unknown> =>
      (await take(() => [stepOf(target, running, name, args)]))[0];
    const together: TakeStep["together"] = (...round) => take(() => roundOf(target, running, round));
    await steps(Object.assign(one, { together })).catch((error: unknown) =>
      running.failure ? undefined : Promise.reject(error),
    );
    if (running.failure) return;
    if (unfinished > 0)
      throw new ModelError("a step of the scenario was not awaited, or its error was caught");
    if (running.steps.length === 0) throw new ModelError("the scenario took no step");
  });
  await refuseContradiction(target, sequence);
  if (sequence.failure)
    throw new Counterexample(target, { sequence, seed, origin: "a scenario", replay: undefined });
}

function roundOf(target: FuzzTarget, sequence: Sequence, round: OverlappingStep[]): PerformedStep[] {
  if (!sequence.history)
    throw new ModelError("step.together needs a witness with a concurrency of 2 or more");
  if (round.length === 0) throw new ModelError("step.together needs steps");
  return round.map(({ step, lane, turns = [0] }, at) => {
    const timing = { round: 0, lane: lane ?? at + 1, turns };
    if (!Array.isArray(step) || !isTiming(timing))
      throw new ModelError('step.together needs each step as { step: ["name", …args] }, with a lane from 1');
    const [name, ...args] = step as OverlappingStep["step"];
    return { ...stepOf(target, sequence, name, args, true), timing };
  });
}

function stepOf(
  { definition }: FuzzTarget,
  { state, history }: Sequence,
  name: string,
  args: unknown[],
  overlaps = false,
): PerformedStep {
  const rule = definition.rules.find((candidate) => candidate.name === name);
  if (!rule) throw new ModelError(`the model has no transition "${name}"`);
  const refusal = rule.refusal(state, args);
  if (!refusal) return bind(rule, state, (_, at) => (at < args.length ? args[at] : NotBound))!;
  // Where there are several orders, this state is only one of those in which the step may take effect.
  if (overlaps || history?.hasLanes)
    return { rule, args, domains: [], madeUp: [], expected: undefined, outcome: undefined };
  throw new ModelError(`transition "${name}" does not accept ${describeStep({ rule, args })}: ${refusal()}`);
}
