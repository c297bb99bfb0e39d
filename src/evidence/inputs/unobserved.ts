// The files that count for a result although nobody saw them read: native code reads without a trace.
import { posix } from "node:path";
import type { Config } from "../../model/config.js";
import { repositoryOf } from "../../project/git/repository.js";
import type { InputKey } from "../receipts/receipt.js";
import { splitKey } from "../receipts/receipt.js";
import { type Disk, FOLDER, isToolsPath } from "./disk.js";
import { ignoredBy, ignoredForUnwatched, type IsIgnored } from "./ignored.js";
import { isModule } from "./module-names.js";
import { parentOf } from "./paths.js";
import { settingsIn } from "./settings.js";

// === CONTRACTS ===
// id: unobserved_file_counts
//   given: a passed check, then an edit to a tracked file that is neither a module nor ignored, and was not seen to be read
//   then: the result is stale, while an edit to documentation or to a module that it did not load changes nothing
//   class: evidence
// === END CONTRACTS ===

export class UnobservedFiles {
  readonly isIgnored: IsIgnored;
  readonly isIgnoredForUnwatched: IsIgnored;
  readonly #sets = new Map<InputKey, string[]>();
  #tracked: string[] | null | undefined;

  constructor(
    readonly disk: Disk,
    config: Config,
  ) {
    this.isIgnored = ignoredBy(config);
    this.isIgnoredForUnwatched = ignoredForUnwatched(config);
  }

  /** The sets of files that count for a check which was seen to read these, each named by the key that marks its group. */
  setsFor(read: string[], isUnwatched: boolean): InputKey[] {
    if (isUnwatched)
      return [
        "everything:",
        "ignored:",
        ...(this.trackedPaths()?.some(isOutside) ? ["outside:" as const] : []),
      ];
    const siblings = read
      .filter((path) => isOutside(path) && isModule(path))
      .map((path) => this.#packageOf(path));
    return [".", ...new Set(siblings)].map((folder): InputKey => `tracked:${folder}`);
  }

  /** What git tracks of that set today. */
  trackedIn(set: InputKey): string[] {
    if (!this.#sets.has(set))
      this.#sets.set(set, this.trackedPaths()?.filter((path) => this.belongsTo(set, path)) ?? []);
    return this.#sets.get(set)!;
  }

  /** Whether the set would hold this file, if git tracked it. */
  belongsTo(set: string, path: string): boolean {
    const [kind, folder] = splitKey(set);
    if (kind === "outside") return isOutside(path) && !this.isIgnored(path);
    return isUnder(folder, path) && this.counts(path);
  }

  /** Modules count where they were seen to load. */
  counts(path: string): boolean {
    return !isModule(path) && !this.isIgnored(path);
  }

  get hasRepository(): boolean {
    return this.trackedPaths() !== null;
  }

  /** From the root, over the whole repository. Null where there is none, or it does not hold this project. */
  trackedPaths(): string[] | null {
    if (this.#tracked !== undefined) return this.#tracked;
    const paths = trackedUnder(this.disk, ".");
    return (this.#tracked = paths?.some((path) => !isOutside(path)) ? paths : null);
  }

  /** The nearest folder with settings of its own, short of one that holds this project too. */
  #packageOf(path: string): string {
    const isAncestor = (folder: string): boolean => posix.basename(folder) === "..";
    for (let folder = parentOf(path); !isAncestor(folder); folder = parentOf(folder))
      if (settingsIn(this.disk.entriesOf(folder)).length > 0 || isAncestor(parentOf(folder))) return folder;
    return path;
  }
}

function trackedUnder(disk: Disk, folder: string): string[] | undefined {
  const repository = repositoryOf(posix.join(disk.root, folder));
  let listing: string | undefined;
  try {
    listing = repository?.ask(["ls-files", "-z", "--stage"]);
  } catch {
    // Git is not installed.
  }
  if (!repository || listing === undefined) return undefined;
  const fromRoot = (path: string): string =>
    repository.top === disk.root ? path : posix.relative(disk.root, `${repository.top}/${path}`);
  const paths = listing.split("\0").flatMap((row) => {
    const path = row && fromRoot(row.slice(row.indexOf("\t") + 1));
    // Git lists a submodule as one path.
    const isSubmodule =
      row.startsWith("160000") && disk.hashOf(path) === FOLDER && disk.hashOf(`${path}/.git`) !== "absent";
    return isSubmodule ? (trackedUnder(disk, path) ?? []) : path || [];
  });
  return [...new Set(paths)].filter((path) => !isToolsPath(path));
}

function isOutside(path: string): boolean {
  return path === ".." || path.startsWith("../");
}

function isUnder(folder: string, path: string): boolean {
  return folder === "." ? !isOutside(path) : path.startsWith(`${folder}/`);
}
