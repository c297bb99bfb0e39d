// The project as it was before a job, to tell afterwards what changed while the job ran.
import { lstatSync, type Stats, statSync } from "node:fs";
import type { Observed } from "../../model/outcome.js";
import { STAMPS } from "../../model/protocol/observation.js";
import { fingerprintOfFile } from "../../project/fingerprint.js";
import { ABSENT, type Disk, FOLDER } from "./disk.js";
import { foldersAbove, nameOf, parentOf } from "./paths.js";

/** Most large files are no check's input. One that is, is judged by its stamp and hashed afterwards. */
const MOST_BYTES_HASHED_AHEAD = 1024 * 1024;

export class Snapshot {
  readonly links: string[] = [];
  readonly takenAt = Date.now();
  readonly #files = new Map<string, { stamp: string; hash: string | undefined }>();
  readonly #folders = new Map<string, Set<string>>();

  constructor(disk: Disk, paths: string[]) {
    for (const path of paths) {
      const stats = statsOf(disk, path);
      if (!stats || stats.isDirectory()) continue;
      if (stats.isSymbolicLink()) this.links.push(path);
      const hash = stats.size > MOST_BYTES_HASHED_AHEAD ? undefined : disk.hashOf(path);
      this.#files.set(path, { stamp: stampOf(stats), hash });
    }
    for (const folder of foldersAbove(paths)) this.#folders.set(folder, new Set(disk.entriesOf(folder)));
  }

  files(): string[] {
    return [...this.#files.keys()];
  }

  isProjectFile(path: string): boolean {
    return this.#files.has(path);
  }

  /** Undefined inside a folder that git ignores. */
  existed(path: string): boolean | undefined {
    // The root and the folders above it were always there.
    if (/^\.(?:\.(?:\/\.\.)*)?$/.test(path)) return true;
    const parent = parentOf(path);
    if (this.#folders.has(parent)) return this.#folders.get(parent)!.has(nameOf(path));
    return parent !== ".." && this.existed(parent) === false ? false : undefined;
  }

  /** Whether it was written at all, even if it was then put back. */
  wasTouched(path: string, now: Disk): boolean {
    const before = this.#files.get(path);
    const stats = statsOf(now, path);
    if (before) return !stats || stampOf(stats) !== before.stamp || this.#hashDiffers(path, now);
    if (now.hashOf(path) === ABSENT) return this.existed(path) === true;
    if (now.hashOf(path) === FOLDER) return this.existed(path) === false;
    return !!stats && stats.ctimeMs > this.takenAt;
  }

  differs(path: string, now: Disk): boolean {
    return this.#files.get(path)?.hash === undefined
      ? this.wasTouched(path, now)
      : this.#hashDiffers(path, now);
  }

  /**
   * For a file that git ignores: whether it changed after a check had read it. The job may well have built it before.
   * A check that cannot be watched may also rebuild what it has read, so for it only an older file with other content counts.
   */
  changedSinceRead(path: string, { stamps, fingerprints, everything }: Observed, now: Disk): boolean {
    const seen = stamps && Object.hasOwn(stamps, path) ? stamps[path]! : undefined;
    if (!seen) return !everything && this.wasTouched(path, now);
    const file = `${now.root}/${path}`;
    const stamp = currentStamp(file);
    // Children round a time in their own ways.
    const isCurrent = (each: number): boolean => Math.abs(each - stamp) < 0.01;
    if (!everything) return !seen.every(isCurrent) && (stamp <= STAMPS.folder || stamp > this.takenAt);
    const last = Math.max(...seen);
    if (seen.some(isCurrent) || last <= STAMPS.folder || last > this.takenAt) return false;
    const content = fingerprints?.[path];
    return !(
      content &&
      content.changedAt < this.takenAt &&
      content.content === fingerprintOfFile(file)?.content
    );
  }

  /** The names that came or went. */
  changedEntries(folder: string, now: Disk): string[] {
    const names = now.entriesOf(folder) ?? [];
    const before = this.#folders.get(folder);
    if (!before) return names.filter((name) => this.wasTouched(`${folder}/${name}`, now));
    const after = new Set(names);
    return [...names.filter((name) => !before.has(name)), ...[...before].filter((name) => !after.has(name))];
  }

  #hashDiffers(path: string, now: Disk): boolean {
    const { hash } = this.#files.get(path)!;
    return hash !== undefined && hash !== now.hashOf(path);
  }
}

function currentStamp(file: string): number {
  try {
    const stats = statSync(file);
    return stats.isDirectory() ? STAMPS.folder : stats.ctimeMs;
  } catch {
    return STAMPS.absent;
  }
}

function statsOf({ root }: Disk, path: string): Stats | undefined {
  try {
    return lstatSync(`${root}/${path}`, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function stampOf({ size, ino, mtimeMs, ctimeMs }: Stats): string {
  return `${size}:${ino}:${mtimeMs}:${ctimeMs}`;
}
