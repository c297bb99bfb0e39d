// One look at the project's files: each is hashed, and each folder listed, at most once.
import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { isForeignFolder } from "../../project/skipped.js";
import { MAX_SOURCE_BYTES } from "../../project/tree.js";
import { chunksOf, stampOf } from "../../project/working-tree.js";
import { hashOfChunks } from "../hash.js";
import { nameOf, parentOf } from "./paths.js";

export const ABSENT = "absent";
export const FOLDER = "folder";

/** By path. A stamp holds the change time, so an edit that keeps size and modification time still misses. */
export type KnownHashes = Map<string, [stamp: string, hash: string]>;

export class Disk {
  readonly #hashes = new Map<string, string>();
  readonly #entries = new Map<string, string[] | undefined>();

  constructor(
    readonly root: string,
    readonly known: KnownHashes,
  ) {}

  /** Of the content, or a word for what has none. */
  hashOf(path: string): string {
    let hash = this.#hashes.get(path);
    if (hash === undefined) {
      const stamp = stampOf(`${this.root}/${path}`);
      const known = this.known.get(path);
      hash = known && known[0] === stamp ? known[1] : hashOfPath(`${this.root}/${path}`);
      if (stamp !== undefined && known?.[0] !== stamp && !hash.startsWith("unreadable"))
        this.known.set(path, [stamp, hash]);
      this.#hashes.set(path, hash);
    }
    return hash;
  }

  exists(path: string): boolean {
    return !!this.entriesOf(parentOf(path))?.includes(nameOf(path));
  }

  isFile(path: string): boolean {
    return ![ABSENT, FOLDER].includes(this.hashOf(path));
  }

  /** Sorted names, without those that tools come and go under. Undefined for what cannot be listed. */
  entriesOf(folder: string): string[] | undefined {
    if (!this.#entries.has(folder)) this.#entries.set(folder, entriesAt(`${this.root}/${folder}`));
    return this.#entries.get(folder);
  }
}

export function isToolsPath(path: string): boolean {
  return path.split("/").some(isToolsName);
}

/** Vendored `.agents/` is not audited, but a check can run what is in it. */
function isToolsName(name: string): boolean {
  return (isForeignFolder(name) && name !== ".agents") || name === ".DS_Store";
}

function hashOfPath(file: string): string {
  try {
    const stats = lstatSync(file);
    if (stats.isSymbolicLink()) return hashOfChunks([readlinkSync(file), "\0", hashOfTarget(file)]);
    if (!stats.isFile()) return stats.isDirectory() ? FOLDER : "special";
    const content = hashOfChunks(stats.size > MAX_SOURCE_BYTES ? chunksOf(file) : [readFileSync(file)]);
    // The one permission that git keeps.
    return stats.mode & 0o100 ? `${content}+x` : content;
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    return ["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(code) ? ABSENT : `unreadable ${code}`;
  }
}

function hashOfTarget(link: string): string {
  try {
    return statSync(link).isDirectory() ? FOLDER : hashOfPath(realpathSync(link));
  } catch {
    return ABSENT;
  }
}

function entriesAt(folder: string): string[] | undefined {
  try {
    return readdirSync(folder)
      .filter((name) => !isToolsName(name))
      .sort();
  } catch {
    return undefined;
  }
}
