// The error that a failure becomes. Its message is the whole report, since every reporter prints that.
import { passed } from "../model/rule.js";
import { isError } from "../values/show.js";
import { contrast, type FoundFailure, reportOf } from "./finding.js";
import type { SequenceFailure } from "../sequence/judge.js";
import type { Sequence, FuzzTarget } from "../sequence/sequence.js";

export const findings = new WeakMap<Counterexample, { target: FuzzTarget; sequence: Sequence }>();

export class Counterexample extends Error {
  override name = "Counterexample";
  readonly code = "ERR_ASSERTION";
  /** In words, such as "returns 3" or "throws Overdrawn". */
  readonly expected: string;
  readonly actual: string;
  readonly seed: number;
  // Not enumerable, so that test runners do not print the report a second time.
  /** `race`: no order of calls that overlapped explains what happened. `deadlock`: calls never settled. */
  declare readonly kind: "sequence" | "race" | "deadlock";
  /** The active transition, which is absent when an invariant fails before the first step. */
  declare readonly transition: string | undefined;
  /** The shrunk sequence, with the values of its last run. The last step is the one that failed. */
  declare readonly steps: readonly {
    transition: string;
    operation: string | undefined;
    args: readonly unknown[];
    /** Present where the step overlapped with others. */
    lane?: number;
  }[];
  declare readonly state: unknown;
  declare readonly replay: string | undefined;
  /** With `keepGoing`, the failures after this one. */
  declare readonly others: readonly Counterexample[];

  /** @internal */
  constructor(target: FuzzTarget, finding: FoundFailure, others: readonly Counterexample[] = []) {
    const { sequence, seed, replay } = finding;
    const { redact } = target.censor;
    const [expected, actual] = contrast(target, sequence).map(redact) as [string, string];
    const report = redact(reportOf(target, finding, expected, actual));
    super([report, ...others.map(({ message }) => message)].join("\n\n"), causeOf(sequence.failure!, target));
    // Reports point at the first frame, and the line that threw says more than the call of fuzz().
    const thrownAt = isError(this.cause) ? (this.cause.stack?.match(/^ +at .*$/gm) ?? []) : [];
    if (thrownAt.length > 0) this.stack = [`${this.name}: ${this.message}`, ...thrownAt].join("\n");
    this.expected = expected;
    this.actual = actual;
    this.seed = seed;
    const steps = sequence.steps.map(({ rule, args, timing }) => ({
      transition: rule.name,
      operation: rule.operation,
      args: passed(args),
      ...(timing && { lane: timing.lane }),
    }));
    const { kind } = sequence.failure!;
    const quiet = {
      kind: kind === "race" || kind === "deadlock" ? kind : "sequence",
      transition: steps.at(-1)?.transition,
      steps,
      state: sequence.state,
      others,
      replay: typeof replay === "string" ? replay : undefined,
    };
    for (const [key, value] of Object.entries(quiet)) Object.defineProperty(this, key, { value });
    findings.set(this, { target, sequence });
  }
}

/** What the system threw keeps its stack, unless that could carry a secret past the censor. */
function causeOf(failure: SequenceFailure, target: FuzzTarget): ErrorOptions | undefined {
  if (failure.kind === "race") return causeOf(failure.closest.failure, target);
  if (failure.kind === "not-fresh" || failure.kind === "deadlock" || target.settings.secrets.length > 0)
    return undefined;
  const cause =
    failure.kind !== "wrong-outcome"
      ? failure.actual
      : failure.actual.kind === "threw" && failure.actual.error;
  return isError(cause) ? { cause } : undefined;
}
