// Generates a sequence as it runs it, so that each step is chosen in sight of the state.
import type { Progress } from "../guide/progress.js";
import { runSequence } from "../sequence/run-sequence.js";
import type { FuzzTarget, NowOrLater, Sequence } from "../sequence/sequence.js";
import { Walker } from "./walker.js";

/** `counts` says how often each transition has run, by its position in the model, and is kept up to date. */
export function walk(
  target: FuzzTarget,
  run: number,
  counts: number[],
  progress: Progress,
): Promise<Sequence> {
  const { steps } = target.settings;
  const walker = new Walker(target, run, counts, progress);
  const drive = (sequence: Sequence): NowOrLater<void> => {
    while (sequence.steps.length < steps && !sequence.failure) {
      const step = walker.next(sequence);
      if (!step) return;
      counts[step.rule.position]!++;
      const performing = sequence.perform(step);
      const pending = performing ? performing.then(() => look(sequence)) : look(sequence);
      if (pending) return pending.then(() => drive(sequence));
    }
  };
  const look = (sequence: Sequence): NowOrLater<void> =>
    sequence.failure ? undefined : progress.after(sequence, sequence.steps[sequence.steps.length - 1]!);
  return runSequence(target, `run ${run + 1}`, walker.seed, (sequence) => {
    const pending = progress.begin(sequence, walker.teaches);
    return pending ? pending.then(() => drive(sequence)) : drive(sequence);
  });
}
