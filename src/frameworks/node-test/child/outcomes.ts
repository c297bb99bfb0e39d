// Reads node:test's account of a failure into an outcome.
import { assertionOf, errorOutcome, outcomeOfThrow } from "../../../child/javascript/thrown.js";
import type { Outcome } from "../../../model/outcome.js";
import type { NodeTestFailure } from "./internals.js";

export function failureOutcome(
  error: NodeTestFailure,
  hasStarted: boolean,
  subtest: Outcome | undefined,
): Outcome {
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

export function subtestOutcome(error: NodeTestFailure, title?: string): Outcome {
  if (error.failureType === "cancelledByParent")
    return {
      status: "ERROR",
      reason: "crash",
      message: "a subtest had not finished when its test ended; await it",
    };
  const assertion = assertionOf(error.cause ?? error);
  return {
    status: "FAIL",
    assertion: { ...assertion, message: `${title ? `"${title}": ` : ""}${assertion.message}` },
  };
}

export function isUncaught(error: NodeTestFailure): boolean {
  return error.failureType === "uncaughtException" || error.failureType === "unhandledRejection";
}
