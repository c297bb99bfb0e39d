// Notices when a model breaks its own invariant, which no change to the system could mend.
import { ModelError } from "../errors.js";
import { methodsOf } from "../fake.js";
import { signatureOf } from "../sequence/judge.js";
import { rerun } from "../replay/rerun.js";
import type { Sequence, FuzzTarget } from "../sequence/sequence.js";
import { stepsOf } from "../replay/trace.js";

/** Runs the failing steps on a stand-in that does exactly as the model says. */
export async function refuseContradiction(target: FuzzTarget, sequence: Sequence): Promise<void> {
  const { failure, context, seed, steps } = sequence;
  if (failure?.kind !== "invariant" || context.sharesState) return;
  const invariants = target.definition.invariants.filter(
    ({ name, holds }) => name === failure.name && holds.length <= 1,
  );
  if (invariants.length === 0) return;
  const obedient: FuzzTarget = {
    ...target,
    definition: { ...target.definition, invariants },
    createSystem: ({ state }) => methodsOf(target.definition, state, () => {}),
    settings: { ...target.settings, teardown: undefined, concurrency: 1 },
    isReal: false,
  };
  const run = await rerun(
    obedient,
    "checking the model alone",
    { seed, steps: stepsOf(steps).map((step) => ({ ...step, timing: undefined })) },
    "values",
  ).catch(() => {});
  if (!run?.sequence.failure || signatureOf(run.sequence.failure) !== signatureOf(failure)) return;
  const advice =
    "whatever the system does; correct the invariant, or a transition's guard, domains or update";
  throw sequence.locate(new ModelError(`the model breaks its own invariant "${failure.name}", ${advice}`));
}
