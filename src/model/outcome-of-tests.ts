// Adds up the tests that one check names, in the same way under every runner and in every mode.
import type { CallTarget } from "./graph.js";
import { type Outcome, worstOf } from "./outcome.js";
import type { CollectedTest } from "./protocol/ride.js";

export interface EndedTest extends CollectedTest {
  /** One for each time that it ended. At least one of a check's tests has one. */
  endings: { outcome: Outcome }[];
}

/** A parametrized test may skip some of its cases, as for another platform. A test that is skipped whole proves nothing. */
export function outcomeOfTests(target: CallTarget, tests: EndedTest[]): Outcome {
  const parametrizedAs = ({ path, template, case: name, key }: EndedTest): string =>
    template === undefined && name === undefined
      ? key
      : JSON.stringify([path.slice(0, -1), template ?? path.at(-1)]);
  const endings = tests.flatMap((test) => test.endings.map(({ outcome }) => ({ test, outcome })));
  const passing = new Set(
    endings.filter(({ outcome }) => outcome.status === "PASS").map(({ test }) => parametrizedAs(test)),
  );
  const isExcused = ({ test, outcome }: (typeof endings)[number]): boolean =>
    outcome.status === "SKIP" &&
    !outcome.isExpectedFailure &&
    parametrizedAs(test) !== test.key &&
    passing.has(parametrizedAs(test));
  const excused = endings.filter(isExcused);
  const isSeveral = target.type === "suite" || tests.length > 1;
  const worst = worstOf(
    endings
      .filter((each) => !isExcused(each))
      .map(({ test, outcome }) => (isSeveral ? about(test, outcome) : outcome)),
  );
  if (worst.status !== "PASS" || excused.length === 0) return worst;
  const { test, outcome } = excused[0]!;
  const why = outcome.status === "SKIP" ? outcome.message : "";
  return {
    status: "PASS",
    note: `${excused.length} of ${tests.length} cases skipped, such as ${quotedName(test)}: ${why}`,
  };
}

/** The outcome, with the name of the test in its message. */
export function about(test: CollectedTest, outcome: Outcome): Outcome {
  const named = (message: string): string =>
    message.startsWith(`case ${test.case}`) && test.path.length === 1
      ? message
      : `${quotedName(test)}: ${message}`;
  if (outcome.status === "PASS") return outcome.note ? { ...outcome, note: named(outcome.note) } : outcome;
  if (outcome.status !== "FAIL") return { ...outcome, message: named(outcome.message) };
  return {
    ...outcome,
    assertion: { ...outcome.assertion, message: named(outcome.assertion.message || "assertion failed") },
  };
}

export function quotedName(test: CollectedTest): string {
  return `"${test.path.join(test.isFunction ? "." : " > ")}${test.case ?? ""}"`;
}
