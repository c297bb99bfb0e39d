// A real copy of the repository, which can be repaired. No link or shared file leads from it back to the original.
import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname } from "node:path";
import { isForeignFolder } from "../../project/skipped.js";
import { keep, takeKept } from "./kept-packages.js";
import { entriesIn, isInstalled } from "./layout.js";
import type { Redirect } from "./redirect.js";
import { cloneHistory, makeSurroundings } from "./surroundings.js";

/** What tools write into node_modules. A copy starts without the project's, and keeps its own. */
const TOOL_CACHE = /\/node_modules\/\.(?:cache|vite|vitest|tmp)[^/]*$/;
/** Files in which installers and people write the repository's absolute path. */
const HOLDS_PATHS =
  /\/(?:[^/]*\.env(?:\.[\w.-]+)?|\.envrc|\.flaskenv|\.bin\/[^/]+|pyvenv\.cfg|_[^/]*editable[^/]*\.py|[^/]+\.(?:pth|egg-link))$/;
const LARGEST_SCRIPT = 64 * 1024;
/** Fewer installed files than this are not worth a place in the cache. */
const FEWEST_KEPT_FILES = 1000;
/** About what it takes to copy and later remove one file. */
const MS_PER_FILE = 0.25;

/** Every path here is the absolute path of an original. */
export class Mirror {
  /** The folders in the order made, so that a link in the place of one is gone before those in it are looked at, and each one's folder of installed packages. */
  readonly #folders = new Map<string, { stamp: string; packages: string | undefined }>();
  /** The repository's own files, as they were placed. Installed ones are compared with their originals instead. */
  readonly #stamps = new Map<string, string>();
  /** How many files were met in each folder of installed packages. */
  readonly #packages = new Map<string, number>();
  #touched: string[] = [];
  /** The names that the overlay adds to each folder. */
  readonly #added = new Map<string, Set<string>>();

  /** `overlay` stands in for the files of those paths. Null takes one away. */
  constructor(
    readonly redirect: Redirect,
    readonly overlay: ReadonlyMap<string, Buffer | null>,
  ) {
    for (const [file, bytes] of overlay)
      for (let path = file; bytes && path !== dirname(path); path = dirname(path))
        this.#added.set(
          dirname(path),
          (this.#added.get(dirname(path)) ?? new Set<string>()).add(basename(path)),
        );
    makeSurroundings(redirect.layout.top, redirect.home);
    this.#place(redirect.layout.top, undefined, true);
    this.#touched = [];
  }

