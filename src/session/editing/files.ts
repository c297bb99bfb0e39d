// Carries out edits of a project's files in memory, to see what they would declare and what is to be saved.
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { UsageError } from "../../model/usage-error.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { replaceRanges } from "../../project/encode.js";
import type { Tree } from "../../project/tree.js";
import type { FileToSave } from "../../project/writing/lock.js";
import { openFactsCache } from "../reading/facts-cache.js";
import { type Project, readProject } from "../reading/project.js";
import { EditableText, type FileEdit } from "./text-edit.js";

export function filesAfter(tree: Tree, all: FileEdit[]): FileToSave[] {
  return all.map((edit) => ({
    path: `${tree.root}/${edit.movesTo ?? edit.file}`,
    content: bytesAfter(tree, edit),
    ...(edit.movesTo !== undefined && { movedFrom: `${tree.root}/${edit.file}` }),
  }));
}

/** The project as the audit will read it once the edits are saved. Nothing is written. */
export function projectAfter({ tree }: Project, all: FileEdit[]): Promise<Project> {
  const edited = new Map(all.map((edit) => [edit.movesTo ?? edit.file, bytesAfter(tree, edit)]));
  const gone = new Set(all.flatMap(({ file, movesTo }) => (movesTo === undefined ? [] : file)));
  const draft: Tree = {
    root: tree.root,
    locked: tree.locked ?? [],
    paths: [...new Set([...tree.paths.filter((path) => !gone.has(path)), ...edited.keys()])].sort(),
    stamp: (path) => (edited.has(path) ? undefined : tree.stamp(path)),
    read(path) {
      if (edited.has(path)) return { type: "bytes", bytes: edited.get(path)! };
      return gone.has(path) ? { type: "absent" } : tree.read(path);
    },
  };
  return readProject(draft, openFactsCache(tree.root, "working-tree"));
}

export function editableText(tree: Tree, file: string): EditableText {
  return new EditableText(normalise(decode(bytesOf(tree, file)).text));
}

/** In unified form, with paths from the root, as `git apply` takes it. */
export function diffOf(tree: Tree, edit: FileEdit): string {
  const textOf = (bytes: Buffer): string => {
    const { text, hasBom } = decode(bytes);
    return (hasBom ? "\uFEFF" : "") + text.replace(/\r(?!\n)/g, "\n");
  };
  return createTwoFilesPatch(
    edit.isNew ? "/dev/null" : `a/${edit.file}`,
    `b/${edit.movesTo ?? edit.file}`,
    edit.isNew ? "" : textOf(bytesOf(tree, edit.file)),
    textOf(bytesAfter(tree, edit)),
    undefined,
    undefined,
    { context: 3, headerOptions: FILE_HEADERS_ONLY },
  );
}

function bytesAfter(tree: Tree, { file, edits, isNew }: FileEdit): Buffer {
  const before = isNew ? Buffer.alloc(0) : bytesOf(tree, file);
  const source = isNew ? new EditableText("") : editableText(tree, file);
  const after = replaceRanges(
    before,
    edits.map(({ range, newText }) => ({
      start: source.offsetAt(range.start),
      end: source.offsetAt(range.end),
      replacement: newText,
    })),
  );
  if (after) return after;
  throw new UsageError(
    `${file} is in ${decode(before).encoding}, which cannot hold the text to be written; save it as UTF-8. No file was changed`,
  );
}

function bytesOf(tree: Tree, file: string): Buffer {
  const content = tree.read(file);
  if (content.type !== "bytes") throw new UsageError(`cannot read ${file}; no file was changed`);
  return content.bytes;
}
