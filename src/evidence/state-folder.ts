// Makes folders under .msdmd/, which keeps itself out of git.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";

export const STATE_FOLDER = ".msdmd";

/** Returns the absolute path. Throws where it cannot be made. */
export function stateFolder(root: string, name: string): string {
  const folder = join(root, STATE_FOLDER, name);
  mkdirSync(folder, { recursive: true });
  keepOutOfGit(join(root, STATE_FOLDER));
  return folder;
}

/** For a file that a user sent to .msdmd/, which may be the first thing in it. The path is absolute. */
export function ignoreStateFolderOf(path: string): void {
  const at = path.lastIndexOf(sep + STATE_FOLDER + sep);
  if (at >= 0) keepOutOfGit(join(path.slice(0, at + 1), STATE_FOLDER));
}

function keepOutOfGit(folder: string): void {
  const ignore = join(folder, ".gitignore");
  // A full disk can have left it empty.
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
}
