// A digest of one folder of installed packages. It is the same wherever the same packages are installed.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import picomatch from "picomatch";
import { hashOfChunks, hashOfValue } from "../hash.js";

/** Tools keep their caches among the packages. */
const CACHES = ["__pycache__", ".cache", ".vite*", ".tmp", ".astro", ".nx", "*.tsbuildinfo"];

const isCache = picomatch(CACHES, { dot: true });

export interface PackagesState {
  /** Undefined for a folder that holds no package. */
  digest: string | undefined;
  /** When the last of them was installed or edited, in milliseconds since 1970. */
  changedAt: number;
}

/**
 * To hash every file would take seconds. The installers' `records` stand for all that they installed, and only a file
 * that was written later than they were, as by a patch or by hand, is read.
 */
export function stateOfPackages(folder: string, records: string[]): PackagesState {
  const names = readdirSync(folder).filter((name) => !name.startsWith(".") && !isCache(name));
  const times = new Map(records.map((path) => [path, modifiedAt(path)]));
  const newest = records.toSorted((a, b) => times.get(b)! - times.get(a)!)[0];
  const edited = names.length === 0 ? [] : filesNewerThan(newest, folder);
  const files = [...records, ...edited].sort().map((path) => [relative(folder, path), contentOf(path)]);
  return {
    digest: names.length === 0 ? undefined : hashOfValue([names.sort(), files]),
    changedAt: [...times.values(), ...edited.map(modifiedAt)].reduce((a, b) => Math.max(a, b), 0),
  };
}

/** `find` walks a large folder several times faster than Node does. */
function filesNewerThan(reference: string | undefined, folder: string): string[] {
  const caches = CACHES.flatMap((name) => ["-o", "-name", name]).slice(1);
  const age = reference === undefined ? [] : ["-newer", reference];
  const args = ["-H", folder, "(", ...caches, ")", "-prune", "-o", "-type", "f", ...age, "-print0"];
  const { stdout } = spawnSync("find", args, { encoding: "utf8", maxBuffer: Infinity });
  return (stdout ?? "").split("\0").filter(Boolean);
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function contentOf(path: string): string {
  try {
    return hashOfChunks([readFileSync(path)]);
  } catch {
    // Some installers write no record, and a folder may hold files that only root can read.
    return "";
  }
}
