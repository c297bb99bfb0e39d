// The life of one sequence: set-up, its steps, and teardown whatever happens.
import { ModelError } from "../errors.js";
import { History } from "../overlap/history.js";
import { Scheduler } from "../overlap/scheduler.js";
import { Sequence, type NowOrLater, type FuzzTarget } from "./sequence.js";
import { Context, setUp } from "./system.js";

/** `drive` performs steps until it has no more, or `failure` is set. */
export async function runSequence(
  target: FuzzTarget,
  label: string,
  seed: number,
  drive: (sequence: Sequence) => NowOrLater<void>,
  overlaps = target.settings.concurrency > 1,
): Promise<Sequence> {
  const { hook, name, settings, definition } = target;
  const heading = hook ? `${name}, seed ${settings.seed}, ${label}` : "";
  const scheduler = overlaps ? new Scheduler(target.patience) : undefined;
  try {
    if (scheduler) await target.patience.beforeSetUp();
    hook?.sequence(heading);
    hook?.step("set-up");
    const state = definition.createState();
    const context = new Context(state, seed, scheduler);
    const sequence = new Sequence(target, state, context, await setUp(target.createSystem, context));
    if (scheduler) sequence.history = new History(target, sequence, scheduler);
    const end = (): Promise<void> =>
      sequence.history?.isStuck ? scheduler!.unlessStuck(sequence.end()) : sequence.end();
    try {
      await sequence.start();
      // Steps are numbered from here, as in a counterexample.
      hook?.sequence(heading);
      if (!sequence.failure) await drive(sequence);
    } catch (error) {
      await end().catch(() => {});
      throw error instanceof ModelError ? sequence.locate(error) : error;
    }
    // A broken system may well fail to close, and the counterexample says more.
    await end().catch((error: unknown) =>
      sequence.failure || sequence.history?.isInconclusive ? undefined : Promise.reject(error),
    );
    return sequence;
  } finally {
    scheduler?.close();
    // Whatever goes wrong in the check from now on is not this sequence's doing.
    hook?.sequence("");
  }
}
