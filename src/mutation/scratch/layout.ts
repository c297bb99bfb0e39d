// Decides what a scratch copy of the project holds: what is copied, what is linked, and what is left out.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isForeignFolder } from "../../project/skipped.js";
import type { Tree } from "../../project/tree.js";

/** For one file or folder that git ignores. */
export const MOST_IGNORED_MIB = 256;
const LINKED = /^(?:\.venv|\.yarn|\.pnpm-store|bower_components|site-packages)$/;
/** What tools write into node_modules. */
const TOOL_CACHE = /^\.(?:cache|vite|vitest|tmp)/;

/** A link's `target` is absolute; with `isInner` it is the copy's own file of that path. `bytes` stand in for a file's own. */
export type LayoutEntry =
  { type: "folder" } | { type: "file"; bytes?: Buffer } | { type: "link"; target: string; isInner: boolean };

export interface CopyLayout {
  root: string;
  /** By relative path, each folder before what it holds. */
  entries: Map<string, LayoutEntry>;
  tooLarge: string[];
}

export function layoutOf({ root, paths }: Tree): CopyLayout {
  const layout: CopyLayout = { root, entries: new Map(), tooLarge: [] };
  const listed = new Set(paths);
  for (const path of paths)
    for (let folder = dirname(path); !listed.has(folder); folder = dirname(folder)) listed.add(folder);

  /** Returns the bytes that `path` adds, and stops once they pass `allowance`. */
  function add(path: string, name: string, entries: Map<string, LayoutEntry>, allowance: number): number {
    const absolute = join(root, path);
    const stats = lstatSync(absolute, { throwIfNoEntry: false });
    if (name === "node_modules" && existsSync(absolute)) addPackages(root, path, entries);
    else if (stats?.isSymbolicLink()) entries.set(path, linkTo(root, absolute));
    else if (stats?.isFile()) entries.set(path, { type: "file" });
    if (!stats?.isDirectory() || name === "node_modules") return stats?.size ?? 0;

    const names = namesIn(absolute);
    if (LINKED.test(name) || names.includes("pyvenv.cfg") || names.includes("conda-meta")) {
      entries.set(path, { type: "link", target: absolute, isInner: false });
      return 0;
    }
    if (name === "__pycache__" || (isForeignFolder(name) && name !== ".agents" && !listed.has(path)))
      return 0;
    entries.set(path, { type: "folder" });
    return addAll(`${path}/`, names, entries, allowance);
  }

  function addAll(
    folder: string,
    names: string[],
    entries: Map<string, LayoutEntry>,
    allowance: number,
  ): number {
    let bytes = 0;
    // A .git that is a file would lead git back to the user's repository.
    for (const name of names.filter((each) => each !== ".git")) {
      const path = folder + name;
      if (allowance === Infinity && !listed.has(path)) addIgnored(path, name);
      else if ((bytes += add(path, name, entries, allowance - bytes)) > allowance) break;
    }
    return bytes;
  }

  function addIgnored(path: string, name: string): void {
    const [entries, allowance] = [new Map<string, LayoutEntry>(), MOST_IGNORED_MIB * 2 ** 20];
    if (add(path, name, entries, allowance) > allowance) layout.tooLarge.push(path);
    else for (const [each, entry] of entries) layout.entries.set(each, entry);
  }

  addAll("", namesIn(root), layout.entries, Infinity);
  return layout;
}

/** Each package is linked on its own, so that a workspace's packages lead into the copy and caches stay in it. */
function addPackages(root: string, folder: string, entries: Map<string, LayoutEntry>): void {
  entries.set(folder, { type: "folder" });
  for (const name of namesIn(join(root, folder)).filter((each) => !TOOL_CACHE.test(each))) {
    const path = `${folder}/${name}`;
    if (name.startsWith("@") || name === ".bin") addPackages(root, path, entries);
    else entries.set(path, linkTo(root, join(root, path)));
  }
}

function linkTo(root: string, path: string): LayoutEntry {
  const target = existsSync(path) ? realpathSync(path) : resolve(dirname(path), readlinkSync(path));
  const isInner = `${target}/`.startsWith(`${root}/`) && !target.includes("/node_modules/", root.length);
  return { type: "link", target, isInner };
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // What msdmd cannot list, a check cannot either.
    return [];
  }
}
