// Puts a failure into words.
import { roundsOf } from "../overlap/timing.js";
import { isError, show } from "../values/show.js";
import type { SequenceFailure } from "../sequence/judge.js";
import type { PerformedStep, Sequence, FuzzTarget } from "../sequence/sequence.js";
import { laneLines, whoWaits, type LaneWording } from "./lanes.js";
import { inWords, wordingOf } from "./wording.js";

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
    case "race":
      return failure.closest.order
        ? "no order of the overlapping calls explains what happened"
        : `${headlineOf(failure.closest.failure)}, whatever the order of the overlapping calls`;
    case "deadlock":
      return `deadlock: ${failure.waiting.length === 1 ? "a call never settles" : `${failure.waiting.length} calls never settle`}`;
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

export function reportOf(
  target: FuzzTarget,
  { sequence, seed, origin, replay }: FoundFailure,
  expected: string,
  actual: string,
): string {
  return [
    `${target.name}: ${headlineOf(sequence.failure!)}${sequence.steps.length === 0 ? " before the first step" : ""}`,
    ...stepLines(sequence, wordingOf(target, sequence)),
    `expected: ${expected}`,
    `actual:   ${actual}`,
    ...modelLines(sequence),
    `seed:     ${seed} (${origin})`,
    ...(replay === undefined
      ? []
      : [`replay:   ${isError(replay) ? `not saved: ${replay.message}` : replay}`]),
  ].join("\n");
}

function stepLines(sequence: Sequence, words: LaneWording): string[] {
  const { steps, failure } = sequence;
  return roundsOf(steps).flatMap((round) => {
    const positions = round.map((step) => steps.indexOf(step));
    if (round[0]!.timing) return laneLines(sequence, positions, words);
    const [at] = positions as [number];
    const ending = failure!.kind === "deadlock" ? "  <- waits here" : "  <- fails here";
    return `${String(at + 1).padStart(3)}. ${words.call(at)}${at === steps.length - 1 ? ending : afterword(round[0]!)}`;
  });
}

/** Overlapping calls leave the model in no one state, so the order that came closest stands in its place. */
function modelLines({ failure, state }: Sequence): string[] {
  if (failure!.kind === "deadlock") return [];
  if (failure!.kind === "race") {
    const { order, failure: last } = failure!.closest;
    if (!order) return [];
    return [`closest:  in the order ${order.map((at) => at + 1).join(", ")}, ${headlineOf(last)}`];
  }
  const afterStep = failure!.kind === "ensures" || failure!.kind === "invariant";
  const shown = show(state);
  const cut = shown.length > LONGEST_STATE ? `${shown.slice(0, LONGEST_STATE)}…` : shown;
  return [`state:    ${cut} (${afterStep ? "after" : "before"} the last step)`];
}

function afterword({ outcome }: PerformedStep): string {
  return !outcome || (outcome.kind === "returned" && outcome.value === undefined)
    ? ""
    : `  ${inWords(outcome)}`;
}

export function contrast(
  target: FuzzTarget,
  sequence: Sequence,
  failure = sequence.failure!,
): [expected: string, actual: string] {
  switch (failure.kind) {
    case "race":
      return contrast(target, sequence, failure.closest.failure);
    case "deadlock":
      return ["every call settles", whoWaits(sequence, failure.waiting, wordingOf(target, sequence))];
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
