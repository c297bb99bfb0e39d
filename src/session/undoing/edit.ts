// An edit of today's code, in the forms that a trial takes, that a reader sees, and that a falsifier records.
import type { SourceEdit } from "../../languages/mutating.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { FalsifierResult } from "../../model/mutation.js";
import type { FalsifiedFile } from "../../mutation/falsifiers/locate.js";
import { uniqueEdits, type WrittenEdit } from "../../mutation/falsifiers/widen.js";
import type { SourceReader } from "../../mutation/sources.js";
import { changeOf } from "../../mutation/verifying/prepare.js";
import type { Trial } from "../../mutation/verifying/trial.js";

export type TrialEdit = Pick<Trial, "files" | "edits">;

export type PlacedEdit = SourceEdit & { file: string };

/** The edits must not overlap. */
export function editOf(placed: PlacedEdit[], sources: SourceReader): TrialEdit {
  const edit: TrialEdit = { files: [], edits: [] };
  for (const [file, own] of groupBy(placed, (each) => each.file)) {
    const [before, edits] = [sources.text(file), own.toSorted((a, b) => a.start - b.start)];
    const edited = sources.edited(file, before, edits);
    edit.files.push({ file, before, after: edited.text, edits });
    edit.edits.push(edited);
  }
  return edit;
}

export function placedIn(files: FalsifiedFile[]): PlacedEdit[] {
  return files.flatMap(({ file, edits }) => edits.map((edit) => ({ ...edit, file })));
}

/** Two insertions at one place overlap too. */
export function overlap(a: PlacedEdit, b: PlacedEdit): boolean {
  return a.file === b.file && (a.start === b.start || (a.start < b.end && b.start < a.end));
}

/** A file that does not compile as it is checked in is in a dialect that only the project's tools read. */
export async function compiles({ files }: TrialEdit, sources: SourceReader): Promise<boolean> {
  for (const { file, before, after } of files)
    if (!(await sources.compiles(file, after)) && (await sources.compiles(file, before))) return false;
  return true;
}

export function changesOf({ files }: Pick<TrialEdit, "files">): FalsifierResult["changes"] {
  return files.flatMap((each) => each.edits.map((edit) => changeOf(each, edit)));
}

export function writtenOf({ files }: TrialEdit): WrittenEdit[] {
  return files.flatMap(({ file, before, edits }) => uniqueEdits(file, before, edits));
}
