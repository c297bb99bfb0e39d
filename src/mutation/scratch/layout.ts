// Decides what a scratch copy holds: the whole repository, but for tools' caches and large files that git ignores.
import { spawnSync } from "node:child_process";
import { type Dirent, existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isUnder } from "../../model/paths/folders.js";
import { nearestHolding } from "../../project/root.js";
import { isForeignFolder } from "../../project/skipped.js";
import type { Tree } from "../../project/tree.js";
import { once } from "../once.js";

/** For one file or folder that git does not track, other than installed packages. */
export const MOST_IGNORED_MIB = 256;
const PACKAGES = /^(?:node_modules|\.yarn|\.pnpm-store|bower_components|site-packages)$/;
const SIGNS_OF_AN_ENVIRONMENT = ["pyvenv.cfg", "conda-meta"];

/** Every path here is absolute, and is one of the project's and not of a copy. */
export class CopyLayout {
  readonly root: string;
  /** The repository's top, else the root. All that lies below it is copied, and nothing else is. */
  readonly top: string;
  readonly tooLarge = new Set<string>();
  /** What git tracks or the project lists, and the folders that lead there. */
  readonly #listed = new Set<string>();
  /** The folders of programs that checks start, which are copied whatever their size. */
  readonly #needed: string[];
  /** Folders that would be left out, but lead to one that is needed. */
  readonly #passages = new Set<string>();

  /** `programFolders` are those of the checks' PATH. */
  constructor({ root, paths }: Pick<Tree, "root" | "paths">, programFolders: string[]) {
    const repository = nearestHolding(".git", root) ?? root;
    this.root = root;
    // A repository of dotfiles is no part of the projects that happen to lie below it.
    this.top = repository === "/" || repository === homedir() ? root : repository;
    const siblings = this.top === root ? [] : trackedIn(this.top);
    this.#listed.add(this.top);
    for (const file of [root, ...paths.map((path) => `${root}/${path}`), ...siblings])
      for (let path = file; !this.#listed.has(path); path = dirname(path)) this.#listed.add(path);
    this.#needed = programFolders
      .flatMap((folder) => this.inRepository(folder) ?? [])
      .map((folder) => (isInstalled(dirname(folder)) ? dirname(folder) : folder));
  }

  /** Ask about a folder before what it holds, and not about what lies in a folder of installed packages. */
  readonly holds = once((path: string): boolean => {
    const [parent, name] = [dirname(path), basename(path)];
    if (name === "__pycache__") return false;
    if (this.#listed.has(path) || this.#needed.includes(path)) return true;
    if (!this.#passages.has(parent)) {
      if (!this.#listed.has(parent) || isInstalled(path)) return true;
      const isToolsOwn = isForeignFolder(name) && name !== ".agents";
      if (!isToolsOwn && roomLeft(path, MOST_IGNORED_MIB * 2 ** 20) >= 0) return true;
      if (!isToolsOwn) this.tooLarge.add(path);
    }
    if (this.#needed.some((folder) => folder.startsWith(`${path}/`))) this.#passages.add(path);
    return this.#passages.has(path);
  });

  /** The same place by way of `top`, where the path leads into the repository, directly or through a link. */
  inRepository(path: string): string | undefined {
    if (!path.startsWith("/")) return undefined;
    if (isUnder(path, this.top)) return path;
    const parts = path.split("/");
    for (let count = 2; count <= parts.length; count++) {
      const real = this.#realPath(parts.slice(0, count).join("/"));
      if (real === undefined) break;
      if (isUnder(real, this.top)) return [real, ...parts.slice(count)].join("/");
    }
    return undefined;
  }

  readonly #realPath = once((path: string) => (existsSync(path) ? realpathSync(path) : undefined));
}

/** A folder of installed packages, such as node_modules or a virtual environment. */
export function isInstalled(path: string): boolean {
  return (
    PACKAGES.test(basename(path)) || SIGNS_OF_AN_ENVIRONMENT.some((name) => existsSync(join(path, name)))
  );
}

export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // What msdmd cannot list, a check cannot either.
    return [];
  }
}

/** For git, with nothing in it that a hook has set to name the user's index. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG)/.test(name)));
}

function trackedIn(top: string): string[] {
  const { stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", "ls-files", "-z"], {
    cwd: top,
    env: gitEnvironment(),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return (stdout ?? "").split("\0").flatMap((path) => (path ? `${top}/${path}` : []));
}

/** Stops counting once the bytes have passed `room`. */
function roomLeft(path: string, room: number): number {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return room - (stats?.size ?? 0);
  return entriesIn(path).reduce(
    (left, { name }) => (left < 0 ? left : roomLeft(`${path}/${name}`, left)),
    room,
  );
}
