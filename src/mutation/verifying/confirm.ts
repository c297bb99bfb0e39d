// Holds a catch against its repeat and its control: the edit took effect, the failure repeats, and it is no slip.
import { relative } from "node:path";
import { languageOf } from "../../languages/index.js";
import type { FalsifierVerdict } from "../../model/mutation.js";
import type { WatchedSlip } from "../../model/probe-event.js";
import { endingOf, vocabularyOf } from "../failure.js";
import type { SourceReader } from "../sources.js";
import { inconclusive, WRONG_ANSWER } from "./judge.js";
import type { TrialAttempt } from "./rounds.js";
import { hasFired } from "./variants.js";

// === CONTRACTS ===
// id: reading_text_catches_nothing
//   given: a check that fails because it searches the edited file's text, whether or not it also runs the code
//   then: the falsifier is not caught
//   class: evidence
//
// id: hidden_slip_catches_nothing
//   given: a falsifier with a typo, whose error becomes a status, an exit code or a test's own call of fail
//   then: it is not caught
//   class: evidence
// === END CONTRACTS ===

export interface Refusal {
  verdict: FalsifierVerdict;
  /** What may be to blame other than the check and the edit: the probes, or a copy that an earlier run damaged. */
  suspect?: "probes" | "probes-or-copy";
  /** The check gave two answers for the same code. */
  isFlaky?: true;
}

/** Undefined where the catch stands. `root` is the scratch copy's. */
export function refusalOf(
  attempt: Required<TrialAttempt>,
  sources: SourceReader,
  root: string,
): Refusal | undefined {
  const { catcher, first, repeat, control } = attempt;
  const { check } = catcher;
  if (control.runs.get(check)!.outcome.status !== "PASS") {
    const message = `${check.id} also fails when only a comment is added, so its failure says nothing of behaviour; have a check run the code, and give the same result each time`;
    return { verdict: inconclusive("fails-on-any-edit", message), suspect: "probes-or-copy" };
  }
  const [once, again] = [first, repeat.runs].map((runs) => endingOf(runs.get(check)!.outcome, sources));
  const message = `${check.id} failed with it once, and not in the same way when the replaced lines were kept in a comment; have it run the code rather than read its text, and give the same result each time`;
  if (again!.kind === "passed") return { verdict: inconclusive("not-repeatable", message), isFlaky: true };
  if (again!.kind !== once!.kind || repeat.log.isDamaged || control.log.isDamaged)
    return { verdict: inconclusive("not-repeatable", message), suspect: "probes" };

  const slip = newSlipIn(attempt, sources, root);
  if (slip) {
    const crashed = `it crashes the code (${slip.message}), and ${check.id} fails only because of that`;
    return { verdict: inconclusive("crash", `${crashed}; ${WRONG_ANSWER}`) };
  }
  if ((once!.kind === "noticed" && once!.isFromCompiler) || tookEffect(attempt, sources)) return undefined;
  const unloaded = attempt.trial.edits.find(
    ({ file }) =>
      hasFired(control.variant, control.log, file, "loaded") &&
      !hasFired(repeat.variant, repeat.log, file, "loaded"),
  );
  return {
    verdict: unloaded
      ? inconclusive("crash", `it keeps ${unloaded.file} from loading; ${WRONG_ANSWER}`)
      : inconclusive(
          "fails-on-any-edit",
          `${check.id} fails with it although the edited code never runs, so it only reads the file; have a check run the code`,
        ),
  };
}

/** Working code raises and handles slips too, so one counts only if the control did not have it. */
function newSlipIn(
  { verdict, repeat, control }: Required<TrialAttempt>,
  sources: SourceReader,
  root: string,
): WatchedSlip | undefined {
  const isTest = (path: string): boolean => path !== "" && sources.isTest(relative(root, path));
  const { file = "", source = "" } = verdict.status === "caught" ? verdict.assertion : {};
  const failsInItsPlace = sources.isTest(file) && !!vocabularyOf(file)?.failsOnAnyError?.test(source);
  const known = new Set(control.log.slips.map(({ key }) => key));
  return repeat.log.slips.find(
    ({ key, raisedIn, seenIn, isGrave }) =>
      !known.has(key) && (failsInItsPlace || (!isTest(raisedIn) && (isGrave || isTest(seenIn)))),
  );
}

function tookEffect(
  { trial, catcher, repeat, control }: Required<TrialAttempt>,
  sources: SourceReader,
): boolean {
  const { observed, isPartlyUnseen } = repeat.runs.get(catcher.check)!;
  return trial.edits.some(({ file }) => {
    const hasRun = hasFired(repeat.variant, repeat.log, file, "entered");
    // Data has to be read by the code under test, so some of that must have been loaded.
    if (hasRun === undefined)
      return (
        !!languageOf(file) || observed.everything || observed.read.some((each) => sources.products.has(each))
      );
    // Another process that never loads the file, edited or not, may be a compiler that checks it.
    const isEverLoaded = [repeat, control].some(({ variant, log }) => hasFired(variant, log, file, "loaded"));
    return hasRun || (isPartlyUnseen && !isEverLoaded);
  });
}
