// Looks at a project's files, to tell which of Python's test runners it uses.
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/** The file's folder and those above it, up to the root. The file is from the root, and the folders are absolute. */
export function foldersUpFrom(file: string, root: string): string[] {
  const folder = dirname(file);
  return folder === "." ? [root] : [join(root, folder), ...foldersUpFrom(folder, root)];
}

/** Good enough to search for ASCII words in. Empty where there is no such file. */
export function textOf(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile()
    ? readFileSync(path, "utf8").replace(/^\uFEFF/, "")
    : "";
}
