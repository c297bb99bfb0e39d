// Generates a sequence in which calls overlap: steps one after another, then lanes, then a look at what they left.
import type { Progress } from "../guide/progress.js";
import { drawLook, drawRound, turnsByChance } from "../overlap/draw-round.js";
import { deriveSeed, Stream } from "../random.js";
import { runSequence } from "../sequence/run-sequence.js";
import type { FuzzTarget, PerformedStep, Sequence } from "../sequence/sequence.js";
import { Walker } from "./walker.js";

/** With `repeats`, further rounds of lanes use up the steps that are left. */
export function walkInLanes(
  target: FuzzTarget,
  run: number,
  counts: number[],
  progress: Progress,
  repeats: boolean,
): Promise<Sequence> {
  const { settings, definition } = target;
  const walker = new Walker(target, run, counts, progress);
  const random = new Stream(deriveSeed(settings.seed, run, 1), 0.15);
  // A first use races only in a new system, and other races need a long way to them.
  const longest = Math.max(0, Math.min(settings.steps - 3, random.pick([0, 0, 2, 4, 8, 8, Infinity])));
  const prefix = random.integer(longest >> 1, longest);

  return runSequence(target, `run ${run + 1}`, walker.seed, async (sequence) => {
    const history = sequence.history!;
    const room = (): number => (history.isOver ? 0 : settings.steps - sequence.steps.length);
    const perform = async (round: PerformedStep[]): Promise<void> => {
      for (const { rule } of round) counts[rule.position]!++;
      // Calls that reach no scheduled collaborator overlap only if they start together.
      const startsAtOnce = round.length === 1 || !history.scheduler.hasCollaborators || random.chance(0.4);
      await history.perform(round, turnsByChance(random, startsAtOnce));
      if (history.isOver) return;
      await (history.hasLanes ? progress.afterOverlap(sequence, round) : progress.after(sequence, round[0]!));
    };
    const performAlone = async (count: number, draw: () => PerformedStep | undefined): Promise<void> => {
      for (let step; count-- > 0 && room() > 0 && (step = draw());) await perform([step]);
    };

    await progress.begin(sequence, walker.teaches);
    await performAlone(prefix, () => walker.next(sequence));
    while (room() > 1) {
      const space = { lanes: settings.concurrency, room: Math.max(2, room() - 1) };
      const round = drawRound(definition.rules, sequence.state, space, random);
      const before = sequence.steps.length;
      if (round.length > 1) {
        await perform(round);
        await performAlone(random.integer(1, 3), () =>
          drawLook(definition.rules, sequence.state, round, random),
        );
        if (!repeats) return;
      }
      await performAlone(round.length > 1 ? random.pick([0, 0, 1, 2]) : 1, () => walker.next(sequence));
      if (sequence.steps.length === before) return;
    }
  });
}
