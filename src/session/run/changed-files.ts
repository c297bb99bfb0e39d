// Finds the files that have changed since a warm session's last run, whether or not anyone reported them.
import { posix } from "node:path";
import { settingsIn } from "../../evidence/inputs/settings.js";
import type { Tree } from "../../project/tree.js";

export type FileStamps = Map<string, string | undefined>;

export interface ChangedFiles {
  files: string[];
  /** A lockfile or a runner's settings is among them, so whatever a runner has loaded may be out of date. */
  changesSettings: boolean;
  stamps: FileStamps;
}

export function changedFiles(before: FileStamps | undefined, tree: Tree): ChangedFiles {
  const stamps: FileStamps = new Map(tree.paths.map((path) => [path, tree.stamp(path)]));
  // A file with no stamp may have changed: it is a link, or was saved a moment ago.
  const mayDiffer = (path: string): boolean => !stamps.get(path) || before?.get(path) !== stamps.get(path);
  const files = before ? [...new Set([...before.keys(), ...tree.paths])].filter(mayDiffer) : [];
  const names = files.map((path) => posix.basename(path));
  return { files, changesSettings: settingsIn(names).length > 0, stamps };
}
