// What tells one of Python's test runners from another. The runtime does the rest for all of them.
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CallTarget } from "../../../model/graph.js";

export interface PythonRunner {
  /** For checks that run apart: the name of the framework's package in the child, then that package's arguments. */
  servingArguments: string[];
  /** For a session: the arguments that have Python start the runner on these absolute paths. */
  sessionArguments(files: string[]): string[];
  /** False for what the runner is sure not to collect. */
  collects(target: CallTarget): boolean;
  versions: Record<string, string>;
}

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