  /** An estimate for one more copy. */
  get costMs(): number {
    return [...this.#packages.values()].reduce((sum, count) => sum + count, this.#stamps.size) * MS_PER_FILE;
  }

  /**
   * Undoes what was added, removed or renamed, which a folder's own times show, and any writing to the `suspects`.
   * Returns the paths that it had to touch.
   */
  repair(suspects: Iterable<string> | "own-files" | "everything"): string[] {
    if (suspects === "everything") this.#place(this.redirect.layout.top, undefined, true);
    for (const [folder, { stamp, packages }] of this.#folders)
      if (this.stampOf(folder) !== stamp) this.#place(folder, packages, false);
    for (const path of typeof suspects === "string" ? this.#stamps.keys() : suspects) {
      const stamp = this.#stamps.get(path);
      if (stamp !== undefined && this.stampOf(path) !== stamp)
        this.#place(path, this.#folders.get(dirname(path))?.packages, false);
    }
    return this.#touched.splice(0);
  }

  /** Changes whenever the copy's file does, or the list of what its folder holds. */
  stampOf(path: string): string {
    return stampOf(statsOf(this.redirect.home + path));
  }

  /** The copy is of no use afterwards. */
  keepPackages(): void {
    const { home, layout } = this.redirect;
    for (const [folder, count] of this.#packages) {
      if (count < FEWEST_KEPT_FILES || !this.#isInPlace(folder)) continue;
      // A tool may have cached edited code, which the next job would take for the project's.
      for (const { name } of entriesIn(home + folder))
        if (TOOL_CACHE.test(`${folder}/${name}`))
          rmSync(`${home}${folder}/${name}`, { recursive: true, force: true });
      keep(folder, home + folder, layout.top);
    }
  }

  /** A check may have put a link in a folder's place, and what lies behind that is not the copy's. */
  #isInPlace(folder: string): boolean {
    const isFolder = !!statsOf(this.redirect.home + folder)?.isDirectory();
    return isFolder && (folder === this.redirect.layout.top || this.#isInPlace(dirname(folder)));
  }

  /** Makes the copy's entry like the original. `packages` is the outermost folder of installed packages that holds it. */
  #place(path: string, packages: string | undefined, isDeep: boolean): void {
    const copy = this.redirect.home + path;
    const [original, found] = [statsOf(path), statsOf(copy)];
    const bytes = this.overlay.get(path);
    if (this.#added.has(path) || (bytes === undefined && original?.isDirectory()))
      return this.#placeFolder(path, packages, found, isDeep);
    if (packages !== undefined && this.#folders.get(packages)!.stamp === "")
      this.#packages.set(packages, this.#packages.get(packages)! + 1);
    const stamp = this.#stamps.get(path);
    const isAlike =
      stamp === undefined
        ? packages !== undefined &&
          bytes === undefined &&
          original &&
          found &&
          this.#isAlike(path, original, found)
        : stamp === stampOf(found);
    if (isAlike) return;
    if (found) rmSync(copy, { recursive: true, force: true });
    if (bytes) writeFileSync(copy, bytes, original?.isFile() ? { mode: original.mode } : {});
    else if (bytes === undefined && original?.isSymbolicLink()) symlinkSync(this.redirect.link(path), copy);
    const isRedirected =
      bytes === undefined && original?.isFile() && this.#copyFile(path, original, packages);
    if (packages === undefined || isRedirected || bytes !== undefined)
      this.#stamps.set(path, this.stampOf(path));
    this.#touched.push(path);
  }

  #placeFolder(path: string, outer: string | undefined, found: Stats | undefined, isDeep: boolean): void {
    const copy = this.redirect.home + path;
    const { layout } = this.redirect;
    const packages = outer ?? (path !== layout.top && isInstalled(path) ? path : undefined);
    const added = this.#added.get(path) ?? new Set<string>();
    const names = new Set([...entriesIn(path).map(({ name }) => name), ...added]);
    const isNew = !found?.isDirectory();
    if (packages === path && !this.#packages.has(path)) this.#packages.set(path, 0);
    if (!this.#folders.has(path)) this.#folders.set(path, { stamp: "", packages });
    if (isNew) {
      if (found) rmSync(copy);
      if (packages !== path || !takeKept(path, copy)) mkdirSync(copy);
      if (packages === undefined && names.has(".git")) cloneHistory(path, copy);
    } else if ((found!.mode & 0o700) !== 0o700) chmodSync(copy, 0o755);

    const isWanted = (name: string): boolean =>
      names.has(name) && (packages !== undefined || added.has(name) || layout.holds(`${path}/${name}`));
    // A .git that is a file would lead git back to the user's repository.
    const isCopysOwn = (name: string): boolean => name === ".git" || TOOL_CACHE.test(`${path}/${name}`);
    for (const { name } of entriesIn(copy)) {
      if (isWanted(name) || isCopysOwn(name) || name === "__pycache__") continue;
      rmSync(`${copy}/${name}`, { recursive: true, force: true });
      // A runner's own cache is nothing that a warm runner has to hear of.
      if (!isForeignFolder(name)) this.#touched.push(`${path}/${name}`);
    }
    for (const name of names) {
      const inner = `${path}/${name}`;
      const isLeftToItsOwnStamp = !isDeep && !isNew && this.#folders.has(inner);
      if (!isLeftToItsOwnStamp && !isCopysOwn(name) && isWanted(name))
        this.#place(inner, packages, isDeep || isNew);
    }
    // Where times are coarse, a change in this very second would otherwise leave the stamp as it is.
    utimesSync(copy, 1, 1);
    this.#folders.set(path, { stamp: this.stampOf(path), packages });
  }

  #isAlike(path: string, original: Stats, found: Stats): boolean {
    if (original.isSymbolicLink())
      return found.isSymbolicLink() && readlinkSync(this.redirect.home + path) === this.redirect.link(path);
    // No program can set back a change time, so this shows that the original is older than its copy.
    const isCurrent = original.ctimeMs <= found.ctimeMs && Math.abs(original.mtimeMs - found.mtimeMs) < 1;
    return isCurrent && original.mode === found.mode && original.size === found.size;
  }

  /** True where the copy differs, since it names paths in the repository. */
  #copyFile(path: string, { size, atimeMs, mtimeMs }: Stats, packages: string | undefined): boolean {
    const copy = this.redirect.home + path;
    try {
      copyFileSync(path, copy, constants.COPYFILE_FICLONE);
    } catch (error) {
      // A check could not have read it either.
      if (["ENOENT", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
      throw error;
    }
    const isScript = dirname(path) === `${packages}/bin` || HOLDS_PATHS.test(path);
    const text = isScript && size <= LARGEST_SCRIPT ? readFileSync(copy, "utf8") : "";
    const redirected = text.includes("\0") ? text : this.redirect.text(text);
    if (redirected !== text) {
      const { mode } = lstatSync(copy);
      rmSync(copy);
      writeFileSync(copy, redirected, { mode });
    }
    // Compiled Python and builds that go by times stay valid only if the time does.
    utimesSync(copy, atimeMs / 1000, mtimeMs / 1000);
    return redirected !== text;
  }
}

function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.mode} ${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "absent";
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
