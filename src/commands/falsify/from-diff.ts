// Takes a falsifier from the working tree's unstaged changes, with git's index as the clean code.
import { diffLines } from "diff";
import type { SourceEdit } from "../../languages/mutating.js";
import { UsageError } from "../../model/usage-error.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { requireRepository } from "../../project/git/repository.js";
import { indexTree } from "../../project/git/trees.js";
import type { Project } from "../../session/reading/project.js";
import type { WrittenEdit } from "./record.js";
import { uniqueEdits } from "../../mutation/falsifiers/widen.js";

/** Prose, dotfiles and lockfiles are seldom part of the edit, so they count only when they are named. */
const INCIDENTAL = /\.(?:md|rst|adoc|txt|lock)$|-lock\.\w+$|(?:^|\/)\.|(?:^|\/)[A-Z]+$/;

export interface UnstagedEdit {
  edits: WrittenEdit[];
  why: string;
  /** What the index holds of each edited file. */
  overlay: Map<string, Buffer>;
  notes: string[];
}

export function unstagedEdit(project: Project, named: string[]): UnstagedEdit {
  const repository = requireRepository(project.root, "--from-diff");
  const index = indexTree(repository, project.root);
  const editable = new EditableFiles(project);
  const listing = repository.read([
    "diff",
    "--name-only",
    "--no-renames",
    "-z",
    "--",
    repository.prefix || ".",
  ]);
  const changed = listing
    .split("\0")
    .filter(Boolean)
    .map((path) => path.slice(repository.prefix.length));
  const result: UnstagedEdit = { edits: [], why: "", overlay: new Map(), notes: [] };
  for (const file of changed.filter((each) => named.length === 0 || named.includes(each))) {
    const [staged, after] = [index.read(file), editable.read(file)?.text];
    const before = staged.type === "bytes" ? normalise(decode(staged.bytes).text) : "";
    if (before === after || editable.whyProtected(file) === "one of msdmd's own files") continue;
    const isSettings = after !== undefined && editable.changesTestSettings(file, before, after);
    const what =
      editable.whyProtected(file) ??
      (isSettings ? "a test framework's settings" : undefined) ??
      (named.length === 0 && INCIDENTAL.test(file)
        ? "not source; to take it, name every file with --file"
        : undefined);
    if (what) result.notes.push(`the change to ${file} is not part of the falsifier: it is ${what}`);
    else if (staged.type !== "bytes" || before === "" || after === undefined || before.includes("\0"))
      throw new UsageError(
        `a falsifier replaces text, and cannot add, remove or read ${file}; stage or undo that change, or name the other files with --file`,
      );
    else {
      result.edits.push(...uniqueEdits(file, before, changesBetween(before, after)));
      result.overlay.set(file, staged.bytes);
    }
  }
  const missing = named.find((file) => !result.overlay.has(file));
  if (result.edits.length === 0 || missing !== undefined) {
    const advice = result.notes[0] ?? "stage the working code, then break the promise in your editor";
    throw new UsageError(
      `--from-diff found no unstaged change to ${missing ?? "a source file"} that it can take; ${advice}`,
    );
  }
  return { ...result, why: `an edit to ${[...result.overlay.keys()].join(", ")}` };
}

function changesBetween(before: string, after: string): SourceEdit[] {
  const changes: SourceEdit[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffLines(before, after)) {
    if ((added || removed) && changes.at(-1)?.end !== offset)
      changes.push({ start: offset, end: offset, replacement: "" });
    if (added) changes.at(-1)!.replacement += value;
    else offset += value.length;
    if (removed) changes.at(-1)!.end = offset;
  }
  return changes;
}
