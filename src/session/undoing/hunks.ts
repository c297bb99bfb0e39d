// Splits a change to one file into hunks, each with the edit that undoes it, and tells which of them change no behaviour.
import { diffLines } from "diff";
import { languageOf, markerOf } from "../../languages/index.js";
import type { SourceEdit } from "../../languages/mutating.js";
import { codeOf } from "../../mutation/falsifiers/following/tokens.js";
import { applyEdits } from "../../mutation/text-edits.js";
import { lineFinder } from "../../parser/regions.js";
import type { PlacedEdit } from "./edit.js";

/** Comparing takes time with the square of this. A file that differs in more lines is one hunk. */
const MOST_CHANGED_LINES = 3000;

/** Both texts have \n line ends, and are empty where the file does not exist. */
export interface TextChange {
  file: string;
  before: string;
  after: string;
}

/** As an edit of the changed text, it undoes the hunk. */
export interface ChangeHunk extends PlacedEdit {
  /** Its first line in the changed text. */
  line: number;
  /** The text that `replacement` takes the place of. */
  added: string;
  /** It changes only comments, types or layout. */
  isInert: boolean;
}

export async function hunksOf({ file, before, after }: TextChange): Promise<ChangeHunk[]> {
  const behaviour = await behaviourOf(file, after);
  const isSame = async (text: string): Promise<boolean> =>
    behaviour !== undefined && (await behaviourOf(file, text)) === behaviour;
  const [isAllInert, lineAt] = [await isSame(before), lineFinder(after)];
  const hunks: ChangeHunk[] = [];
  for (const whole of differences(after, before)) {
    const isInert = isAllInert || (await isSame(applyEdits(after, [whole])));
    const edit = isInert ? whole : withoutComments(file, after, whole);
    hunks.push({
      ...edit,
      file,
      line: lineAt(whole.start),
      added: after.slice(edit.start, edit.end),
      isInert,
    });
  }
  return hunks;
}

/** The edits, of whole lines, that turn `text` into `other`. Lines that hold no word do not keep two edits apart. */
export function differences(text: string, other: string): SourceEdit[] {
  const parts = diffLines(text, other, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ start: 0, end: text.length, replacement: other }];
  const edits: SourceEdit[] = [];
  let offset = 0;
  for (const { value, added, removed } of parts) {
    if (added || removed) {
      const last = edits.at(-1);
      const between = text.slice(last?.end, offset);
      const joins = last && !/[\p{L}\p{N}]|\n\n[^]*\n|^[})].*\n\n/mu.test(between);
      if (!joins) edits.push({ start: offset, end: offset, replacement: "" });
      const edit = edits.at(-1)!;
      edit.replacement += (joins ? between : "") + (added ? value : "");
      edit.end = offset + (removed ? value.length : 0);
    }
    if (!added) offset += value.length;
  }
  return edits;
}

/** A language that has no rule of its own is compared by its tokens. */
async function behaviourOf(file: string, text: string): Promise<string | undefined> {
  const own = languageOf(file)?.mutating?.behaviourOf;
  return own ? own(file, text) : JSON.stringify(codeOf(file, text).tokens.map(({ key }) => key));
}

/** Comments at either end stay as they are, so that a falsifier holds only code and outlasts their rewording. */
function withoutComments(file: string, text: string, edit: SourceEdit): SourceEdit {
  const comment = String.raw`(?:^[ \t]*(?:${markerOf(file)!}.*)?\n)+`;
  const split = (lines: string): [head: number, code: string] => {
    const head = new RegExp(comment, "my").exec(lines)?.[0].length ?? 0;
    const rest = lines.slice(head);
    const last = [...rest.matchAll(new RegExp(comment, "mg"))].at(-1);
    return [head, last && last.index + last[0].length === rest.length ? rest.slice(0, last.index) : rest];
  };
  const [[head, code], [, replacement]] = [split(text.slice(edit.start, edit.end)), split(edit.replacement)];
  const start = edit.start + head;
  return code === replacement ? edit : { start, end: start + code.length, replacement };
}
