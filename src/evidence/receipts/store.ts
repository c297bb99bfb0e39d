// The receipts folder: many jobs may read, write and tidy it at once, with no lock.
import { lstatSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Receipt } from "./receipt.js";
import type { UnusableReceipt } from "../../model/reports/status.js";
import { UsageError } from "../../model/usage-error.js";
import { STATE_FOLDER, stateFolder } from "../state-folder.js";
import { damaged, type Fault, parseReceipt, printReceipt } from "./format.js";
import { isReceiptId } from "./id.js";

export const RECEIPTS_FOLDER = `${STATE_FOLDER}/receipts`;

const STORED = /^[^.].*\.(?:json|unrecorded)$/i;
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export interface StoredFile {
  id: string;
  /** From the root. */
  file: string;
}

export interface Ledger {
  /** Every file, read or not. Both lists are newest first. */
  stored: StoredFile[];
  receipts: Receipt[];
  unusable: UnusableReceipt[];
}

/** Newest first. Folders are searched too, since CI systems unpack each artifact into one of its own. */
export function listReceipts(root: string): StoredFile[] {
  const stored = filesUnder(root, RECEIPTS_FOLDER)
    .filter((file) => STORED.test(basename(file)))
    .map((file) => {
      const name = basename(file).replace(/\.\w+$/, "");
      const renamed = isReceiptId(name) ? undefined : readReceipt(join(root, file));
      return { id: renamed && "id" in renamed ? renamed.id : name, file };
    });
  return stored.sort((a, b) => (a.id === b.id ? (a.file < b.file ? -1 : 1) : a.id < b.id ? 1 : -1));
}

/** Reads from the newest back, until `isEnough` says that those left can be of no use. */
export function readLedger(
  root: string,
  isEnough?: (receipt: Receipt, left: StoredFile[]) => boolean,
): Ledger {
  const ledger: Ledger = { stored: listReceipts(root), receipts: [], unusable: [] };
  for (const [at, { id, file }] of ledger.stored.entries()) {
    const read = readReceipt(join(root, file));
    // It was evicted just now, for a newer one that the listing may have missed.
    if (!read) return readLedger(root, isEnough);
    if ("problem" in read) ledger.unusable.push({ id, file, ...read });
    else if (read.id !== id) ledger.unusable.push({ id, file, ...damaged(`it holds receipt ${read.id}`) });
    else if (ledger.receipts.at(-1)?.id !== id) {
      ledger.receipts.push(read);
      if (isEnough?.(read, ledger.stored.slice(at + 1))) break;
    }
  }
  return ledger;
}

/** Undefined where there is no such file. */
export function readReceipt(path: string): Receipt | Fault | undefined {
  if (path.endsWith(".unrecorded"))
    return { problem: "unrecorded", message: "a run had failures, and no room to write them down" };
  try {
    return statSync(path).isFile() ? parseReceipt(readFileSync(path)) : damaged("it is not a file");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const isGone = code === "ENOENT" && !lstatSync(path, { throwIfNoEntry: false });
    return isGone ? undefined : damaged(`it cannot be read (${code})`);
  }
}

/** The whole receipt appears at once, or nothing does. Its id is random, so it replaces no other. */
export function writeReceipt(root: string, receipt: Receipt): void {
  const path = join(stateFolder(root, "receipts"), `${receipt.id}.json`);
  try {
    // One with no result is not worth waiting for the disk: a power cut can only damage it, which earns nothing.
    writeFileSync(`${path}.draft`, printReceipt(receipt), { flag: "wx", flush: receipt.inputs.length > 0 });
    renameSync(`${path}.draft`, path);
  } catch (error) {
    removeFiles(root, [`${RECEIPTS_FOLDER}/${receipt.id}.json.draft`]);
    throw error;
  }
}

/** An empty file fits on a full disk, and keeps older passes from standing in for the failures that were lost. */
export function markUnrecorded(root: string, id: string): boolean {
  try {
    writeFileSync(join(root, RECEIPTS_FOLDER, `${id}.unrecorded`), "");
    return true;
  } catch {
    return false;
  }
}

/** In order, and no further than the first that stays: a later one may be what hides its results. */
export function removeFiles(root: string, files: string[]): void {
  try {
    for (const file of files) rmSync(join(root, file), { force: true });
  } catch {
    // It costs only space.
  }
}

/** What jobs that were killed while writing left behind. */
export function abandonedDrafts(root: string): string[] {
  const ageOf = (file: string): number =>
    Date.now() - (lstatSync(join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
  return filesUnder(root, RECEIPTS_FOLDER).filter(
    (file) => file.endsWith(".draft") && ageOf(file) > ABANDONED_AFTER_MS,
  );
}

function filesUnder(root: string, folder: string): string[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? filesUnder(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return [];
    throw new UsageError(`cannot list ${folder} (${code}), which may hold receipts; make it readable`);
  }
}
