// Tells a user's saves from repeated events, and from the files that the checks themselves write.
import { lstatSync, type Stats } from "node:fs";
import { languageOf } from "../../languages/index.js";

/** How many runs in a row one file may restart. Beyond that, a check is taken to be writing it. */
const MOST_RESTARTS = { source: 10, other: 2 };
/** Source files that the project did not have count as one, since a check may make up a name each time. */
const UNLISTED = "";

export class Saves {
  readonly #states = new Map<string, string>();
  readonly #restarts = new Map<string, number>();

  constructor(readonly root: string) {}

  /** One save often makes several events, and only the first finds the file changed. */
  isNew(file: string): boolean {
    const stats = statsOf(`${this.root}/${file}`);
    const state = stats && `${stats.size}:${stats.ino}:${stats.ctimeMs}`;
    if (state === undefined) this.#states.delete(file);
    else if (this.#states.get(file) === state) return false;
    else this.#states.set(file, state);
    return true;
  }

  /** Leaves out folders, and the drafts through which editors save. `listed`: the files that the project had. */
  worthNaming(changes: string[], listed: readonly string[]): string[] {
    const known = new Set(changes.length > 0 ? listed : []);
    return changes.filter((file) => known.has(file) || statsOf(`${this.root}/${file}`)?.isFile());
  }

  /** For a file that changed while checks ran. `isListed`: the project had it when they started. */
  restartsRun(file: string, isListed: boolean): boolean {
    if (!isListed && !languageOf(file)) return false;
    const key = isListed ? file : UNLISTED;
    const restarts = (this.#restarts.get(key) ?? 0) + 1;
    this.#restarts.set(key, restarts);
    return restarts <= MOST_RESTARTS[languageOf(key) ? "source" : "other"];
  }

  /** No check was running, so this file is the user's. */
  savedWhileIdle(file: string): void {
    this.#restarts.delete(file);
  }

  /** A run has come to its end. A file that was over its limit stays so. */
  runEnded(): void {
    for (const [key, restarts] of this.#restarts)
      if (restarts <= MOST_RESTARTS[languageOf(key) ? "source" : "other"]) this.#restarts.delete(key);
  }
}

function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
