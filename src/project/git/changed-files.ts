// The files of a repository that differ from one of its commits.
import { readFileSync } from "node:fs";
import { decode } from "../decode.js";
import { isForeignFolder } from "../skipped.js";
import type { Repository } from "./repository.js";

export interface ChangesSinceCommit {
  /** Edited, added or deleted, whether or not that is committed. They count from the top of the repository. */
  paths: string[];
  /** The text of any file, with \n line ends. Undefined where it is absent. */
  before(path: string): string | undefined;
  now(path: string): string | undefined;
}

export function changedFiles(repository: Repository, commit: string, isStaged: boolean): ChangesSinceCommit {
  const { read, spawn, top } = repository;
  // A setting in .gitmodules, which the change can write, would otherwise hide a submodule.
  const diff = ["diff", "--name-only", "--no-renames", "--ignore-submodules=untracked", "-z"];
  const tracked = read([...diff, ...(isStaged ? ["--cached"] : []), commit, "--"]).split("\0");
  const untracked = (isStaged ? "" : read(["ls-files", "-z", "--others", "--exclude-standard"]))
    .split("\0")
    .filter((path) => !path.split("/").some(isForeignFolder));
  const stored = (name: string): string | undefined => {
    const { status, stdout } = spawn(["cat-file", "blob", name]);
    return status === 0 ? textOf(stdout) : undefined;
  };
  return {
    paths: [...new Set([...tracked, ...untracked])].filter(Boolean).sort(),
    before: (path) => stored(`${commit}:${path}`),
    now: (path) => (isStaged ? stored(`:0:${path}`) : onDisk(`${top}/${path}`)),
  };
}

function onDisk(path: string): string | undefined {
  try {
    return textOf(readFileSync(path));
  } catch {
    return undefined;
  }
}

function textOf(bytes: Buffer): string {
  return decode(bytes).text.replace(/\r\n?/g, "\n");
}
