// A scratch copy of the project, which takes edits and can be put back as it was.
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../../model/usage-error.js";
import { isForeignFolder } from "../../project/skipped.js";
import type { EditedFile } from "../text-edits.js";
import { type LayoutEntry, type CopyLayout, namesIn } from "./layout.js";
import { makeSurroundings } from "./surroundings.js";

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
  /** The text of each file that holds an edit. */
  readonly #planted = new Map<string, string>();
  /** Packages' links are too many to look at each time, and their folders are not the project's. */
  readonly #ownEntries: [string, LayoutEntry][];

  constructor(
    readonly layout: CopyLayout,
    readonly home: string,
  ) {
    this.root = join(home, layout.root);
    this.#ownEntries = [...layout.entries].filter(([path]) => !/(?:^|\/)node_modules(?:\/|$)/.test(path));
    makeSurroundings(layout.root, home);
    for (const [path, entry] of layout.entries) this.#place(path, entry);
  }

  holds(edits: EditedFile[]): boolean {
    return (
      edits.length === this.#planted.size && edits.every(({ file, text }) => this.#planted.get(file) === text)
    );
  }

  /**
   * Leaves the project's files with these edits, and nothing that earlier edits or checks changed, so that no edit is
   * blamed for another's. Returns the paths that it had to touch.
   */
  reset(edits: EditedFile[]): string[] {
    const wanted = new Map(edits.map(({ file, text }) => [file, text]));
    const touched = this.#strangers();
    for (const path of touched) rmSync(join(this.root, path), { recursive: true, force: true });
    for (const [path, entry] of this.#ownEntries) {
      const isUnwanted = this.#planted.has(path) && this.#planted.get(path) !== wanted.get(path);
      if (!isUnwanted && this.#stampOf(path) === this.#stamps.get(path)) continue;
      rmSync(join(this.root, path), { recursive: true, force: true });
      this.#place(path, entry);
      this.#planted.delete(path);
      touched.push(path);
    }
    const missing = edits.filter(({ file }) => !this.#planted.has(file));
    for (const edited of missing) this.#plant(edited);
    return [...touched, ...missing.map(({ file }) => file)];
  }

  /** The files that have been changed, added or removed since the last reset, as by a build. */
  changedFiles(): string[] {
    const filesIn = (path: string): string[] => {
      if (isForeignFolder(basename(path))) return [];
      const isFolder = lstatSync(join(this.root, path), { throwIfNoEntry: false })?.isDirectory();
      return isFolder ? namesIn(join(this.root, path)).flatMap((name) => filesIn(`${path}/${name}`)) : [path];
    };
    const changed = this.#ownEntries.flatMap(([path]) =>
      this.#stampOf(path) === this.#stamps.get(path) ? [] : path,
    );
    return [...changed, ...this.#strangers().flatMap(filesIn)];
  }

  /** Stays the same for as long as no file does change. */
  fingerprint(): string {
    return this.changedFiles()
      .map((path) => `${path} ${this.#stampOf(path)}`)
      .join("\n");
  }

  #plant({ file, text, bytes }: EditedFile): void {
    const path = join(this.root, file);
    // A link on the way could lead back to the user's own file.
    if (!`${realpathSync(dirname(path))}/`.startsWith(`${this.root}/`))
      throw new UsageError(`cannot edit ${file}: it is behind a link that leaves the scratch copy`);
    const { mode } = statSync(path);
    rmSync(path);
    writeFileSync(path, bytes(), { mode, flag: "wx" });
    // A build that goes by times must find the edit newer than the output that was put back an instant ago.
    utimesSync(path, new Date(), new Date(Date.now() + 1));
    this.#planted.set(file, text);
    this.#stamps.set(file, this.#stampOf(file));
  }

  /** The outermost files and folders that the project does not have. */
  #strangers(): string[] {
    // A check may have put a link in a folder's place, and what lies behind that is not the copy's.
    const isIntact = (path: string): boolean => this.#stampOf(path) === this.#stamps.get(path);
    const folders = new Set(["."]);
    for (const [path, { type }] of this.#ownEntries)
      if (type === "folder" && folders.has(dirname(path)) && isIntact(path)) folders.add(path);
    return [...folders]
      .flatMap((folder) => namesIn(join(this.root, folder)).map((name) => join(folder, name)))
      .filter((path) => path !== ".git" && !this.layout.entries.has(path));
  }

  #place(path: string, entry: LayoutEntry): void {
    const [original, copy] = [join(this.layout.root, path), join(this.root, path)];
    if (entry.type === "link")
      symlinkSync(entry.isInner ? join(this.home, entry.target) : entry.target, copy);
    else if (entry.type === "folder") mkdirSync(copy);
    else {
      try {
        copyFileSync(original, copy, constants.COPYFILE_FICLONE);
        if (entry.bytes) writeFileSync(copy, entry.bytes);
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
}
