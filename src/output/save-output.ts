// Saves what a command made to the file that `--out` or `--export` names.
import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ignoreStateFolderOf } from "../evidence/state-folder.js";
import { UsageError } from "../model/usage-error.js";
import { causeOf, replaceFile } from "../project/writing/replace-file.js";
import { refusalToReplace } from "./replaceable.js";

export function saveOutput(out: string, content: string): void {
  checkOutput(out);
  inWords(out, () => {
    // A pipe or a device must be written to, and not replaced.
    if (existsSync(out) && !statSync(out).isFile()) writeFileSync(out, content);
    else if (existsSync(out)) {
      // Renaming would get round a file's being read-only.
      accessSync(out, constants.W_OK);
      replaceFile(realpathSync(out), content);
    } else {
      mkdirSync(dirname(out), { recursive: true });
      replaceFile(resolve(out), content);
    }
    ignoreStateFolderOf(resolve(out));
  });
}

/** Throws where `saveOutput` would refuse, so that a long job can find out before it starts. */
export function checkOutput(out: string): void {
  inWords(out, () => {
    const isFolder = out.endsWith("/") || (existsSync(out) && statSync(out).isDirectory());
    const refusal = isFolder ? "it is a folder; name a file in it" : refusalToReplace(resolve(out));
    if (refusal) throw new UsageError(`cannot write ${out}: ${refusal}`);
  });
}

function inWords(out: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`cannot write ${out}: ${causeOf(error)}`);
  }
}
