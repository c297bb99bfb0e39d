// Keeps the hashes of a project's files from one command to the next.
import { cacheFile } from "../../project/cache-file.js";
import type { Tree } from "../../project/tree.js";
import { Disk, type KnownHashes } from "./disk.js";

type StoredHashes = [path: string, known: [stamp: string, hash: string]][];

export class HashCache {
  readonly #known: KnownHashes;
  #saved: KnownHashes;

  constructor(readonly tree: Tree) {
    this.#saved = new Map(cacheFile<StoredHashes>(tree.root, "hashes").read());
    this.#known = new Map(this.#saved);
  }

  /** The files as they are from now on. */
  look(): Disk {
    return new Disk(this.tree.root, this.#known);
  }

  save(): void {
    const isNew = ([path, known]: StoredHashes[number]): boolean => this.#saved.get(path) !== known;
    const all = [...this.#known];
    if (!all.some(isNew)) return;
    const listed = new Set(this.tree.paths);
    const worthKeeping =
      all.length > 2 * listed.size ? all.filter((each) => listed.has(each[0]) || isNew(each)) : all;
    cacheFile<StoredHashes>(this.tree.root, "hashes").write(worthKeeping);
    this.#saved = new Map(this.#known);
  }
}
