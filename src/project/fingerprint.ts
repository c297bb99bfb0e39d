// Tells whether a file's content is still what a check saw, within one run.
import { readFileSync, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { Fingerprint } from "../model/outcome.js";

/** A larger file is known by its change time alone. */
const MOST_BYTES_READ = 1024 * 1024;

/** Many checks read the same files. */
const known = new Map<string, Fingerprint>();

/** Undefined for what is no file. */
export function fingerprintOfFile(absolutePath: string): Fingerprint | undefined {
  try {
    const stats = statSync(absolutePath, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (known.get(absolutePath)?.changedAt !== stats.ctimeMs) {
      const content = stats.size > MOST_BYTES_READ ? stats.ctimeMs : crc32(readFileSync(absolutePath));
      known.set(absolutePath, { changedAt: stats.ctimeMs, content: `${stats.size} ${content}` });
    }
    return known.get(absolutePath);
  } catch {
    return undefined;
  }
}
