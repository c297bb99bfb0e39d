// A scratch copy of the project, which takes plantings and can be put back as it was.
import { execFileSync } from "node:child_process";
import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { nearestHolding } from "../../project/root.js";
import type { Planting } from "../subject.js";
import { type Entry, type Layout, namesIn } from "./layout.js";

// === CONTRACTS ===
// id: mutation_leaves_the_project_untouched
//   given: mutate is killed with kill -9 while a check runs a mutant
//   then: every file of the project is as it was
//   class: safety
// === END CONTRACTS ===

export class ScratchCopy {
  /** The project's own absolute path under `home`, so that `..` leads to folders of the same names. */
  readonly root: string;
  readonly #stamps = new Map<string, string>();

  constructor(
    readonly layout: Layout,
    readonly home: string,
  ) {
    this.root = join(home, layout.root);
    const top = nearestHolding(".git", layout.root);
    if (top !== undefined) cloneHistory(top, join(home, top));
    mkdirSync(this.root, { recursive: true });
    this.#linkSurroundings(top);
    for (const [path, entry] of layout.entries) this.#place(path, entry);
  }

  plant({ file, bytes }: Planting): void {
    const path = join(this.root, file);
    // A link on the way could lead back to the user's own file.
    if (!`${realpathSync(dirname(path))}/`.startsWith(`${this.root}/`))
      throw new Error(`${file} is behind a link that leaves the scratch copy`);
    const { mode } = lstatSync(path);
    rmSync(path);
    writeFileSync(path, bytes(), { mode, flag: "wx" });
    this.#stamps.delete(file);
  }

  /** Undoes the plantings, and whatever a check wrote or removed, so that no mutant is blamed for an earlier one. */
  restore(): void {
    const { entries } = this.layout;
    this.#removeStrangers("");
    for (const [path, entry] of entries) {
      // Packages' links are too many to look at each time, and their folders are not the project's.
      if (/(?:^|\/)node_modules(?:\/|$)/.test(path)) continue;
      if (this.#stampOf(path) !== this.#stamps.get(path)) {
        rmSync(join(this.root, path), { recursive: true, force: true });
        this.#place(path, entry);
      }
      if (entry.type === "folder") this.#removeStrangers(`${path}/`);
    }
  }

  #removeStrangers(folder: string): void {
    for (const path of namesIn(join(this.root, folder)).map((name) => folder + name)) {
      if (path !== ".git" && !this.layout.entries.has(path))
        rmSync(join(this.root, path), { recursive: true, force: true });
    }
  }

  #place(path: string, entry: Entry): void {
    const [original, copy] = [join(this.layout.root, path), join(this.root, path)];
    if (entry.type === "link")
      symlinkSync(entry.isInner ? join(this.home, entry.target) : entry.target, copy);
    else if (entry.type === "folder") mkdirSync(copy);
    else {
      try {
        copyFileSync(original, copy, constants.COPYFILE_FICLONE);
      } catch (error) {
        // A check could not have read it either.
        if (!["ENOENT", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      }
    }
    this.#stamps.set(path, this.#stampOf(path));
  }

  #stampOf(path: string): string {
    const stats = lstatSync(join(this.root, path), { throwIfNoEntry: false });
    if (!stats) return "absent";
    return stats.isDirectory()
      ? `${stats.mode}`
      : `${stats.mode} ${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  }

  /** A package in a larger repository needs what is around it: hoisted packages, shared configuration, its siblings. */
  #linkSurroundings(top: string | undefined): void {
    for (let inner = this.layout.root; inner !== dirname(inner); inner = dirname(inner)) {
      const folder = dirname(inner);
      const isInRepository = top !== undefined && folder.length >= top.length;
      for (const name of isInRepository
        ? namesIn(folder)
        : ["node_modules", "package.json", "tsconfig.json"]) {
        const path = join(folder, name);
        if (path !== inner && name !== ".git" && existsSync(path)) symlinkSync(path, join(this.home, path));
      }
    }
  }
}

/** Checks may ask git about the project. The clone borrows the objects, and has no remote to push to. */
function cloneHistory(top: string, copy: string): void {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG)/.test(name)),
  );
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "core.fsmonitor=false", ...args], { env, stdio: "ignore" });
  try {
    git("clone", "--quiet", "--shared", "--no-checkout", "--origin=origin", "--template=", top, copy);
    git("-C", copy, "config", "--remove-section", "remote.origin");
    git("-C", copy, "read-tree", "HEAD");
  } catch {
    // With no commit or no git, a check that needs either fails its clean run, which says so.
  }
}
