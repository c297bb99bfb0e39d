// Saves what a command made to the file that `--out` or `--export` names.
import { existsSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import { ignoreStateFolderOf } from "../evidence/state-folder.js";
import { UsageError } from "../model/usage-error.js";
import { saveFiles } from "../project/save-files.js";
import { refusalToReplace } from "./replaceable.js";

export function saveOutput(out: string, content: string): void {
  checkOutput(out);
  inWords(out, () => {
    // A pipe or a device must be written to, and not replaced.
    if (existsSync(out) && !statSync(out).isFile()) writeFileSync(out, content);
    else saveFiles([{ path: resolve(out), content }]);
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

/** A system error's description, without its code. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

function inWords(out: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`cannot write ${out}: ${causeOf(error)}`);
  }
}
