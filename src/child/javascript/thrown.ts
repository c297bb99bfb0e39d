// Describes what a check threw or returned.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import type { AssertionDetail, ErrorReason, Frame, Origin, Outcome, Thrown } from "../../model/outcome.js";

const LONGEST_MESSAGE = 64 * 1024;
const LONGEST_VALUE = 4096;
const MOST_CAUSES = 5;
/** The classes of what the engine raises by itself. */
const BUILT_IN = /^(?:Type|Reference|Syntax|Range|URI|Eval)Error$/;

interface Failure {
  name?: unknown;
  code?: unknown;
  message?: unknown;
  stack?: unknown;
  expected?: unknown;
  actual?: unknown;
  matcherResult?: Failure;
  syscall?: unknown;
  cause?: unknown;
  errors?: unknown;
}

export function outcomeOfThrow(error: unknown): Outcome {
  return isAssertion(error)
    ? { status: "FAIL", assertion: assertionOf(error) }
    : errorOutcome("exception", error);
}

export function errorOutcome(reason: ErrorReason, error: unknown, context = ""): Outcome {
  const { message, frames } = thrownOf(error, context);
  const name = reason === "exception" && !context ? classOf(error) : undefined;
  return { status: "ERROR", reason, message, frames, ...(name && { thrown: { name, ...originOf(error) } }) };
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
    ...originOf(error),
  };
}

/** It also takes an error that a runner has serialised. */
export function originOf(error: unknown): Origin {
  const [slip, slipBehind] = [slipIn(error), errorsBehind(error, MOST_CAUSES).map(slipIn).find(Boolean)];
  return { ...(slip && { slip }), ...(slipBehind && { slipBehind }) };
}

function errorsBehind(error: unknown, depth: number): unknown[] {
  if (depth === 0 || typeof error !== "object" || error === null) return [];
  const { cause, errors, actual, matcherResult } = error as Failure;
  const found = isAssertion(error) ? [actual, matcherResult?.actual] : [];
  const behind = [cause, ...found, ...(Array.isArray(errors) ? errors.slice(0, MOST_CAUSES) : [])];
  return behind.flatMap((each) => [each, ...errorsBehind(each, depth - 1)]);
}

/** Undefined unless the engine, Node or the system raised the error by itself. */
function slipIn(error: unknown): string | undefined {
  const { name, message, stack, syscall } = (error ?? {}) as Failure;
  if (typeof stack !== "string" || isAssertion(error)) return undefined;
  const isFromNode = /^\s+at (?:.* \()?node:/.test(/^\s+at .*/m.exec(stack)?.[0] ?? "");
  const ownClass = classOf(error);
  const className = ownClass === undefined || ownClass === "Object" ? String(name) : ownClass;
  // Nothing in the error says whether the engine made it, but a statement that makes one has to name its class.
  const isFromEngine = BUILT_IN.test(className) && !lineOf(framesOf(stack)[0]).includes(className);
  return syscall !== undefined || isFromNode || isFromEngine
    ? `${String(name)}: ${String(message).split("\n", 1)[0]!.slice(0, LONGEST_VALUE)}`
    : undefined;
}

function lineOf(frame: Frame | undefined): string {
  try {
    return readFileSync(frame!.file, "utf8").split(/\r\n?|\n/)[frame!.line - 1] ?? "";
  } catch {
    return "";
  }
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
  // A pretense report is marked with how far its search got.
  const reach: unknown = Reflect.get(Object(value) as object, Symbol.for("msdmd.pretense.report"));
  if (typeof reach === "string") return { status: "PASS", note: reach };
  if (value === undefined) return { status: "PASS" };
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
