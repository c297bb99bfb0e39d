// Makes folders under .msdmd/, which keeps itself out of git.
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const STATE_FOLDER = ".msdmd";

/** Returns the absolute path. Throws where it cannot be made. */
export function stateFolder(root: string, name: string): string {
  const folder = join(root, STATE_FOLDER, name);
  mkdirSync(folder, { recursive: true });
  const ignore = join(root, STATE_FOLDER, ".gitignore");
  // A full disk can have left it empty.
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) writeFileSync(ignore, "*\n");
  return folder;
}
