// Writes several files as one change: drafts first, then a journal, and only then the renames that the journal lists.
import { createHash } from "node:crypto";
import {
  accessSync,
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
import { dirname, join, relative, resolve } from "node:path";
import { UsageError } from "../../model/usage-error.js";
import { causeOf, replaceFile, writeDraft } from "./replace-file.js";

// === CONTRACTS ===
// id: users_files_never_half_written
//   given: a disk that fills up while init, baseline or scaffold writes
//   then: the command exits 2 naming the file, and every file is as it was
//   class: safety
//
// id: killed_write_is_finished
//   given: a command that is killed between putting two of its files in place
//   then: the next command finishes the change, and no draft is left
//   class: safety
// === END CONTRACTS ===

export interface FileToSave {
  /** Absolute. A link is written through, and stays a link. */
  path: string;
  content: string | Buffer;
  /** For a new file; one that exists keeps its mode. */
  executable?: boolean;
  /** The file that becomes this one. */
  movedFrom?: string;
}

/** Paths are from the root. The draft has the entry's index for its name, and is gone once it is in place. */
interface JournalEntry {
  target: string;
  move?: [from: string, to: string];
  /** The hash of what the draft replaces, or null for a new file. */
  before: string | null;
}

export const JOURNAL = "journal.json";

/** `folder` is the lock holder's own. Every draft is complete before the first replaces its file. */
export function saveFiles(root: string, folder: string, files: FileToSave[]): void {
  const entries: JournalEntry[] = [];
  const newFolders: string[] = [];
  let failing = join(folder, JOURNAL);
  try {
    writeFileSync(join(folder, ".gitignore"), "*\n");
    for (const { path, content, executable, movedFrom } of files) {
      failing = path;
      const source = movedFrom ?? path;
      const before = hashAt(source);
      if (before === hashOf(content) && movedFrom === undefined) continue;
      const real = before === null ? source : realpathSync(source);
      const target = real === movedFrom ? path : real;
      // Renaming would get round a file's being read-only.
      if (before !== null) accessSync(real, constants.W_OK);
      newFolders.push(...[mkdirSync(dirname(target), { recursive: true }) ?? []].flat());
      accessSync(dirname(target), constants.W_OK);
      const mode = before === null ? undefined : statSync(real).mode;
      writeDraft(join(folder, String(entries.length)), content, mode, executable);
      const move = movedFrom && ([relative(root, movedFrom), relative(root, path)] as [string, string]);
      entries.push({ target: relative(root, target), before, ...(move && { move }) });
    }
    failing = join(folder, JOURNAL);
    writeFileSync(failing, JSON.stringify({ seal: sealOf(folder), entries }), { flush: true });
  } catch (error) {
    for (const made of [join(folder, JOURNAL), ...newFolders]) rmSync(made, { force: true, recursive: true });
    throw new UsageError(`cannot write ${failing}: ${causeOf(error)}; no file was changed`);
  }
  putInPlace(root, folder, entries, () => true);
}

/**
 * Finishes the change of a writer that is gone, and returns its files. One that had not begun is dropped, and so is one
 * that the user has since taken back. A file that has been edited since is never overwritten.
 */
export function finishJournal(root: string, folder: string): string[] {
  const entries = entriesIn(folder);
  const isPlaced = (_: JournalEntry, at: number): boolean => !existsSync(join(folder, String(at)));
  const isMoved = ({ move }: JournalEntry): boolean => !!move && !existsSync(resolve(root, move[0]));
  const isInTheWay = (entry: JournalEntry): boolean =>
    !!entry.move && !isMoved(entry) && existsSync(resolve(root, entry.move[1]));
  const isAsBefore = (entry: JournalEntry): boolean =>
    !isInTheWay(entry) &&
    hashAt(resolve(root, entry.move && !isMoved(entry) ? entry.move[0] : entry.target)) === entry.before;
  const begun = entries.filter((entry, at) => isPlaced(entry, at) || isMoved(entry));
  if (begun.every((entry) => isAsBefore(entry) && !isMoved(entry))) return [];
  const edited = entries.filter((entry, at) => !isPlaced(entry, at) && !isAsBefore(entry));
  putInPlace(root, folder, entries, (entry, at) => !isPlaced(entry, at) && !edited.includes(entry));
  if (edited.length === 0) return entries.map(({ target }) => target);
  const names = (some: JournalEntry[]): string => some.map(({ target }) => target).join(", ");
  throw new UsageError(
    `an earlier command was stopped while it wrote ${names(entries)}. Its change is finished, except in ${names(edited)}, which changed since; \`msdmd audit\` shows what is missing there`,
  );
}

function putInPlace(
  root: string,
  folder: string,
  entries: JournalEntry[],
  isDue: (entry: JournalEntry, at: number) => boolean,
): void {
  for (const [at, entry] of entries.entries()) {
    if (!isDue(entry, at)) continue;
    const [from, to] = entry.move?.map((path) => resolve(root, path)) ?? [];
    const target = resolve(root, entry.target);
    try {
      if (from && to && existsSync(from)) renameSync(from, to);
      moveDraft(join(folder, String(at)), target);
    } catch (error) {
      throw new UsageError(
        `cannot write ${target}: ${causeOf(error)}; once it can be, the next command finishes the change`,
      );
    }
  }
  rmSync(join(folder, JOURNAL));
}

function moveDraft(draft: string, target: string): void {
  try {
    renameSync(draft, target);
  } catch (error) {
    // No rename crosses file systems, as from a mounted .msdmd or through a link.
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    replaceFile(target, readFileSync(draft), statSync(draft).mode);
    rmSync(draft);
  }
}

/** None where the journal is missing or cut short, since no file was then put in place. */
function entriesIn(folder: string): JournalEntry[] {
  try {
    const { seal, entries } = JSON.parse(readFileSync(join(folder, JOURNAL), "utf8"));
    return seal === sealOf(folder) ? entries : [];
  } catch {
    return [];
  }
}

/** Neither a clone nor a copy keeps this, so a journal that came with a repository writes nothing. */
function sealOf(folder: string): string {
  const { ino, ctimeNs } = statSync(join(folder, ".gitignore"), { bigint: true });
  return `${ino} ${ctimeNs}`;
}

function hashAt(path: string): string | null {
  return existsSync(path) ? hashOf(readFileSync(path)) : null;
}

function hashOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}
