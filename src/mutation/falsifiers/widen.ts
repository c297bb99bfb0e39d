// Turns changes to a text into edits whose `find` occurs exactly once in it.
import type { SourceEdit } from "../../languages/mutating.js";
import type { FalsifierEdit } from "../../model/mutation.js";
import { occurrencesOf } from "./locate.js";
import { applyEdits, indentOf, lineStart } from "../text-edits.js";

export type WrittenEdit = Omit<FalsifierEdit, "line">;

interface Passage {
  start: number;
  end: number;
  changes: SourceEdit[];
}

/** The changes are in order, and the text is not empty. Whole lines are taken, since a reviewer reads the result. */
export function uniqueEdits(file: string, text: string, changes: SourceEdit[]): WrittenEdit[] {
  const passages: Passage[] = [];
  for (const change of changes) {
    let passage = widened(text, change);
    // A text that holds a unique one is unique too, so passages that meet are simply joined.
    while (passages.length > 0 && passages.at(-1)!.end > passage.start) {
      const earlier = passages.pop()!;
      const [start, end] = [Math.min(earlier.start, passage.start), Math.max(earlier.end, passage.end)];
      passage = { start, end, changes: [...earlier.changes, ...passage.changes] };
    }
    passages.push(passage);
  }
  return passages.map(({ start, end, changes: own }) => {
    const find = text.slice(start, end);
    const shifted = own.map((change) => ({
      ...change,
      start: change.start - start,
      end: change.end - start,
    }));
    return { file, ...trimmed(find, applyEdits(find, shifted), text) };
  });
}

function widened(text: string, change: SourceEdit): Passage {
  const nextLine = (offset: number): number => text.indexOf("\n", offset) + 1 || text.length;
  let start = lineStart(text, change.start);
  let end = change.end === lineStart(text, change.end) ? change.end : nextLine(change.end);
  const isUnique = (): boolean =>
    text.slice(start, end).trim() !== "" && occurrencesOf(text.slice(start, end), text).length === 1;
  for (let step = 0; !isUnique() && end - start < text.length; step++) {
    if (start > 0 && (step % 2 === 0 || end === text.length)) start = lineStart(text, start - 1);
    else end = nextLine(end);
  }
  return { start, end, changes: [change] };
}

/** Without the indentation and the last line end that both sides share, where `find` stays unique. */
function trimmed(find: string, replace: string, text: string): { find: string; replace: string } {
  const isOneLine = [find, replace].every((each) => each.trim() !== "" && !each.trimEnd().includes("\n"));
  const from = isOneLine && indentOf(find) === indentOf(replace) ? indentOf(find).length : 0;
  const to = find.endsWith("\n") && replace.endsWith("\n") ? -1 : undefined;
  const short = { find: find.slice(from, to), replace: replace.slice(from, to) };
  return occurrencesOf(short.find, text).length === 1 ? short : { find, replace };
}
