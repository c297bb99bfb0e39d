// Keeps copies of installed packages in the user's cache folder, since comparing them costs far less than copying them.
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isUnder } from "../../model/paths/folders.js";
import { cacheFolder } from "../../project/cache-file.js";
import { entriesIn } from "./layout.js";

const MOST_KEPT = 8;

/** Moves a kept copy of `original` to `copy`. A move is atomic, so no two commands ever use the same one. */
export function takeKept(original: string, copy: string): boolean {
  return keptNames().some((name) => name.endsWith(keyOf(original)) && moved(join(store(), name), copy));
}

/** Nothing is kept where the cache folder lies in the repository at `top`, as it does in some CI jobs. */
export function keep(original: string, copy: string, top: string): void {
  if (process.env["MSDMD_NO_CACHE"] || isUnder(store(), top)) return;
  try {
    mkdirSync(store(), { recursive: true, mode: 0o700 });
    moved(copy, join(store(), `${Date.now()}-${randomUUID()}-${keyOf(original)}`));
    for (const name of keptNames().slice(MOST_KEPT))
      rmSync(join(store(), name), { recursive: true, force: true });
  } catch {
    // A cache that cannot be written costs time, and nothing else.
  }
}

/** Newest first. */
function keptNames(): string[] {
  const entries = process.env["MSDMD_NO_CACHE"] ? [] : entriesIn(store());
  return entries
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .sort()
    .reverse();
}

/** False where another command was quicker, or the cache is on another file system. */
function moved(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}

function store(): string {
  return join(cacheFolder(), "packages");
}

function keyOf(original: string): string {
  return createHash("sha256").update(original).digest("hex").slice(0, 16);
}
