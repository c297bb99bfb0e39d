// Reads how a check ended: whether an assertion of its own failed, and what that assertion found.
import { LANGUAGES, languageOf } from "../languages/index.js";
import type { Vocabulary } from "../languages/mutating.js";
import type { FailedAssertion } from "../model/mutation.js";
import type { AssertionDetail, Outcome } from "../model/outcome.js";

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
  | FailedByAssertion;

/** An assertion in test code failed, or a model found a counterexample. */
export interface FailedByAssertion {
  kind: "asserted";
  assertion: FailedAssertion;
  failure: AssertionDetail;
  isModel: boolean;
  /** Where it wanted a result, it found none. */
  sawNothing: boolean;
}

export function endingOf(outcome: Outcome, code: Pick<TestCode, "isTest">): CheckEnding {
  if (outcome.status === "PASS") return { kind: "passed" };
  if (outcome.status === "SKIP") return { kind: "skipped", message: outcome.message };
  if (outcome.status === "ERROR")
    return { kind: outcome.reason === "timeout" ? "timeout" : "crash", message: outcome.message };
  const message = outcome.assertion.message.replace(/\u001B\[[\d;]*m/g, "");
  const failure = { ...outcome.assertion, message };
  const [innermost] = failure.frames;
  const isModel = failure.name === "Counterexample";
  // The check may have started a process in any language, and be quoting its dying words.
  const quotesCrash = LANGUAGES.some(({ mutating }) => mutating?.vocabulary?.crashDump.test(message));
  if (failure.byException || quotesCrash || (isModel ? isModelsCrash(message) : !innermost))
    return { kind: "crash", message };
  if (!isModel && !code.isTest(innermost!.file))
    return { kind: "own-assert", message: `${innermost!.file}:${innermost!.line}` };

  const { file = "", line = 1, source = "" } = failure.frames.find((frame) => code.isTest(frame.file)) ?? {};
  const assertion = { file, line, source, message: message.slice(0, LONGEST_MESSAGE) };
  const sawNothing = isModel
    ? /^actual: +returns (?:undefined|null)$/m.test(message)
    : foundNoResult(failure, vocabularyOf(file));
  return { kind: "asserted", assertion, failure, isModel, sawNothing };
}

/** It asked only that some result came back, as a test of truth does, and none did. */
export function askedForAnything({ sawNothing, failure, assertion, isModel }: FailedByAssertion): boolean {
  const isTruthTest = failure.actual !== undefined && failure.expected === "true";
  return (
    sawNothing &&
    !isModel &&
    (isTruthTest || !!vocabularyOf(assertion.file)?.askedForAnything?.test(failure.message))
  );
}

export function vocabularyOf(file: string): Vocabulary | undefined {
  return languageOf(file)?.mutating?.vocabulary;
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
