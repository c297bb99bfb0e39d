// A scratch copy of the project, which takes edits and can be put back as it was.
import { existsSync, mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Observed } from "../../model/outcome.js";
import { isUnder } from "../../model/paths/folders.js";
import { UsageError } from "../../model/usage-error.js";
import { realPathOf } from "../../project/real-path.js";
import type { Overlay } from "../../project/tree.js";
import type { EditedFile } from "../text-edits.js";
import type { CopyLayout } from "./layout.js";
import { Mirror } from "./mirror.js";
import { Redirect } from "./redirect.js";

// === CONTRACTS ===
// id: mutation_leaves_the_project_untouched
//   given: mutate is killed with kill -9 while a check runs a mutant
//   then: every file of the project is as it was
//   class: safety
//
// id: broken_code_reaches_only_the_copy
//   given: broken code that overwrites installed packages, a sibling package, and ignored files that a variable or a link names
//   then: every file of the repository is as it was
//   class: safety
// === END CONTRACTS ===

export class ScratchCopy {
  readonly root: string;
  readonly redirect: Redirect;
  readonly mirror: Mirror;
  #edits: EditedFile[] | undefined;
  /** What was repaired since the last reset. */
  #unreported: string[] = [];
  /** Files that a run may have written to. */
  #suspects: Set<string> | "own-files" | "everything" = new Set();
  #lastEditSeconds = 0;

  /** `overlay` stands in for the project's files in every run, beneath that run's edits. */
  constructor(
    readonly layout: CopyLayout,
    readonly home: string,
    overlay: Overlay,
  ) {
    this.root = home + layout.root;
    this.redirect = new Redirect(layout, home);
    this.mirror = new Mirror(
      this.redirect,
      new Map([...overlay].map(([file, bytes]) => [join(layout.root, file), bytes])),
    );
  }

  holds(edits: EditedFile[]): boolean {
    const isHeld = ({ file, text }: EditedFile): boolean =>
      this.#edits!.some((each) => each.file === file && each.text === text);
    return edits.length === this.#edits?.length && edits.every(isHeld);
  }

  /** Tells the next reset where to look, so that it need not look at every file. */
  noteRun({ read, written, everything }: Pick<Observed, "read" | "written" | "everything">): void {
    if (typeof this.#suspects === "string") return;
    if (everything) this.#suspects = "own-files";
    else for (const file of [...read, ...written]) this.#suspects.add(join(this.layout.root, file));
  }

  /**
   * Whether a run has written into an installed file, which a reset does not look for. If so, every later reset does.
   * It returns true only once.
   */
  findsDamagedPackages(): boolean {
    if (this.#suspects === "everything") return false;
    this.#unreported.push(...this.mirror.repair("own-files"));
    const damaged = this.mirror.repair("everything");
    this.#unreported.push(...damaged);
    this.#edits = undefined;
    if (damaged.length > 0) this.#suspects = "everything";
    return damaged.length > 0;
  }

  /**
   * Leaves the project's files with these edits, and nothing that earlier edits or checks changed, so that no edit is
   * blamed for another's. Returns the paths, from the root, that it had to touch.
   */
  reset(edits: EditedFile[]): string[] {
    const repaired = [...this.#unreported.splice(0), ...this.mirror.repair(this.#suspects)].map((path) =>
      relative(this.layout.root, path),
    );
    if (this.#suspects !== "everything") this.#suspects = new Set();
    this.#edits = edits;
    for (const edited of edits) this.#plant(edited);
    return [...new Set([...repaired, ...edits.map(({ file }) => file)])];
  }

  /** It replaces the file rather than writing to it, which changes its folder, so the next repair undoes the edit. */
  #plant({ file, bytes }: EditedFile): void {
    const path = join(this.root, file);
    if (!isUnder(realPathOf(dirname(path)), this.home + this.layout.top))
      throw new UsageError(`cannot edit ${file}: it is behind a link that leaves the repository`);
    const stats = existsSync(path) ? statSync(path) : undefined;
    rmSync(path, { recursive: true, force: true });
    const content = bytes();
    if (content === null) return;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: "wx", ...(stats?.isFile() && { mode: stats.mode }) });
    // Compiled Python tells two texts of one size apart only by the second in which each was written.
    this.#lastEditSeconds = Math.max(Date.now() / 1000, this.#lastEditSeconds) + 1;
    utimesSync(path, this.#lastEditSeconds, this.#lastEditSeconds);
  }
}
