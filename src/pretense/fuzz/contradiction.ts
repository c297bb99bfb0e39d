// Notices when a model breaks its own invariant, which no change to the system could mend.
import { ModelError } from "../errors.js";
import { methodsOf } from "../fake.js";
import { signatureOf } from "./judge.js";
import { rerun } from "./rerun.js";
import type { Sequence, Subject } from "./sequence.js";
import { stepsOf } from "./trace.js";

/** Runs the failing steps on a stand-in that does exactly as the model says. */
export async function refuseContradiction(subject: Subject, sequence: Sequence): Promise<void> {
  const { failure, context, seed, steps } = sequence;
  if (failure?.kind !== "invariant" || context.sharesState) return;
  const invariants = subject.definition.invariants.filter(
    ({ name, holds }) => name === failure.name && holds.length <= 1,
  );
  if (invariants.length === 0) return;
  const obedient: Subject = {
    ...subject,
    definition: { ...subject.definition, invariants },
    createSystem: ({ state }) => methodsOf(subject.definition, state, () => {}),
    settings: { ...subject.settings, teardown: undefined },
    isReal: false,
  };
  const run = await rerun(
    obedient,
    "checking the model alone",
    { seed, steps: stepsOf(steps) },
    "values",
  ).catch(() => {});
  if (!run?.sequence.failure || signatureOf(run.sequence.failure) !== signatureOf(failure)) return;
  const advice =
    "whatever the system does; correct the invariant, or a transition's guard, domains or update";
  throw sequence.locate(new ModelError(`the model breaks its own invariant "${failure.name}", ${advice}`));
}
