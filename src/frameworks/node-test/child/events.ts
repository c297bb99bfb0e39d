// Reads node:test's own events into outcomes.
import type { Outcome } from "../../../model/outcome.js";
import { send } from "../../../child/javascript/channel.js";
import { end, skipped } from "../../../child/javascript/selection.js";
import { assertionOf, errorOutcome, outcomeOfThrow, thrownOf } from "../../../child/javascript/thrown.js";

type Failure = Error & { failureType?: string };

export interface TestEvent {
  type: string;
  data: {
    name: string;
    nesting: number;
    skip?: unknown;
    todo?: unknown;
    expectFailure?: unknown;
    details?: { type?: string; error?: Failure };
  };
}

interface Expected {
  path: string[];
  keys: number[];
  hasStarted: boolean;
  /** The first subtest that did not pass. */
  subtest?: Outcome;
}

const expected: Expected[] = [];
const path: string[] = [];

export function expectTest(titles: string[], keys: number[]): Expected {
  expected.push({ path: titles, keys, hasStarted: false });
  return expected.at(-1)!;
}

export function onTestEvent({ type, data }: TestEvent): void {
  if (type === "test:start") path.splice(data.nesting, Infinity, data.name);
  if (type !== "test:pass" && type !== "test:fail") return;
  const here = [...path.slice(0, data.nesting), data.name];
  const test = expected.find((each) => each.path.every((title, at) => here[at] === title));
  const error = data.details?.error;
  const skip = data.skip ?? data.todo ?? data.expectFailure;

  if (!test || (data.details?.type === "suite" && here.length === test.path.length)) {
    // A suite's or the file's own failure, such as an `after` hook that threw.
    if (error && error.failureType !== "subtestsFailed")
      send({ type: "trouble", thrown: thrownOf(error.cause ?? error, `in "${data.name}": `) });
  } else if (here.length > test.path.length) {
    if (skip !== undefined) test.subtest ??= skipped(`the subtest "${data.name}" was skipped`);
    else if (error && (test.subtest?.status ?? "SKIP") === "SKIP") test.subtest = subtestOutcome(error);
  } else {
    expected.splice(expected.indexOf(test), 1);
    end(
      test.keys,
      error && skip === undefined
        ? failureOutcome(error, test)
        : skip !== undefined
          ? skipped(skip)
          : (test.subtest ?? { status: "PASS" }),
    );
  }
}

function subtestOutcome(error: Failure): Outcome {
  if (error.failureType === "cancelledByParent")
    return {
      status: "ERROR",
      reason: "crash",
      message: "a subtest had not finished when its test ended; await it",
    };
  return { status: "FAIL", assertion: assertionOf(error.cause ?? error) };
}

function failureOutcome(error: Failure, { hasStarted, subtest }: Expected): Outcome {
  const cause = error.cause ?? error;
  switch (error.failureType) {
    case "subtestsFailed":
      return subtest && subtest.status !== "SKIP" ? subtest : subtestOutcome(error);
    case "hookFailed":
      return errorOutcome(hasStarted ? "exception" : "load", cause, "a hook failed: ");
    case "testTimeoutFailure":
      return { status: "ERROR", reason: "timeout", message: error.message };
    case "testCodeFailure":
      return error.message.startsWith("plan expected")
        ? { status: "FAIL", assertion: { message: error.message, frames: [] } }
        : outcomeOfThrow(cause);
    case "cancelledByParent":
      return {
        status: "ERROR",
        reason: hasStarted ? "crash" : "load",
        message: hasStarted ? `it never settled: ${error.message}` : "its suite failed before it could start",
      };
    default:
      return errorOutcome(
        "crash",
        cause,
        error.failureType === "unhandledRejection" ? "a rejection that nobody awaited: " : "",
      );
  }
}
