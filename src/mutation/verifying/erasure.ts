// Tells whether a falsifier erases a result, which makes it blunt.
import type { SourceEdit, Vocabulary } from "../../languages/mutating.js";
import { vocabularyOf } from "../failure.js";
import type { FalsifiedFile } from "../falsifiers/locate.js";
import { around, countMatches } from "../text-edits.js";

const DECISION = /\b(?:if|elif|case|catch|except)\b/;
/** A line that opens a branch, and holds none of its statements. */
const BRANCH_HEAD = /\b(?:if|elif|else|case|catch|except)\b(?:.*[{:)])?$/;

/** `sawNothing`: the assertion that failed found no result where it wanted one. */
export function erasesResult(files: FalsifiedFile[], sawNothing: boolean): boolean {
  return files.some(({ file, before, edits }) => {
    const words = vocabularyOf(file);
    return !!words && edits.some((edit) => erases(before, edit, words, sawNothing));
  });
}

function erases(
  text: string,
  edit: SourceEdit,
  { anyReturn, emptyReturn, absentValue }: Vocabulary,
  sawNothing: boolean,
): boolean {
  const { head, tail } = around(text, edit);
  const [before, after] = [head + text.slice(edit.start, edit.end) + tail, head + edit.replacement + tail];
  const gained = (pattern: RegExp): number => countMatches(pattern, after) - countMatches(pattern, before);
  const absences = (code: string): number =>
    code.split(/\W+/).filter((word) => absentValue.test(word)).length;
  if (sawNothing && absences(after) > absences(before) && gained(DECISION) <= 0) return true;
  const lostValues = gained(emptyReturn) - gained(anyReturn);
  if (gained(emptyReturn) > 0) return lostValues > 0 || (sawNothing && gained(DECISION) <= 0);
  // A guard that goes with its `return` lets the code go on to another result. Any other `return` leaves none.
  const isLastLeft =
    countMatches(anyReturn, after) === 0 && !BRANCH_HEAD.test(lineAbove(text, edit.start - head.length));
  return isLastLeft && lostValues > Math.max(0, -gained(DECISION)) && !(DECISION.test(after) && !sawNothing);
}

function lineAbove(text: string, lineStart: number): string {
  const above = text.slice(0, lineStart).trimEnd();
  return above.slice(above.lastIndexOf("\n") + 1);
}
