// Works out, without running anything, the edits that undo a past commit on today's code.
import { languageOf } from "../../languages/index.js";
import type { LeftOutReason } from "../../model/reports/harvest.js";
import type { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { followEdit, followEdits } from "../../mutation/falsifiers/follow.js";
import { uniqueEdits } from "../../mutation/falsifiers/widen.js";
import { applyEdits, lineStart } from "../../mutation/text-edits.js";
import { chosenBy } from "../../project/roles.js";
import { overlap, type PlacedEdit } from "./edit.js";
import type { Commit } from "./history.js";
import { type TextChange, type ChangeHunk, hunksOf } from "./hunks.js";
import { type ChangePart, partsOf } from "./parts.js";

/** A commit with more is a rewrite, and no one fix. */
const MOST_HUNKS = 40;

export interface Reversal {
  /** Each part that still has a place in today's code. */
  placed: Map<ChangePart, PlacedEdit>;
  /** No part is missing. */
  isWhole: boolean;
}

/** Code that a falsifier may edit, in a language whose tests msdmd can run. The file need not exist today. */
export function productTest(editable: EditableFiles): (file: string) => boolean {
  const isChosen = chosenBy(editable.project.config);
  return (file) =>
    !!languageOf(file)?.mutating &&
    isChosen(file) &&
    !editable.whyProtected(file) &&
    !editable.changesTestSettings(file, "", "\n");
}

/** A file that the commit added stays, since taking it away would only show that it is imported. */
export async function reversalOf(commit: Commit, editable: EditableFiles): Promise<Reversal | LeftOutReason> {
  const all = commit.changes(productTest(editable));
  const changes = all.filter(({ before, after }) => before.trim() && after.trim());
  if (changes.length === 0) return "declarations";
  const hunks: ChangeHunk[] = [];
  for (const change of changes) {
    hunks.push(...(await hunksOf(change)).filter(({ isInert }) => !isInert));
    if (hunks.length > MOST_HUNKS) return "too-large";
  }
  if (hunks.length === 0) return "inert";
  const parts = partsOf(hunks, changes);
  if (parts.every(({ isRenaming }) => isRenaming)) return "refactoring";
  if (parts.every(({ isDeclaration }) => isDeclaration)) return "declarations";
  const placed = new Map<ChangePart, PlacedEdit>();
  for (const part of parts) {
    const change = changes.find(({ file }) => file === part.hunk.file)!;
    const edit = placedToday(part.hunk, change, editable);
    if (edit && ![...placed.values()].some((other) => overlap(edit, other))) placed.set(part, edit);
  }
  if ([...placed.keys()].every(({ isDeclaration }) => isDeclaration)) return "overwritten";
  return { placed, isWhole: placed.size === parts.length && all.every(({ after }) => after.trim()) };
}

function placedToday(
  hunk: ChangeHunk,
  { after }: TextChange,
  editable: EditableFiles,
): PlacedEdit | undefined {
  const [written] = uniqueEdits(hunk.file, after, [hunk]);
  const today = editable.read(hunk.file)?.text;
  const found =
    today === undefined
      ? followEdits([written!], (file) => (file === hunk.file ? after : undefined), editable)?.[0]
      : followEdit(written!, after, today);
  if (!found) return undefined;
  const { text } = editable.read(found.file)!;
  const at = text.indexOf(found.find);
  const edited = applyEdits(text, [{ start: at, end: at + found.find.length, replacement: found.replace }]);
  // The lines that only made `find` unique are left out, since they may be another hunk's.
  let [start, kept] = [at, text.length - at - found.find.length];
  const shortest = Math.min(text.length, edited.length);
  while (start < shortest - kept && text[start] === edited[start]) start++;
  start = lineStart(text, start);
  while (kept < shortest - start && text.at(-1 - kept) === edited.at(-1 - kept)) kept++;
  const startsLine = (code: string): boolean => code.length - kept === start || code.at(-1 - kept) === "\n";
  while (kept > 0 && !(startsLine(text) && startsLine(edited))) kept--;
  const replacement = edited.slice(start, edited.length - kept);
  return { file: found.file, start, end: text.length - kept, replacement };
}
