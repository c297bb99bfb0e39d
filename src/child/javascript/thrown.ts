// Describes what a check threw or returned.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import type { AssertionDetail, ErrorReason, Frame, Outcome, Thrown } from "../../model/outcome.js";

const LONGEST_MESSAGE = 64 * 1024;
const LONGEST_VALUE = 4096;

interface Failure {
  name?: unknown;
  code?: unknown;
  message?: unknown;
  stack?: unknown;
  expected?: unknown;
  actual?: unknown;
  matcherResult?: Failure;
}

export function outcomeOfThrow(error: unknown): Outcome {
  return isAssertion(error)
    ? { status: "FAIL", assertion: assertionOf(error) }
    : errorOutcome("exception", error);
}

export function errorOutcome(reason: ErrorReason, error: unknown, context = ""): Outcome {
  const { message, frames } = thrownOf(error, context);
  const name = reason === "exception" && !context ? classOf(error) : undefined;
  return { status: "ERROR", reason, message, frames, ...(name && { thrown: { name } }) };
}

/** A subclass that sets no `name` inherits that of its base, so the constructor is asked. */
function classOf(error: unknown): string | undefined {
  return typeof error === "object" ? (error?.constructor as { name?: string } | undefined)?.name : undefined;
}

/** node:assert, chai, and the `expect` of vitest and jest. */
export function isAssertion(error: unknown): boolean {
  if (typeof error !== "object" || error === null) return false;
  const { code, name, matcherResult } = error as Failure;
  return code === "ERR_ASSERTION" || String(name).endsWith("AssertionError") || matcherResult !== undefined;
}

export function assertionOf(error: unknown): AssertionDetail {
  if (!isAssertion(error)) return { ...thrownOf(error), byException: true };
  const failure = error as Failure;
  // Its message has the expected and the actual outcome already, in words.
  if (failure.name === "Counterexample")
    return { ...thrownOf(error), message: String(failure.message).slice(0, LONGEST_MESSAGE) };
  const { expected, actual } = typeof failure.matcherResult === "object" ? failure.matcherResult : failure;
  const message = String(failure.message).slice(0, LONGEST_MESSAGE);
  // node:assert quotes the expression by position, which in transpiled code is the wrong one; the frame has the right one.
  const quotesSource = message.startsWith("The expression evaluated to a falsy value");
  return {
    ...thrownOf(error),
    message: quotesSource ? "The expression evaluated to a falsy value" : message,
    ...((expected !== undefined || actual !== undefined) && {
      expected: show(expected),
      actual: show(actual),
    }),
  };
}

export function thrownOf(error: unknown, context = ""): Thrown {
  const { name, message, stack } = (error ?? {}) as Failure;
  if (typeof message !== "string") return { message: `${context}threw ${show(error)}`, frames: [] };
  return {
    name: String(name),
    message: `${context}${String(name)}: ${message}`.slice(0, LONGEST_MESSAGE),
    frames: framesOf(String(stack)),
  };
}

export function framesOf(stack: string): Frame[] {
  return stack.split("\n").flatMap((text) => {
    const match =
      text.length < 2000
        ? /^\s+at (?:async )?(?:(.*?) \()?((?:file:\/)?\/.*?|[^\s:(][^:(]*\.[cm]?[jt]sx?):(\d+):\d+\)?$/.exec(
            text,
          )
        : null;
    if (!match) return [];
    // mocha shortens the paths in a stack.
    const file = match[2]!.startsWith("file:") ? fileURLToPath(match[2]!) : resolve(match[2]!);
    return { file, line: Number(match[3]), ...(match[1] && { function: match[1] }) };
  });
}

/** A check speaks by asserting: a returned `false`, or a generator that never ran, must not look like success. */
export function outcomeOfReturn(value: unknown): Outcome {
  // A pretense report is marked with how far its search got, or by an older pretense with `true`.
  const reach: unknown = Reflect.get(Object(value) as object, Symbol.for("msdmd.pretense.report"));
  if (typeof reach === "string") return { status: "PASS", note: reach };
  if (value === undefined || reach === true) return { status: "PASS" };
  const message = isGenerator(value)
    ? "it returned a generator, whose body never ran"
    : `it returned ${show(value)}; a check asserts, and returns nothing`;
  return { status: "ERROR", reason: "returned-value", message };
}

export function isGenerator(value: unknown): boolean {
  return Object.prototype.toString.call(value).endsWith("Generator]");
}

function show(value: unknown): string {
  return inspect(value, { depth: 6, breakLength: 100 }).slice(0, LONGEST_VALUE);
}
