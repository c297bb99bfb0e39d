// Writes falsifiers to their files, keeping the comments and the other entries.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Document, parseDocument, stringify, type YAMLMap, type YAMLSeq } from "yaml";
import type { Span } from "../../model/declaration.js";
import type { Falsifier } from "../../model/mutation.js";
import { UsageError } from "../../model/usage-error.js";
import { EditableFiles, type EditableProject } from "../../mutation/falsifiers/editable.js";
import { readFalsifierFiles } from "../../mutation/falsifiers/list.js";
import { locateFalsifier } from "../../mutation/falsifiers/locate.js";
import { falsifierFileOf } from "../../mutation/falsifiers/names.js";
import { parseFalsifiers } from "../../mutation/falsifiers/parse.js";
import type { WrittenEdit } from "../../mutation/falsifiers/widen.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { replaceRanges } from "../../project/encode.js";
import type { Tree } from "../../project/tree.js";
import { workingTree } from "../../project/working-tree.js";
import { type FileToSave, withWriteLock, type ProjectWriter } from "../../project/writing/lock.js";

export type { WrittenEdit };

export interface WrittenFalsifier {
  why: string;
  edits: WrittenEdit[];
  also: string[];
  raises?: string | undefined;
}

/**
 * One with the same edits is replaced, so that `also` or `raises` can be added by recording it again. So is a stale one
 * with the same `why`.
 */
export function recordFalsifier(
  project: EditableProject,
  id: string,
  entry: WrittenFalsifier,
): Promise<Span> {
  return withWriteLock(project.tree.root, (writer) => record(project, id, entry, writer));
}

async function record(
  project: EditableProject,
  id: string,
  entry: WrittenFalsifier,
  { save }: ProjectWriter,
): Promise<Span> {
  // Another command may have recorded one since the project was read.
  const tree = workingTree(project.tree.root);
  const existing = (await readFalsifierFiles(tree)).find(({ contract }) => contract === id);
  const { file = falsifierFileOf(id), falsifiers = [], fault } = existing ?? {};
  if (fault && !fault.isEmpty)
    throw new UsageError(`nothing was recorded: ${file}:${fault.line} ${fault.message}; ${fault.remedy}`);
  const same = falsifiers.findIndex(({ edits }) => isDeepStrictEqual(writtenEdits(edits), entry.edits));
  const editable = new EditableFiles(project);
  const stale = falsifiers.findIndex(
    (each) => wordsOf(each.why) === wordsOf(entry.why) && !Array.isArray(locateFalsifier(each, editable)),
  );
  const at = [same, stale].find((index) => index >= 0) ?? falsifiers.length;
  const { why, edits, also, raises } = entry;
  const value = { why, edits, ...(also.length > 0 && { also }), ...(raises && { raises }) };
  const { saved, falsifiers: written } = rewritten(tree, file, [{ path: [at], value }], (all) =>
    isDeepStrictEqual(writtenEdits(all[at]?.edits ?? []), edits),
  );
  save([saved]);
  return { file, line: written[at]!.line };
}

function wordsOf(why: string): string {
  return why.trim().replace(/\s+/g, " ");
}

export function writtenEdits(edits: WrittenEdit[]): WrittenEdit[] {
  return edits.map(({ file, find, replace }) => ({ file, find, replace }));
}

/** The file with these values set, in its own encoding. `isRight` is asked about what would be read back. */
export function rewritten(
  tree: Tree,
  file: string,
  changes: { path: (string | number)[]; value: unknown }[],
  isRight: (falsifiers: Falsifier[]) => boolean,
): { saved: FileToSave; falsifiers: Falsifier[] } {
  const content = tree.read(file);
  const bytes = content.type === "bytes" ? content.bytes : Buffer.alloc(0);
  const before = normalise(decode(bytes).text);
  // Some text, such as lines of only spaces, survives in double quotes and in no more readable style.
  for (const defaultStringType of ["PLAIN", "QUOTE_DOUBLE"] as const) {
    const document: Document = parseDocument(before, { schema: "failsafe" });
    if (!(document.contents as YAMLSeq | null)?.items?.length) document.contents = document.createNode([]);
    for (const { path, value } of changes) {
      // Printed under the core schema first, so that text such as `0` is quoted for every other reader of YAML.
      const printed = stringify(value, { lineWidth: 0, defaultStringType, defaultKeyType: "PLAIN" });
      document.setIn(path, parseDocument(printed, { schema: "failsafe" }).contents as YAMLMap);
    }
    const after = document.toString({
      lineWidth: 0,
      flowCollectionPadding: false,
      doubleQuotedMinMultiLineLength: Infinity,
    });
    const { falsifiers } = parseFalsifiers(file, "", after);
    const edited =
      replaceRanges(bytes, [{ start: 0, end: before.length, replacement: after }]) ?? Buffer.from(after);
    if (isRight(falsifiers)) return { saved: { path: join(tree.root, file), content: edited }, falsifiers };
  }
  throw new UsageError(
    `nothing was recorded: ${file} would not read back as it was meant; write the entry there yourself`,
  );
}
