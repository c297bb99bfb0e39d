// Reads a check's outcome from the compiler's errors.
import type { Outcome } from "../../../../../model/outcome.js";
import type { CompilerError } from "./compilation.js";
import { holds, type TypedTest, type WrittenTests } from "./written-tests.js";

// === CONTRACTS ===
// id: type_check_needs_the_compiler
//   given: a vitest or jest check whose only assertions are about types
//   then: it passes only if the project's compiler checked its file and found no error in it
//   class: evidence
// === END CONTRACTS ===

/** A name, a module or an export that does not exist. The compiler gives it a type that says nothing of the promise. */
const UNKNOWN_NAME = new Set([2304, 2305, 2307, 2552, 2694, 2724]);

/** The codes that the compiler's parser can give. One of their range is about types: that of `satisfies`. */
const SYNTAX = /^(?:[18]\d{3}|17\d{3}|180(?:09|16|26|29|30)|2(?:427|457|657|754|809|819)|618[89])$/;
const NOT_SATISFIED = 1360;

/** `errors` are those of the whole program. */
export function verdictOn(
  file: string,
  test: TypedTest,
  written: WrittenTests,
  errors: CompilerError[],
): Outcome {
  const offsetOf = ({ line, column }: CompilerError): number => written.offsetOf(line, column);
  const inFile = errors.filter((error) => error.file === file);
  const own = inFile.find((error) => holds(test, offsetOf(error)));
  // After an error in its options or in any file's syntax, the compiler checks no types.
  const hasStopped = errors.some(({ code }) => code === 0) || !errors.some(isAboutTypes);
  const obstacle =
    (hasStopped ? errors[0] : undefined) ??
    inFile.find((error) => !holds(test, offsetOf(error)) && !written.isInAnyTest(offsetOf(error))) ??
    (own && errors.find((error) => error.file !== file && UNKNOWN_NAME.has(error.code)));
  if (obstacle) {
    const { message, frames } = describe(obstacle);
    return { status: "ERROR", reason: "load", message: `it does not compile: ${message}`, frames };
  }
  if (!own) return { status: "PASS" };
  const slip = UNKNOWN_NAME.has(own.code) && { slip: describe(own).message };
  return { status: "FAIL", assertion: { ...describe(own), isFromCompiler: true, ...slip } };
}

function isAboutTypes({ code, file }: CompilerError): boolean {
  const isSyntax = code !== NOT_SATISFIED && SYNTAX.test(String(code));
  return !!file && !file.endsWith(".json") && !isSyntax;
}

function describe({ file, line, code, message }: CompilerError): {
  message: string;
  frames: { file: string; line: number }[];
} {
  return { message: `TS${code}: ${message}`, frames: file ? [{ file, line }] : [] };
}
