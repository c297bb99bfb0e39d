// Writes a user's files so that a full disk leaves every one of them as it was.
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { UsageError } from "../model/usage-error.js";

// === CONTRACTS ===
// id: users_files_never_half_written
//   given: a disk that fills up while init, baseline or scaffold writes
//   then: the command exits 2 naming the file, and every file is as it was
//   class: safety
// === END CONTRACTS ===

export interface FileToSave {
  /** Absolute. */
  path: string;
  content: string | Buffer;
  /** For a new file; one that exists keeps its mode. */
  executable?: boolean;
}

/** Every draft is complete before the first replaces its file. A link is written through, and stays a link. */
export function saveFiles(files: FileToSave[]): void {
  const drafts = new Map<string, string>();
  const newFolders: string[] = [];
  for (const { path, content, executable } of files) {
    try {
      const exists = existsSync(path);
      if (exists && readFileSync(path).equals(Buffer.from(content))) continue;
      // Renaming would get round a file's being read-only.
      if (exists) accessSync(path, constants.W_OK);
      const target = exists ? realpathSync(path) : path;
      const folder = mkdirSync(dirname(target), { recursive: true });
      if (folder !== undefined) newFolders.push(folder);
      const draft = `${target}.${process.pid}.tmp`;
      drafts.set(draft, target);
      writeFileSync(draft, content, { mode: executable ? 0o777 : 0o666, flush: true });
      if (exists) chmodSync(draft, statSync(target).mode);
    } catch (error) {
      for (const made of [...drafts.keys(), ...newFolders]) rmSync(made, { force: true, recursive: true });
      const { errno = 0, message } = error as NodeJS.ErrnoException;
      const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
      throw new UsageError(`cannot write ${path}: ${cause}; no file was changed`);
    }
  }
  for (const [draft, target] of drafts) renameSync(draft, target);
}
