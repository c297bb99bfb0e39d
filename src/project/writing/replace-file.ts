// Replaces one file by renaming a draft that stands beside it, so that no reader sees half of it.
import { chmodSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { getSystemErrorMap } from "node:util";

/** `target` is no link. A draft that a killed process left for the same file is removed. */
export function replaceFile(target: string, content: string | Buffer, mode?: number): void {
  const [folder, stem] = [dirname(target), `.${basename(target).slice(0, 60)}.msdmd-`];
  for (const name of readdirSync(folder).filter((each) => each.startsWith(stem)))
    if (!isRunning(Number(name.slice(stem.length)))) rmSync(join(folder, name), { force: true });
  const draft = join(folder, stem + process.pid);
  try {
    writeDraft(draft, content, mode ?? statSync(target, { throwIfNoEntry: false })?.mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Without a `mode`, it gets the one that the user's umask gives a new file. */
export function writeDraft(draft: string, content: string | Buffer, mode?: number, executable = false): void {
  writeFileSync(draft, content, { mode: executable ? 0o777 : 0o666, flush: true });
  if (mode !== undefined) chmodSync(draft, mode);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** A system error's description, without its code. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
