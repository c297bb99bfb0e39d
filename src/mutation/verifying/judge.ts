// Judges what one run of one check made of an edit. A catch has still to be confirmed.
import type { Check } from "../../model/graph.js";
import type { Falsifier, FalsifierVerdict, InconclusiveCause } from "../../model/mutation.js";
import { firstLine } from "../clean-check.js";
import { endingOf, type Noticed, type TestCode } from "../failure.js";
import type { FalsifiedFile } from "../falsifiers/locate.js";
import type { ScratchRun } from "../scratch/runner.js";
import { erasesResult } from "./erasure.js";
import { invertsCondition } from "./inversion.js";
import { whyNotRaised } from "./raises.js";

// === CONTRACTS ===
// id: only_an_assertion_catches_a_falsifier
//   given: a falsifier under which a check ends in a slip, times out, or trips the product's own assert
//   then: it is inconclusive, and not caught
//   class: evidence
// === END CONTRACTS ===

export const WRONG_ANSWER = "write an edit that gives a wrong answer";
const ERASING =
  "it erases a result, which any check that looks at the result notices; give a wrong one instead";
const INVERTING =
  "it inverts a whole condition, which a check of either branch notices; force the condition, or move its boundary";

export function judge(
  { outcome, isBuildFailure }: Pick<ScratchRun, "outcome" | "isBuildFailure">,
  check: Pick<Check, "id" | "file" | "line">,
  { files, raises }: { files: FalsifiedFile[] } & Pick<Falsifier, "raises">,
  code: TestCode,
): FalsifierVerdict {
  const ending = endingOf(outcome, code);
  const crashed = (message: string): string => `${check.id} crashed with it (${firstLine(message)})`;
  switch (ending.kind) {
    case "passed":
      return { status: "missed", message: "" };
    case "skipped":
      return inconclusive("not-tried", `${check.id} was skipped with it: ${firstLine(ending.message)}`);
    case "timeout":
      return inconclusive(
        "timeout",
        `${check.id} timed out with it, as a check that asserts nothing would; ${WRONG_ANSWER}`,
      );
    case "own-assert":
      return inconclusive(
        "own-assert",
        `it trips the product's own assert at ${ending.message}, which would fail under any check; have the edit remove that assert too`,
      );
    case "crash":
      return isBuildFailure
        ? inconclusive("does-not-compile", ending.message)
        : inconclusive("crash", `${crashed(ending.message)}; ${WRONG_ANSWER}`);
    case "noticed": {
      // A model's counterexample may have no frame in the project.
      const place = !ending.assertion.file && { file: check.file, line: check.line };
      const assertion = { ...ending.assertion, ...place };
      return { status: "caught", check: check.id, assertion, ...crudeness(files, ending) };
    }
    case "thrown": {
      const { exception, message } = ending;
      const refusal = whyNotRaised(exception, raises ?? exception.name, files, code);
      const remedy = refusal
        ? WRONG_ANSWER
        : `if the code throws that on purpose, add \`raises: ${exception.name}\``;
      if (raises === undefined) return inconclusive("crash", `${crashed(message)}; ${remedy}`);
      if (refusal) return inconclusive("crash", `${crashed(message)}, and ${refusal}`);
      const { file, line, source = "" } = exception.frames[0]!;
      const assertion = { file, line, source, message: firstLine(message) };
      return {
        status: "caught",
        check: check.id,
        assertion,
        ...crudeness(files),
      };
    }
  }
}

export function inconclusive(cause: InconclusiveCause, message: string): FalsifierVerdict {
  return { status: "inconclusive", cause, message };
}

function crudeness(files: FalsifiedFile[], noticed?: Noticed): { blunt?: string } {
  if (noticed?.askedForAnything || erasesResult(files, !!noticed?.sawNothing)) return { blunt: ERASING };
  return invertsCondition(files) ? { blunt: INVERTING } : {};
}
