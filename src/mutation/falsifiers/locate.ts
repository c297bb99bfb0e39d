// Finds where each of a falsifier's edits applies, or what keeps it from applying.
import type { SourceEdit } from "../../languages/mutating.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Falsifier, FalsifierEdit } from "../../model/mutation.js";
import { lineFinder } from "../../parser/regions.js";
import { applyEdits } from "../text-edits.js";
import type { EditableFiles } from "./editable.js";
import type { FalsifierFault } from "./list.js";
import { nearestText } from "./nearest-text.js";

// === CONTRACTS ===
// id: falsifier_never_edits_a_check
//   given: a falsifier that edits a test, test support, a snapshot, a framework's settings or msdmd's own files
//   then: the audit has a malformed-falsifier gap
//   class: evidence
//
// id: displaced_falsifier_is_a_gap
//   given: a falsifier whose `find` occurs in its file twice, or not at all
//   then: the audit has a stale-falsifier gap
//   class: evidence
// === END CONTRACTS ===

const MOST_LINES_NAMED = 5;

/** One file, before and after a falsifier. */
export interface FalsifiedFile {
  file: string;
  before: string;
  after: string;
  /** In the order of the text. */
  edits: SourceEdit[];
}

export interface EditFault extends FalsifierFault {
  kind: "stale-falsifier" | "malformed-falsifier";
}

export function locateFalsifier(
  { edits }: Pick<Falsifier, "edits">,
  files: EditableFiles,
): FalsifiedFile[] | EditFault {
  const falsified: FalsifiedFile[] = [];
  for (const [file, own] of groupBy(edits, (edit) => edit.file)) {
    const { line } = own[0]!;
    const what = files.whyProtected(file);
    if (what) return outOfReach(line, `${file}, which is ${what}`);
    const before = files.read(file)?.text;
    if (before === undefined)
      return stale(line, `edits ${file}, which is missing, ignored by git or unreadable`, "correct `file`");
    const placed = own.map((edit) => place(edit, before));
    const fault = placed.find((each) => "kind" in each);
    if (fault) return fault;
    const sorted = (placed as SourceEdit[]).sort((a, b) => a.start - b.start);
    if (sorted.some(({ start }, at) => at > 0 && start < sorted[at - 1]!.end))
      return malformed(line, `has edits that overlap in ${file}`, "join them into one edit");
    const after = applyEdits(before, sorted);
    if (files.changesTestSettings(file, before, after))
      return outOfReach(line, `${file}, where a test framework's settings, snapshots or doctests are`);
    falsified.push({ file, before, after, edits: sorted });
  }
  return falsified;
}

/** Overlapping ones count too: "aa" occurs twice in "aaa". */
export function occurrencesOf(find: string, text: string, most = 2): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(find); at >= 0 && found.length < most; at = text.indexOf(find, at + 1))
    found.push(at);
  return found;
}

function place({ file, find, replace, line }: FalsifierEdit, text: string): SourceEdit | EditFault {
  const found = occurrencesOf(find, text, MOST_LINES_NAMED);
  if (found.length === 1) return { start: found[0]!, end: found[0]! + find.length, replacement: replace };
  const lines = [...new Set(found.map(lineFinder(text)))].join(", ");
  if (found.length > 1) {
    const message = `matches more than once in ${file} (line ${lines}): ${quoted(find)}`;
    return {
      kind: "stale-falsifier",
      line,
      message,
      remedy: "widen `find` and `replace` until it is unique",
    };
  }
  const nearest = nearestText(find, text);
  const hint = nearest ? `; the nearest text is at ${file}:${nearest.line}: ${quoted(nearest.text)}` : "";
  return stale(line, `does not match in ${file}: ${quoted(find)}${hint}`, "rewrite the edit");
}

function quoted(code: string): string {
  const line = code.trim().replace(/\s*\n\s*/g, " ");
  return `\`${line.length > 200 ? `${line.slice(0, 200)}…` : line}\``;
}

function stale(line: number, message: string, remedy: string): EditFault {
  return { kind: "stale-falsifier", line, message, remedy };
}

function outOfReach(line: number, what: string): EditFault {
  return malformed(line, `may not edit ${what}`, "break the code or the data that keeps the promise");
}

function malformed(line: number, message: string, remedy: string): EditFault {
  return { kind: "malformed-falsifier", line, message, remedy };
}
