// Reads Playwright's result of a test into an outcome.
import { reportedError } from "../../../child/javascript/reported-error.js";
import { skipped } from "../../../child/javascript/testing/registering.js";
import { errorOutcome, outcomeOfThrow } from "../../../child/javascript/thrown.js";
import type { Outcome } from "../../../model/outcome.js";
import type { TestAttempt, TestCase, TestError, TestStep } from "./api.js";

/** `last` is the test's last attempt. */
export function outcomeOfCase({ expectedStatus, results }: TestCase, last: TestAttempt): Outcome {
  const { status, errors, steps } = last;
  if (status === "skipped" && expectedStatus === "skipped") return skipped(undefined);
  if (status === "skipped" || status === "interrupted")
    return { status: "ERROR", reason: "not-run", message: "Playwright gave it up after another failure" };
  if (expectedStatus === "failed")
    return status === "failed"
      ? {
          status: "SKIP",
          reason: "skipped",
          message: "the test is expected to fail",
          isExpectedFailure: true,
        }
      : { status: "FAIL", assertion: { message: "the test is expected to fail, and did not", frames: [] } };
  // A snapshot that was compared and found equal leaves no attachment.
  if (status === "passed" && last.attachments.some(({ name }) => /-expected\.\w+$/.test(name)))
    return { status: "ERROR", reason: "crash", message: "a snapshot was written, not compared: run again" };
  if (status === "passed")
    return results.some((each) => each.status === "failed" || each.status === "timedOut")
      ? { status: "ERROR", reason: "flaky", message: "it passed only when Playwright retried it" }
      : { status: "PASS" };

  const [first = {}] = errors;
  const error = errorOf(first);
  const isCause = (step: TestStep): boolean => step.error?.message === first.message;
  const hooks = steps.find((step) => step.category === "hook" && isCause(step));
  if (status === "timedOut") return errorOutcome("timeout", error);
  if (first.message?.includes("process exited unexpectedly")) return errorOutcome("crash", error);
  if (hooks) return errorOutcome(hooks === steps[0] ? "load" : "exception", error, "a hook failed: ");
  const isExpectation = allSteps(steps).some((step) => step.category === "expect" && isCause(step));
  return outcomeOfThrow(isExpectation ? { ...error, name: "AssertionError" } : error);
}

export function errorOf({ message, value, stack = "", cause }: TestError): object {
  return { ...reportedError(message ?? `threw ${value}`, stack), ...(cause && { cause: errorOf(cause) }) };
}

function allSteps(steps: TestStep[]): TestStep[] {
  return steps.flatMap((step) => [step, ...allSteps(step.steps)]);
}
