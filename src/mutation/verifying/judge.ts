// Judges what one run of one check made of a falsifier.
import type { Check } from "../../model/graph.js";
import type { FalsifierVerdict, InconclusiveCause } from "../../model/mutation.js";
import { firstLine } from "../clean-check.js";
import {
  askedForAnything,
  type FailedByAssertion,
  endingOf,
  type TestCode,
  vocabularyOf,
} from "../failure.js";
import type { ScratchRun } from "../scratch/runner.js";
import { erasesResult } from "./erasure.js";
import type { PreparedFalsifier } from "./prepare.js";
import { exceptionIn, whyNotRaised } from "./raises.js";

// === CONTRACTS ===
// id: only_an_assertion_catches_a_falsifier
//   given: a falsifier under which a check crashes, times out, or trips the product's own assert
//   then: it is inconclusive, and not caught
//   class: evidence
// === END CONTRACTS ===

export async function judge(
  { outcome, isBuildFailure }: Pick<ScratchRun, "outcome" | "isBuildFailure">,
  check: Pick<Check, "id" | "file" | "line">,
  { files, falsifier: { raises } }: Pick<PreparedFalsifier, "files" | "falsifier">,
  code: TestCode,
): Promise<FalsifierVerdict> {
  const ending = endingOf(outcome, code);
  const inconclusive = (cause: InconclusiveCause, message: string): FalsifierVerdict => ({
    status: "inconclusive",
    cause,
    message,
  });
  const erasing =
    "it erases a result, which any check that looks at the result notices; give a wrong one instead";
  switch (ending.kind) {
    case "passed":
      return { status: "missed", message: "" };
    case "skipped":
      return inconclusive("not-tried", `${check.id} was skipped with it: ${firstLine(ending.message)}`);
    case "timeout":
      return inconclusive(
        "timeout",
        `${check.id} timed out with it, as a check that asserts nothing would; write an edit that gives a wrong answer`,
      );
    case "own-assert":
      return inconclusive(
        "own-assert",
        `it trips the product's own assert at ${ending.message}, which would fail under any check; have the edit remove that assert too`,
      );
    case "asserted": {
      if (wrapsSlip(ending, raises))
        return inconclusive(
          "crash",
          `it crashes the code, and ${check.id} asks only that nothing is thrown; write an edit that gives a wrong answer`,
        );
      const isErased = erasesResult(files, ending.sawNothing) || askedForAnything(ending);
      // A model's counterexample may have no frame in the project.
      const assertion = {
        ...ending.assertion,
        ...(!ending.assertion.file && { file: check.file, line: check.line }),
      };
      return { status: "caught", check: check.id, assertion, ...(isErased && { blunt: erasing }) };
    }
    case "crash": {
      if (isBuildFailure) return inconclusive("does-not-compile", ending.message);
      const exception = exceptionIn(outcome);
      const crashed = `${check.id} crashed with it (${firstLine(ending.message)})`;
      if (!exception) return inconclusive("crash", `${crashed}; write an edit that gives a wrong answer`);
      const refusal = whyNotRaised(exception, raises ?? exception.name, files, code);
      if (raises === undefined) {
        const remedy = refusal
          ? "write an edit that gives a wrong answer"
          : `if the code throws that on purpose, add \`raises: ${exception.name}\``;
        return inconclusive("crash", `${crashed}; ${remedy}`);
      }
      if (refusal) return inconclusive("crash", `${crashed}, and ${refusal}`);
      const { file, line, source = "" } = exception.frames[0]!;
      const assertion = { file, line, source, message: firstLine(ending.message) };
      return {
        status: "caught",
        check: check.id,
        assertion,
        ...(erasesResult(files, false) && { blunt: erasing }),
      };
    }
  }
}

/** An assertion that nothing is thrown turns any crash into a failure. */
function wrapsSlip(ending: FailedByAssertion, raises: string | undefined): boolean {
  const { message, actual = "" } = ending.failure;
  const slips = vocabularyOf(ending.assertion.file)?.slips;
  const named = `${message} ${actual}`.match(/\w+Error\b/g) ?? [];
  return named.some((name) => name !== raises && slips?.test(name));
}
