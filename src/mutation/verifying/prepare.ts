// Turns a falsifier into the edited files that a scratch copy takes, and the diff that a reader sees.
import type { SourceEdit } from "../../languages/mutating.js";
import type {
  Falsifier,
  FalsifierResult,
  FalsifierVerdict,
  InconclusiveCause,
} from "../../model/mutation.js";
import { lineFinder } from "../../parser/regions.js";
import { replaceRanges } from "../../project/encode.js";
import type { EditableFiles } from "../falsifiers/editable.js";
import { type FalsifiedFile, locateFalsifier } from "../falsifiers/locate.js";
import type { SourceReader } from "../sources.js";
import { around, diffSide, indentOf } from "../text-edits.js";
import type { Trial } from "./trial.js";

const MOST_DIFF_LINES = 20;

export interface PreparedFalsifier extends Pick<Trial, "files" | "edits" | "raises"> {
  falsifier: Falsifier;
  shown: Pick<FalsifierResult, "file" | "line" | "why" | "also" | "raises" | "changes">;
  /** Present where running it would show nothing. */
  refusal?: FalsifierVerdict;
}

export async function prepareFalsifier(
  falsifier: Falsifier,
  editable: EditableFiles,
  sources: SourceReader,
): Promise<PreparedFalsifier> {
  const { file, line, why, also, raises } = falsifier;
  const located = locateFalsifier(falsifier, editable);
  const files = Array.isArray(located) ? located : [];
  const changes = files.flatMap((each) => each.edits.map((edit) => changeOf(each, edit)));
  const prepared: PreparedFalsifier = {
    falsifier,
    files,
    edits: [],
    ...(raises && { raises }),
    shown: { file, line, why, also, ...(raises && { raises }), changes },
  };
  const refused = (cause: InconclusiveCause, message: string): PreparedFalsifier => ({
    ...prepared,
    refusal: { status: "inconclusive", cause, message },
  });
  if (!Array.isArray(located)) return refused("not-tried", `it ${located.message}; ${located.remedy}`);
  for (const each of files) {
    const bytes = replaceRanges(editable.read(each.file)!.bytes, each.edits);
    if (!bytes) return refused("not-tried", `the encoding of ${each.file} cannot hold its \`replace\``);
    // Where the file as checked in does not compile either, it is in a dialect that only the project's tools read.
    if (!(await sources.compiles(each.file, each.after)) && (await sources.compiles(each.file, each.before)))
      return refused("does-not-compile", `${each.file} does not compile with it; mend the edit`);
    prepared.edits.push({ file: each.file, text: each.after, bytes: () => bytes });
  }
  return prepared;
}

/** Lines that `find` has only to be unique are left out. */
export function changeOf(
  { file, before }: Pick<FalsifiedFile, "file" | "before">,
  edit: SourceEdit,
): FalsifierResult["changes"][number] {
  const { head, tail } = around(before, edit);
  const removed = (head + before.slice(edit.start, edit.end) + tail).split("\n");
  const added = (head + edit.replacement + tail).split("\n");
  while (removed.length > 0 && removed.at(-1) === added.at(-1))
    for (const side of [removed, added]) side.pop();
  let line = lineFinder(before)(edit.start);
  for (; removed.length > 0 && removed[0] === added[0]; line++)
    for (const side of [removed, added]) side.shift();
  const indent = Math.min(
    ...[...removed, ...added].filter((text) => text.trim()).map((text) => indentOf(text).length),
  );
  const diff = [
    ...diffSide("-", removed, indent, MOST_DIFF_LINES),
    ...diffSide("+", added, indent, MOST_DIFF_LINES),
  ];
  return { file, line, diff: diff.join("\n") };
}
