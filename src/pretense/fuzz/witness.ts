// A model bound to its system: what a CHECKS entry can call, and what `msdmd pretense` looks for.
import type { Model } from "../model/model.js";
import type { FuzzReport } from "../search/report.js";
import { fuzz, targetOf } from "./fuzz.js";
import type { FuzzOptions } from "./options.js";
import { runScenario, type TakeStep } from "./scenario.js";
import type { FuzzTarget } from "../sequence/sequence.js";
import { findEveryFailure, type FindEveryFailure } from "./every-failure.js";
import type { CreateSystem } from "../sequence/system.js";

export interface Witness {
  /** Fuzzes. Arguments are ignored, so it can be handed to any test runner. */
  (): Promise<FuzzReport>;
  /** Runs chosen steps on a fresh system, judged by the model as in fuzzing. `seed` is given to the set-up. */
  scenario(steps: (step: TakeStep) => Promise<void>, seed?: number): Promise<void>;
}

export function witness<System, State, Collaborators>(
  model: Model<System, State, Collaborators>,
  createSystem: NoInfer<CreateSystem<System, State, Collaborators>>,
  options: NoInfer<FuzzOptions<System, Collaborators>> = {},
): Witness {
  const bound = (overrides: FuzzOptions = {}): FuzzTarget =>
    targetOf(model, createSystem, { ...(options as FuzzOptions), ...overrides });
  const scenario: Witness["scenario"] = async (steps, seed = 0) => runScenario(bound(), steps, seed);
  const findAll: FindEveryFailure = async (sizes, publish) =>
    findEveryFailure(bound({ ...sizes, keepGoing: true }), publish);
  return Object.assign(() => fuzz(model, createSystem, options), {
    scenario,
    [Symbol.for("msdmd.pretense.survey.1")]: findAll,
  });
}
