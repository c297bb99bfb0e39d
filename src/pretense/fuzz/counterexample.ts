// The error that a failure becomes. Its message is the whole report, since every reporter prints that.
import { passed } from "../model/rule.js";
import { rewrite } from "../values/data.js";
import { Reference } from "../values/reference.js";
import { isError, show, showCall, Verbatim } from "../values/show.js";
import type { Failure, Outcome } from "./judge.js";
import type { Performed, Sequence, Subject } from "./sequence.js";
import { stepsOf, type Step } from "./trace.js";

export interface Finding {
  sequence: Sequence;
  seed: number;
  /** How it was come by, in words. */
  origin: string;
  /** The file that holds it, or why it could not be saved. */
  replay: string | Error | undefined;
}

export const findings = new WeakMap<Counterexample, { subject: Subject; sequence: Sequence }>();

const LONGEST_STATE = 2000;

export class Counterexample extends Error {
  override name = "Counterexample";
  readonly code = "ERR_ASSERTION";
  /** In words, such as "returns 3" or "throws Overdrawn". */
  readonly expected: string;
  readonly actual: string;
  readonly seed: number;
  // Not enumerable, so that test runners do not print the report a second time.
  /** The active transition, which is absent when an invariant fails before the first step. */
  declare readonly transition: string | undefined;
  /** The shrunk sequence, with the values of its last run. The last step is the one that failed. */
  declare readonly steps: readonly {
    transition: string;
    operation: string | undefined;
    args: readonly unknown[];
  }[];
  declare readonly state: unknown;
  declare readonly replay: string | undefined;
  /** With `keepGoing`, the failures after this one. */
  declare readonly others: readonly Counterexample[];

  /** @internal */
  constructor(subject: Subject, finding: Finding, others: readonly Counterexample[] = []) {
    const { sequence, seed, replay } = finding;
    const { redact } = subject.censor;
    const [expected, actual] = contrast(sequence.failure!).map(redact) as [string, string];
    const report = redact(reportOf(subject, finding, expected, actual));
    super(
      [report, ...others.map(({ message }) => message)].join("\n\n"),
      causeOf(sequence.failure!, subject),
    );
    // Reports point at the first frame, and the line that threw says more than the call of fuzz().
    const thrownAt = isError(this.cause) ? (this.cause.stack?.match(/^ +at .*$/gm) ?? []) : [];
    if (thrownAt.length > 0) this.stack = [`${this.name}: ${this.message}`, ...thrownAt].join("\n");
    this.expected = expected;
    this.actual = actual;
    this.seed = seed;
    const steps = sequence.steps.map(({ rule, args }) => ({
      transition: rule.name,
      operation: rule.operation,
      args: passed(args),
    }));
    const quiet = {
      transition: steps.at(-1)?.transition,
      steps,
      state: sequence.state,
      others,
      replay: typeof replay === "string" ? replay : undefined,
    };
    for (const [key, value] of Object.entries(quiet)) Object.defineProperty(this, key, { value });
    findings.set(this, { subject, sequence });
  }
}

export function headlineOf(failure: Failure): string {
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
export function referredSteps(steps: readonly Step[]): Set<number> {
  const referred = new Set<number>();
  rewrite(
    steps.map(({ args }) => args),
    (part) => void (part instanceof Reference && referred.add(part.step)),
  );
  return referred;
}

function reportOf(
  { name }: Subject,
  { sequence, seed, origin, replay }: Finding,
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

function callOf({ rule, args }: Step): string {
  const named = rewrite(passed(args), (part) =>
    part instanceof Reference ? { with: new Verbatim(part.source()) } : undefined,
  );
  return showCall(rule.operation ?? `given ${rule.name}`, named as unknown[]);
}

function afterword({ outcome }: Performed): string {
  return !outcome || (outcome.kind === "returned" && outcome.value === undefined)
    ? ""
    : `  ${inWords(outcome)}`;
}

function inWords(outcome: Outcome): string {
  return outcome.kind === "threw" ? `throws ${show(outcome.error)}` : `returns ${show(outcome.value)}`;
}

function contrast(failure: Failure): [expected: string, actual: string] {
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

/** What the system threw keeps its stack, unless that could carry a secret past the censor. */
function causeOf(failure: Failure, { settings }: Subject): ErrorOptions | undefined {
  if (failure.kind === "not-fresh" || settings.secrets.length > 0) return undefined;
  const cause =
    failure.kind !== "wrong-outcome"
      ? failure.actual
      : failure.actual.kind === "threw" && failure.actual.error;
  return isError(cause) ? { cause } : undefined;
}
