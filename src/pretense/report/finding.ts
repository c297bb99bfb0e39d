// Puts a failure into words.
import { passed } from "../model/rule.js";
import { rewrite } from "../values/data.js";
import { Reference } from "../values/reference.js";
import { isError, show, showCall, Verbatim } from "../values/show.js";
import type { SequenceFailure, CallOutcome } from "../sequence/judge.js";
import type { PerformedStep, Sequence, FuzzTarget } from "../sequence/sequence.js";
import { stepsOf, type TraceStep } from "../replay/trace.js";

export interface FoundFailure {
  sequence: Sequence;
  seed: number;
  /** How it was come by, in words. */
  origin: string;
  /** The file that holds it, or why it could not be saved. */
  replay: string | Error | undefined;
}

const LONGEST_STATE = 2000;

export function headlineOf(failure: SequenceFailure): string {
  switch (failure.kind) {
    case "invariant":
      return `invariant "${failure.name}" does not hold`;
    case "ensures":
      return `transition "${failure.rule.name}" does not keep what it ensures`;
    case "not-fresh":
      return `transition "${failure.rule.name}" hands out a value twice`;
    case "wrong-outcome": {
      const { rule, expected, actual } = failure;
      if (actual.kind === "threw")
        return `transition "${rule.name}" throws ${expected.kind === "raises" ? "the wrong error" : "when it should not"}`;
      return `transition "${rule.name}" ${expected.kind === "raises" ? "does not throw" : "returns the wrong value"}`;
    }
  }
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

export function reportOf(
  { name }: FuzzTarget,
  { sequence, seed, origin, replay }: FoundFailure,
  expected: string,
  actual: string,
): string {
  const failure = sequence.failure!;
  const steps = stepsOf(sequence.steps);
  const referred = referredSteps(steps);
  const lines = steps.map((step, at) => {
    const said = at === steps.length - 1 ? "  <- fails here" : afterword(sequence.steps[at]!);
    return `${String(at + 1).padStart(3)}. ${referred.has(at) ? `result${at + 1} = ` : ""}${callOf(step)}${said}`;
  });
  const afterStep = failure.kind === "ensures" || failure.kind === "invariant";
  const state = show(sequence.state);
  return [
    `${name}: ${headlineOf(failure)}${steps.length === 0 ? " before the first step" : ""}`,
    ...lines,
    `expected: ${expected}`,
    `actual:   ${actual}`,
    `state:    ${state.length > LONGEST_STATE ? `${state.slice(0, LONGEST_STATE)}…` : state} (${afterStep ? "after" : "before"} the last step)`,
    `seed:     ${seed} (${origin})`,
    ...(replay === undefined
      ? []
      : [`replay:   ${isError(replay) ? `not saved: ${replay.message}` : replay}`]),
  ].join("\n");
}

function callOf({ rule, args }: TraceStep): string {
  const named = rewrite(passed(args), (part) =>
    part instanceof Reference ? { with: new Verbatim(part.source()) } : undefined,
  );
  return showCall(rule.operation ?? `given ${rule.name}`, named as unknown[]);
}

function afterword({ outcome }: PerformedStep): string {
  return !outcome || (outcome.kind === "returned" && outcome.value === undefined)
    ? ""
    : `  ${inWords(outcome)}`;
}

function inWords(outcome: CallOutcome): string {
  return outcome.kind === "threw" ? `throws ${show(outcome.error)}` : `returns ${show(outcome.value)}`;
}

export function contrast(failure: SequenceFailure): [expected: string, actual: string] {
  switch (failure.kind) {
    case "wrong-outcome": {
      const { expected, actual } = failure;
      if (expected.kind === "anything") return ["returns", inWords(actual)];
      return [
        expected.kind === "raises" ? `throws ${show(expected.error)}` : `returns ${show(expected.value)}`,
        inWords(actual),
      ];
    }
    case "not-fresh":
      return [
        "a new value",
        `${show(failure.repeated.value)}, which step ${failure.earlierStep + 1} gave already`,
      ];
    default:
      return [
        failure.kind === "ensures" ? "ensures holds" : `"${failure.name}" holds`,
        failure.actual === false ? "it is false" : show(failure.actual),
      ];
  }
}
