// Reads an outcome from the errors that vitest or jest recorded for a test.
import { stripVTControlCharacters } from "node:util";
import type { AssertionDetail, ErrorReason, Outcome, Thrown } from "../../../../model/outcome.js";
import {
  assertionOf,
  errorOutcome,
  framesOf,
  isAssertion,
  originOf,
  thrownOf,
} from "../../../../child/javascript/thrown.js";

interface Recorded {
  name?: unknown;
  message?: unknown;
  stack?: unknown;
  expected?: unknown;
  actual?: unknown;
  /** vitest has already turned the error into data, and its values into text. */
  constructor?: unknown;
}

type ErrorOutcome = Extract<Outcome, { status: "ERROR" }>;

const LONGEST_VALUE = 4096;

/** Failures of `expect` that are thrown as plain errors. */
const EXPECTATION =
  /^(?:Snapshot .* mismatched|expected (?:any )?number of assertion|promise (?:resolved|rejected) ".*" instead of|snapshot function didn't throw|Matcher did not succeed in|Received function did not throw|expect[.(])/s;
const TIMEOUT = /^(?:(?:Test|Hook) timed out in \d+|Exceeded timeout of \d+)/;
const EXIT = /^process\.exit unexpectedly called/;

export const SKIPPED = {
  status: "SKIP",
  reason: "skipped",
  message: "the test is marked skip or todo",
} as const;
export const EXPECTED_TO_FAIL: Outcome = {
  ...SKIPPED,
  message: "the test is expected to fail",
  isExpectedFailure: true,
};
export const WROTE_SNAPSHOT: Outcome = {
  status: "FAIL",
  assertion: {
    message: "the runner has only just written this test's snapshot: review it, and run again",
    frames: [],
  },
};

/** How far a test's own body got. Undefined where its set-up kept it from starting. */
export type BodyRun = { thrown?: unknown } | undefined;

export function outcomeOfErrors(errors: unknown[], body: BodyRun): Outcome {
  const [error] = errors;
  const text = textOf(error);
  if (TIMEOUT.test(text)) return failure("timeout", error);
  if (EXIT.test(text)) return failure("crash", error);
  if (!body) return failure("load", error, "in set-up: ");
  // What the body threw still holds the values that vitest has turned into text in its own record.
  if (isExpectation(error))
    return { status: "FAIL", assertion: { ...detailOf(error), ...originOf(body.thrown) } };
  const { thrown } = errorOutcome("exception", body.thrown) as ErrorOutcome;
  return { ...failure("exception", error), ...(thrown && { thrown }) };
}

export function flaky(firstError: unknown): Outcome {
  return failure("flaky", firstError, "passed only on the runner's own retry; the first try ended with: ");
}

export function thrownBy(error: unknown, context = ""): Thrown {
  const { name, stack } = Object(error) as Recorded;
  // The runners record some errors as bare text, or as an object with no class.
  if (name === undefined && textOf(error))
    return { message: context + textOf(error), frames: framesOf(String(stack)) };
  const thrown = thrownOf(error, context);
  return { ...thrown, message: stripVTControlCharacters(thrown.message) };
}

function failure(reason: ErrorReason, error: unknown, context = ""): ErrorOutcome {
  const { message, frames } = thrownBy(error, context);
  return { status: "ERROR", reason, message, frames };
}

function isExpectation(error: unknown): boolean {
  const { constructor } = Object(error) as Recorded;
  const kind = typeof constructor === "function" ? constructor.name : String(constructor);
  return isAssertion(error) || /Jest(?:Extend|Assertion)Error/.test(kind) || EXPECTATION.test(textOf(error));
}

function detailOf(error: unknown): AssertionDetail {
  const { constructor, name, expected, actual } = error as Recorded;
  const { message, ...detail } = isAssertion(error)
    ? assertionOf(error)
    : { ...thrownBy(error), message: textOf(error) };
  if (typeof constructor === "function" || name === "Counterexample")
    return { ...detail, message: stripVTControlCharacters(message) };
  const { expected: _expected, actual: _actual, ...rest } = detail as Omit<AssertionDetail, "message">;
  const hasValues = [expected, actual].some((value) => typeof value === "string" && value !== "undefined");
  return {
    ...rest,
    message: stripVTControlCharacters(message),
    ...(hasValues && {
      expected: String(expected).slice(0, LONGEST_VALUE),
      actual: String(actual).slice(0, LONGEST_VALUE),
    }),
  };
}

function textOf(error: unknown): string {
  const { message } = Object(error) as Recorded;
  const text = typeof error === "string" ? error : typeof message === "string" ? message : "";
  return stripVTControlCharacters(text.slice(0, 64 * 1024));
}
