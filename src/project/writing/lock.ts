// Lets one command at a time read a project's files and write them. It is the only way to write them.
//
// Each writer claims the lock by making a folder of its own, and holds it if it then sees no other living writer's. A
// name is never used twice, so the claim of a killed process can be removed without a race.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { UsageError } from "../../model/usage-error.js";
import { type FileToSave, finishJournal, JOURNAL, saveFiles } from "./journal.js";
import { causeOf, isRunning } from "./replace-file.js";
import { WRITERS_FOLDER } from "./writers-folder.js";

// === CONTRACTS ===
// id: writers_lose_nothing
//   given: several commands that change one file of a project at the same time
//   then: the file holds the change of each
//   class: safety
// === END CONTRACTS ===

export type { FileToSave };

export interface ProjectWriter {
  /** Writes all of the files, or none. */
  save(this: void, files: FileToSave[]): void;
  /** The files of an interrupted change that was finished first, from the root. */
  finished: string[];
}

const CLAIM = /^(\w+)-(\d+)-[0-9a-f]{12}$/;
const HOST = crc32(hostname()).toString(16);
const LONGEST_WAIT_MS = 60_000;
/** No write takes this long, so an older claim is of a process that is gone, whatever has its id today. */
const LONGEST_HOLD_MS = 5 * 60_000;

/** A server may have several writers at once, and a container gives each new process the same id. */
const ownClaims = new Set<string>();

/** `work` must read what it changes after it is called. It must not wait for a user or run a test. */
export async function withWriteLock<Result>(
  root: string,
  work: (writer: ProjectWriter) => Promise<Result> | Result,
): Promise<Result> {
  const writers = join(root, WRITERS_FOLDER);
  const own = await acquire(writers);
  try {
    const finished = claimsIn(writers)
      .filter((name) => !isAlive(writers, name))
      .flatMap((name) => {
        // Where this throws, the folder stays for the next writer.
        const files = finishJournal(root, join(writers, name));
        rmSync(join(writers, name), { recursive: true, force: true });
        return files;
      });
    if (finished.length > 0)
      process.stderr.write(`msdmd: finished an interrupted change to ${finished.join(", ")}\n`);
    return await work({ save: (files) => saveFiles(root, join(writers, own), files), finished });
  } finally {
    release(writers, own);
  }
}

/** For a command that only reads: waits for a change that is being put in place, or finishes one that was left. */
export async function finishWrites(root: string): Promise<void> {
  const writers = join(root, WRITERS_FOLDER);
  if (claimsIn(writers).some((name) => existsSync(join(writers, name, JOURNAL))))
    await withWriteLock(root, () => {});
}

async function acquire(writers: string): Promise<string> {
  for (const started = Date.now(); ; await sleep(10 + 60 * Math.random())) {
    const own = `${HOST}-${process.pid}-${randomBytes(6).toString("hex")}`;
    try {
      mkdirSync(join(writers, own), { recursive: true });
    } catch (error) {
      // The last writer to leave removes the folder around the claims.
      if ((error as NodeJS.ErrnoException).code === "ENOENT" && Date.now() - started < 1000) continue;
      throw new UsageError(`cannot write ${writers}: ${causeOf(error)}; no file was changed`);
    }
    ownClaims.add(own);
    const rival = claimsIn(writers).find((name) => name !== own && isAlive(writers, name));
    if (rival === undefined) return own;
    ownClaims.delete(own);
    rmdirSync(join(writers, own));
    if (Date.now() - started > LONGEST_WAIT_MS)
      throw new UsageError(
        `another msdmd has been writing this project for a minute, so no file was changed; if none is running, remove ${join(writers, rival)}`,
      );
  }
}

function release(writers: string, own: string): void {
  ownClaims.delete(own);
  // A journal that could not be carried out is left to the next writer, under the id of no process.
  if (existsSync(join(writers, own, JOURNAL)))
    return renameSync(join(writers, own), join(writers, own.replace(/-\d+-/, "-0-")));
  rmSync(join(writers, own), { recursive: true, force: true });
  try {
    for (const folder of [writers, dirname(writers)]) rmdirSync(folder);
  } catch {
    // Another writer, or msdmd's other state, is there.
  }
}

function claimsIn(writers: string): string[] {
  try {
    return readdirSync(writers).filter((name) => CLAIM.test(name));
  } catch {
    return [];
  }
}

function isAlive(writers: string, name: string): boolean {
  const [, host, id] = CLAIM.exec(name)!;
  const pid = Number(id);
  const made = statSync(join(writers, name), { throwIfNoEntry: false })?.mtimeMs;
  if (pid === 0 || made === undefined || Date.now() - made > LONGEST_HOLD_MS) return false;
  return host !== HOST || (pid === process.pid ? ownClaims.has(name) : isRunning(pid));
}
