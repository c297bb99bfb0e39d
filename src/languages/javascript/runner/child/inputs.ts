// Observes the project files that a runner's process depends on, and leaves out the runner's own housekeeping.
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { tsconfigChain } from "../../../../child/javascript/tsconfigs.js";
import type { Observation } from "../../../../model/protocol/ride.js";
import { isProjectFile } from "../../../../child/javascript/callers.js";
import { candidatesFor, isRelative } from "../../../../child/javascript/candidates.js";
import { hasLoadedBuiltin } from "../../../../child/javascript/internals.js";
import { earlierRead, observe } from "../../../../child/javascript/observe.js";
import { parsedScripts } from "../../../../child/javascript/parsed-scripts.js";

export const SOURCE = /\.[cm]?[jt]sx?$/;
/** Vite compiles its configuration into a file that it then removes. */
const PASSING_FILE = /\.timestamp-\d+-\w+\.[cm]?js$/;

// Taken now, before they are watched or mocked.
const { existsSync } = fs;

export class Inputs {
  readonly #seen = new Set<string>();
  readonly #folders = new Set<string>();
  readonly #observer: { forget(): void };
  #pauses = 0;

  constructor(
    readonly top: string,
    readonly report: (observation: Observation) => void,
    isHousekeeping: (observation: Observation) => boolean = () => false,
  ) {
    const isIgnored = (observation: Observation): boolean => this.#pauses > 0 || isHousekeeping(observation);
    this.#observer = observe(top, (observation) => this.add(observation), isIgnored as () => boolean);
  }

  /** What has been reported will be reported again, when it is next used. */
  forget(): void {
    this.#seen.clear();
    this.#observer.forget();
  }

  /** Nothing is observed until the function that this returns is called. */
  pause(): () => void {
    let isPaused = true;
    this.#pauses++;
    return () => {
      if (isPaused) this.#pauses--;
      isPaused = false;
    };
  }

  /** Nothing is observed until `work` has returned, or its promise has settled. */
  unobserved<Result>(work: () => Result): Result {
    const resume = this.pause();
    let result: Result | undefined;
    try {
      return (result = work());
    } finally {
      if (result instanceof Promise) result.then(resume, resume);
      else resume();
    }
  }

  add(observation: Observation): void {
    const key = keyOf(observation);
    if (this.#seen.has(key) || PASSING_FILE.test(key)) return;
    this.#seen.add(key);
    this.unobserved(() => this.report(observation));
    if (observation.how === "read" && SOURCE.test(key)) this.#noteTsconfigs(dirname(observation.path));
  }

  note(how: "read" | "listed", path: string): void {
    if (isProjectFile(this.top, path))
      this.add(how === "read" ? earlierRead(path) : { type: "observed", how, path });
  }

  /** A module that a native resolver looked for in vain. */
  noteMissing(specifier: string, importer: string): void {
    if (!isRelative(specifier) || !isProjectFile(this.top, importer)) return;
    for (const path of candidatesFor(resolve(dirname(importer), specifier))) this.note("read", path);
  }

  /** What Node's own loader read, which in later versions bypasses `fs`. */
  noteLoadedScripts(mayMeasureCoverage = false): void {
    if (!process.features.inspector) return this.add({ type: "observed", how: "everything" });
    for (const url of parsedScripts(mayMeasureCoverage)) this.note("read", fileURLToPath(url));
  }

  /** What a process that may be killed without notice has loaded by `require`, or opens natively. */
  noteRequired(): void {
    for (const path of Object.keys(require.cache)) this.note("read", path);
    if (hasLoadedBuiltin("sqlite")) this.add({ type: "observed", how: "everything" });
  }

  /** Native compilers and resolvers read them unseen, and one can extend a file of another workspace package. */
  #noteTsconfigs(folder: string): void {
    if (!isProjectFile(this.top, folder) || this.#folders.has(folder)) return;
    this.#folders.add(folder);
    const tsconfig = join(folder, "tsconfig.json");
    if (existsSync(tsconfig))
      for (const path of this.unobserved(() => tsconfigChain(tsconfig))) this.note("read", path);
    this.#noteTsconfigs(dirname(folder));
  }
}

export function keyOf(observation: Observation): string {
  return `${observation.how} ${"path" in observation ? observation.path : ""}`;
}
