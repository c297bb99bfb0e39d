// Lays an editor's unsaved text over the files on disk.
import { existsSync } from "node:fs";
import { type Content, MAX_SOURCE_BYTES, type Tree } from "../../project/tree.js";

export interface UnsavedFile {
  stamp: string;
  content: Content;
}

/** A file that is on disk and not listed is one that git ignores, so its buffer is left out too. */
export function withUnsaved(disk: Tree, buffers: ReadonlyMap<string, UnsavedFile>): Tree {
  const added = [...buffers.keys()].filter(
    (file) => !disk.paths.includes(file) && !existsSync(`${disk.root}/${file}`),
  );
  return {
    ...disk,
    paths: added.length === 0 ? disk.paths : [...disk.paths, ...added].sort(),
    stamp: (path) => buffers.get(path)?.stamp ?? disk.stamp(path),
    read: (path) => buffers.get(path)?.content ?? disk.read(path),
  };
}

export function unsavedFile(text: string): UnsavedFile {
  // The editor has decoded it already. A byte-order mark overrules any encoding that the text declares.
  const bytes = Buffer.from(text.startsWith("\uFEFF") ? text : `\uFEFF${text}`);
  // Not imported, since every audit loads this file and few have unsaved text.
  const { hash } = process.getBuiltinModule("crypto");
  return {
    stamp: `unsaved:${hash("sha256", bytes, "base64")}`,
    content:
      bytes.length > MAX_SOURCE_BYTES
        ? { type: "oversized", chunks: () => [bytes] }
        : { type: "bytes", bytes },
  };
}

/** Asks the disk for each stamp once, so that an edit of one buffer costs no system call for the other files. */
export function withKeptStamps(tree: Tree): Tree {
  const stamps = new Map<string, string | undefined>();
  return {
    ...tree,
    stamp(path) {
      let stamp = stamps.get(path);
      if (stamp === undefined) stamps.set(path, (stamp = tree.stamp(path)));
      return stamp;
    },
  };
}
