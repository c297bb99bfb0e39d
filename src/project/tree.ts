// A project's files, wherever they come from: the working tree, git's index or a commit.
export const MAX_SOURCE_BYTES = 16 * 1024 * 1024;

export interface Tree {
  /** Absolute. */
  root: string;
  /** Every file, source or not: relative, with forward slashes, sorted. */
  paths: string[];
  /** Folders that could not be listed, each ending in a slash. */
  locked?: string[];
  /** Changes whenever the content does. Undefined where that cannot be promised, and nothing may be cached. */
  stamp(path: string): string | undefined;
  read(path: string): Content;
  /** A hint that these are about to be read, for trees that read faster in bulk. */
  prefetch?(paths: string[]): void;
}

export type Content =
  | { type: "bytes"; bytes: Buffer }
  /** Over MAX_SOURCE_BYTES. `chunks` streams it. */
  | { type: "oversized"; chunks(): Iterable<Buffer> }
  /** Deleted, not a regular file, or a link that is not followed. */
  | { type: "absent"; isLink?: boolean }
  | { type: "unreadable"; cause: string };

/** What stands in for files of a tree, by path. Null takes the file away. */
export type Overlay = ReadonlyMap<string, Buffer | null>;

export function overlaid(tree: Tree, overlay: Overlay): Tree {
  const paths = new Set([...tree.paths, ...overlay.keys()]);
  return {
    ...tree,
    paths: [...paths].filter((path) => overlay.get(path) !== null).sort(),
    stamp: (path) => (overlay.has(path) ? undefined : tree.stamp(path)),
    read(path) {
      const bytes = overlay.get(path);
      if (bytes === undefined) return tree.read(path);
      return bytes ? { type: "bytes", bytes } : { type: "absent" };
    },
  };
}
