// Decides whether the outcome of one call is what its transition promised.
import { errorMatches, matches, type MadeUp } from "../model/expectation.js";
import { Fresh } from "../model/fresh.js";
import type { Expectation, TransitionRule } from "../model/rule.js";
import { copy } from "../values/data.js";
import { className } from "../values/show.js";

export type CallOutcome = { kind: "returned"; value: unknown } | { kind: "threw"; error: unknown };

export type SequenceFailure =
  | { kind: "wrong-outcome"; rule: TransitionRule; expected: Expectation; actual: CallOutcome }
  | { kind: "not-fresh"; rule: TransitionRule; repeated: MadeUp; earlierStep: number }
  | { kind: "ensures"; rule: TransitionRule; actual: unknown }
  | { kind: "invariant"; name: string; actual: unknown }
  | { kind: "race"; closest: ClosestOrder }
  | { kind: "deadlock"; waiting: readonly number[] };

/** The order that got furthest, and what the model had against its last call. */
export interface ClosestOrder {
  /** Absent for an invariant that is broken whatever the order. */
  order?: number[];
  failure: SequenceFailure;
}

/** Two failures are the same when this is. Values stay out of it, since shrinking changes them. */
export function signatureOf(failure: SequenceFailure): string {
  if (failure.kind === "race" || failure.kind === "deadlock") return failure.kind;
  if (failure.kind === "invariant") return `invariant\0${failure.name}`;
  const thrown =
    failure.kind === "wrong-outcome" && failure.actual.kind === "threw" && className(failure.actual.error);
  return `${failure.kind}\0${failure.rule.name}\0${thrown}`;
}

/** The usual case, which needs no comparing and no copy: the very primitive that was expected. */
export function isPlainly(expected: Expectation, value: unknown): boolean {
  return (
    typeof value !== "object" &&
    (expected.kind === "returns" ? expected.value === value : expected.kind === "anything")
  );
}

export function meets(
  rule: TransitionRule,
  expected: Expectation,
  actual: CallOutcome,
  madeUp: MadeUp[],
): boolean {
  if (actual.kind === "threw")
    return expected.kind === "raises" && errorMatches(expected.error, actual.error);
  if (expected.kind !== "returns") return expected.kind === "anything";
  return (
    expected.value === actual.value ||
    rule.guarded("returns", () => matches(expected.value, actual.value, madeUp))
  );
}

/** Copied, because teardown may yet change what the system returned. */
export function wrongOutcome(
  rule: TransitionRule,
  expected: Expectation,
  actual: CallOutcome,
): SequenceFailure {
  return { kind: "wrong-outcome", rule, expected: copy(expected), actual: copy(actual) };
}

/** The fresh values of one sequence, each with the step that gave it. */
export class FreshValues {
  readonly #seen = new Map<unknown, { pool: () => string; step: number }[]>();

  /** A failure when one of them was handed out before. */
  admit(rule: TransitionRule, madeUp: readonly MadeUp[], step: number): SequenceFailure | undefined {
    for (const part of madeUp) {
      const { by, path, value } = part;
      if (!(by instanceof Fresh) || by.options.reusable) continue;
      // Worked out only when two values are equal, which is rare.
      const pool = (): string =>
        by.options.pool ?? [rule.operation, ...path.filter((key) => typeof key === "string")].join(".");
      const equal = this.#seen.get(value) ?? [];
      const earlier = equal.find((other) => other.pool() === pool());
      if (earlier) return { kind: "not-fresh", rule, repeated: part, earlierStep: earlier.step };
      this.#seen.set(value, [...equal, { pool, step }]);
    }
    return undefined;
  }
}
