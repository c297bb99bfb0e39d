// Draws a round as lanes side by side, with time running down, and says who waits in a deadlock.
import type { CollaboratorCall, Happening } from "../overlap/scheduler.js";
import type { Sequence } from "../sequence/sequence.js";
import type { CallOutcome } from "../sequence/judge.js";

/** How the report words what the lanes hold. */
export interface LaneWording {
  call(step: number): string;
  outcome(outcome: CallOutcome): string;
  collaborator(call: CollaboratorCall): string;
  /** Redacts before it cuts, so that no half of a secret is left. */
  brief(text: string): string;
}

interface LaneRow {
  number?: number;
  step: number;
  text: string;
}

/** `round` holds the positions of its steps in the sequence. */
export function laneLines(sequence: Sequence, round: readonly number[], words: LaneWording): string[] {
  const laneOf = (step: number): number => sequence.steps[step]!.timing?.lane ?? 1;
  const lanes = [...new Set(round.map(laneOf))].sort((a, b) => a - b);
  const own = sequence.history!.scheduler.happenings.filter(({ step }) => round.includes(step!));
  const rows = own.flatMap((happening, at) => rowOf(sequence, happening, own[at + 1], words) ?? []);
  for (const step of round) {
    if (!own.some((each) => each.step === step))
      rows.push({ number: step + 1, step, text: `${words.call(step)}  never starts` });
    else if (!own.some((each) => each.step === step && each.type === "return"))
      rows.push({ step, text: "never settles  <- waits here" });
  }
  const widths = lanes.map((lane) =>
    Math.max(7, ...rows.filter(({ step }) => laneOf(step) === lane).map(({ text }) => text.length)),
  );
  const line = (label: string, cell: (lane: number, at: number) => string): string =>
    `${label.padStart(4)} ${lanes.map((lane, at) => cell(lane, at).padEnd(widths[at]!)).join(" | ")}`.trimEnd();
  return [
    line("", (lane) => `lane ${lane}`),
    ...rows.map(({ number, step, text }) =>
      line(number ? `${number}.` : "", (lane) => (lane === laneOf(step) ? text : "")),
    ),
  ];
}

function rowOf(
  { steps }: Sequence,
  happening: Happening,
  next: Happening | undefined,
  words: LaneWording,
): LaneRow | undefined {
  const step = happening.step!;
  switch (happening.type) {
    case "call":
      return { number: step + 1, step, text: words.call(step) };
    case "return": {
      const { outcome } = steps[step]!;
      const isVoid = !outcome || (outcome.kind === "returned" && outcome.value === undefined);
      return { step, text: isVoid ? "returns" : words.brief(words.outcome(outcome)) };
    }
    case "start": {
      const settlesNext = next?.type === "settle" && next.call === happening.call;
      return settlesNext ? undefined : { step, text: `  ${words.collaborator(happening.call)} starts` };
    }
    case "settle": {
      const outcome = happening.call.outcome!;
      const isVoid = outcome.kind === "returned" && outcome.value === undefined;
      return {
        step,
        text: `  ${words.collaborator(happening.call)} ${isVoid ? "returns" : words.brief(words.outcome(outcome))}`,
      };
    }
  }
}

/** For each call that never settled: on which call of a collaborator it waits, or after which. */
export function whoWaits(sequence: Sequence, waiting: readonly number[], words: LaneWording): string {
  const { happenings } = sequence.history!.scheduler;
  const sentences = waiting.map((step) => {
    const made = happenings.flatMap((each) =>
      each.type === "start" && each.step === step ? [each.call] : [],
    );
    const [open, last] = [made.filter(({ outcome }) => !outcome), made.at(-1)];
    const place =
      open.length > 0
        ? ` for ${open.map(words.collaborator).join(" and ")}`
        : last
          ? ` after ${words.collaborator(last)}`
          : "";
    const lane = sequence.steps[step]!.timing?.lane;
    return `step ${step + 1}, ${words.call(step)}, waits${lane ? ` in lane ${lane}` : ""}${place}`;
  });
  return sentences.join("; ");
}
