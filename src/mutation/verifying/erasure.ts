// Tells whether a falsifier erases a result, which makes it blunt.
import type { SourceEdit, Vocabulary } from "../../languages/mutating.js";
import { vocabularyOf } from "../failure.js";
import type { FalsifiedFile } from "../falsifiers/locate.js";
import { around, countMatches } from "../text-edits.js";

const RETURN = /\breturn\b/;
const DECISION = /\b(?:if|elif|case|catch|except)\b/;
/** A line that opens a branch, and holds none of its statements. */
const BRANCH_HEAD = /\b(?:if|elif|else|case|catch|except)\b(?:.*[{:)])?$/;
const EMPTY_BLOCK = /\{\s*\}|:\s*pass\b/;

/** `sawNothing`: the assertion that failed found no result where it wanted one. */
export function erasesResult(files: FalsifiedFile[], sawNothing: boolean): boolean {
  return files.some(({ file, before, edits }) => {
    const words = vocabularyOf(file);
    return !!words && edits.some((edit) => erases(before, edit, words, sawNothing));
  });
}

function erases(text: string, edit: SourceEdit, words: Vocabulary, sawNothing: boolean): boolean {
  const { head, tail } = around(text, edit);
  const [before, after] = [head + text.slice(edit.start, edit.end) + tail, head + edit.replacement + tail];
  const gained = (pattern: RegExp): number => countMatches(pattern, after) - countMatches(pattern, before);
  const absences = (code: string): number =>
    code.split(/\W+/).filter((word) => words.absentValue.test(word)).length;

  // A value that was returned has given way to nothing.
  const emptied = gained(words.emptyReturn);
  if (emptied > 0 && emptied > gained(words.anyReturn)) return true;
  // The edit puts nothing in a result's way, under no condition of its own, and nothing is what came back.
  if (sawNothing && gained(DECISION) <= 0 && (emptied > 0 || absences(after) > absences(before))) return true;

  // A guard that goes with its `return` lets the code go on to another result. Any other `return` leaves none.
  const above = text
    .slice(0, edit.start - head.length)
    .trimEnd()
    .split("\n")
    .at(-1)!;
  const lostValues = emptied - gained(RETURN);
  if (RETURN.test(after) || BRANCH_HEAD.test(above) || lostValues <= Math.max(0, -gained(DECISION)))
    return false;
  const below = text
    .slice(edit.end + tail.length)
    .trimStart()
    .slice(0, 1);
  return sawNothing || (!DECISION.test(after) && EMPTY_BLOCK.test(`${above}\n${after}\n${below}`));
}
