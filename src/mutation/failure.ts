// Reads how a check ended: whether it failed on the test's side, and by no slip. docs/mutation.md has the rule.
import { stripVTControlCharacters } from "node:util";
import { LANGUAGES, languageOf } from "../languages/index.js";
import type { Vocabulary } from "../languages/mutating.js";
import type { FailedAssertion } from "../model/mutation.js";
import type { AssertionDetail, Frame, Outcome } from "../model/outcome.js";

// === CONTRACTS ===
// id: products_own_assert_is_a_crash
//   given: a mutant that only trips an assert in the product
//   then: it counts as crashed, and earns nothing
//   class: evidence
// === END CONTRACTS ===

const LONGEST_MESSAGE = 500;

export interface TestCode {
  isTest(file: string): boolean;
  text(file: string): string;
}

export type CheckEnding =
  | { kind: "passed" }
  | { kind: "timeout" | "crash" | "own-assert" | "skipped"; message: string }
  /** The project's own code raised an exception on purpose, or a library that it called did. */
  | { kind: "thrown"; message: string; exception: AssertionDetail & { name: string } }
  | Noticed;

/** The test, a helper or a library that they called raised the failure, or a model found a counterexample. */
export interface Noticed {
  kind: "noticed";
  assertion: FailedAssertion;
  isFromCompiler: boolean;
  /** Where it wanted a result, it found none. */
  sawNothing: boolean;
  /** It found none, and any at all would have passed, as in a test of truth. */
  askedForAnything: boolean;
}

export function endingOf(outcome: Outcome, code: Pick<TestCode, "isTest">): CheckEnding {
  if (outcome.status === "PASS") return { kind: "passed" };
  if (outcome.status === "SKIP") return { kind: "skipped", message: outcome.message };
  if (outcome.status === "FAIL") return endingOfFailure(outcome.assertion, code);
  const { reason, message, frames = [], thrown } = outcome;
  return reason === "exception" && thrown
    ? endingOfFailure({ ...thrown, message, frames, byException: true }, code)
    : { kind: reason === "timeout" ? "timeout" : "crash", message };
}

export function vocabularyOf(file: string): Vocabulary | undefined {
  return languageOf(file)?.mutating?.vocabulary;
}

function endingOfFailure(failure: AssertionDetail, code: Pick<TestCode, "isTest">): CheckEnding {
  const { name, frames, slip, slipBehind, byException, actual, expected = "" } = failure;
  const message = stripVTControlCharacters(failure.message);
  const [innermost] = frames;
  const isTest = ({ file, function: inside = "" }: Frame): boolean =>
    code.isTest(file) || !!vocabularyOf(file)?.embeddedTest?.test(inside);
  const isModel = name === "Counterexample";
  // The check may have started a process in any language, and be quoting its dying words.
  const quotesCrash = LANGUAGES.some(({ mutating }) => mutating?.vocabulary?.crashDump.test(message));
  if (slip || quotesCrash || (isModel ? isModelsCrash(message) : !innermost))
    return { kind: "crash", message };
  if (!isModel && !isTest(innermost!)) {
    if (!byException) return { kind: "own-assert", message: `${innermost!.file}:${innermost!.line}` };
    return name ? { kind: "thrown", message, exception: { ...failure, name } } : { kind: "crash", message };
  }
  if (slipBehind) return { kind: "crash", message: slipBehind };

  const { file = "", line = 1, source = "" } = frames.find(isTest) ?? {};
  const words = vocabularyOf(file);
  const sawNothing = isModel
    ? /^actual: +returns (?:undefined|null)$/m.test(message)
    : foundNoResult({ ...failure, message }, words);
  const isTruthTest = actual !== undefined && expected === "true";
  return {
    kind: "noticed",
    assertion: { file, line, source, message: message.slice(0, LONGEST_MESSAGE) },
    isFromCompiler: !!failure.isFromCompiler,
    sawNothing,
    askedForAnything: sawNothing && !isModel && (isTruthTest || !!words?.askedForAnything?.test(message)),
  };
}

/** pretense reports an exception that the model did not foresee as a counterexample too. */
function isModelsCrash(message: string): boolean {
  return /^actual: +throws/m.test(message) && !/^expected: +throws/m.test(message);
}

function foundNoResult(
  { actual, expected = "", message }: AssertionDetail,
  words: Vocabulary | undefined,
): boolean {
  if (!words || words.sawNoException?.test(message) || words.absentValue.test(expected)) return false;
  return actual === undefined ? !!words.sawAbsent?.test(message) : words.absentValue.test(actual.trim());
}
