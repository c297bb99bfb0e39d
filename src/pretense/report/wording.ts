// Words the calls and outcomes of one sequence.
import { passed } from "../model/rule.js";
import { linkerOf, stepsOf, type TraceStep } from "../replay/trace.js";
import type { CallOutcome } from "../sequence/judge.js";
import type { FuzzTarget, Sequence } from "../sequence/sequence.js";
import { rewrite } from "../values/data.js";
import { Reference } from "../values/reference.js";
import { show, showCall, Verbatim } from "../values/show.js";
import type { LaneWording } from "./lanes.js";

const WIDEST_CELL = 60;

export function wordingOf({ censor }: FuzzTarget, sequence: Sequence): LaneWording {
  const steps = stepsOf(sequence.steps);
  const referred = referredSteps(steps);
  const link = linkerOf(sequence.steps);
  const brief = (text: string): string => {
    const line = censor.redact(text).replace(/\s*\n\s*/g, " ");
    return line.length > WIDEST_CELL ? `${line.slice(0, WIDEST_CELL - 1)}…` : line;
  };
  // A collaborator's number may equal an id by chance, so only its strings are named after results.
  const byName = (part: unknown): { with: unknown } | undefined => {
    const linked = typeof part === "string" && link(part);
    return linked instanceof Reference && referred.has(linked.step) ? { with: linked } : undefined;
  };
  return {
    brief,
    outcome: inWords,
    call(at) {
      const { rule, args } = steps[at]!;
      const call = showCall(rule.operation ?? `given ${rule.name}`, named(passed(args)));
      return `${referred.has(at) ? `result${at + 1} = ` : ""}${call}`;
    },
    collaborator: ({ name, args }) => brief(showCall(name, named(rewrite(args, byName)))),
  };
}

/** The steps whose results later steps use. */
export function referredSteps(steps: readonly TraceStep[]): Set<number> {
  const referred = new Set<number>();
  rewrite(
    steps.map(({ args }) => args),
    (part) => void (part instanceof Reference && referred.add(part.step)),
  );
  return referred;
}

export function inWords(outcome: CallOutcome): string {
  return outcome.kind === "threw" ? `throws ${show(outcome.error)}` : `returns ${show(outcome.value)}`;
}

function named(args: unknown): unknown[] {
  return rewrite(args, (part) =>
    part instanceof Reference ? { with: new Verbatim(part.source()) } : undefined,
  ) as unknown[];
}
