// Binds a job's results to the hashes of their inputs, and voids those whose inputs changed under them.
import type { Declaration } from "../../model/declaration.js";
import type { Observed } from "../../model/outcome.js";
import { type Bound, type InputGroup, type InputKey, splitKey } from "../receipts/receipt.js";
import { workingTree } from "../../project/working-tree.js";
import { Dependencies, fileKey } from "./dependencies.js";
import { childOf, foldersAbove } from "./paths.js";
import { type Present, withoutTools } from "./present.js";
import { settingsIn } from "./settings.js";
import type { Snapshot } from "./snapshot.js";

// === CONTRACTS ===
// id: input_changed_mid_run_voids_result
//   given: an input that is edited while its check runs, even if it is put back
//   then: that result earns no rung, and the results of other checks do
//   class: evidence
// === END CONTRACTS ===

export class Binder {
  readonly groups: InputGroup[] = [];
  readonly #indexes = new Map<string, number>();
  readonly #used = new Map<string, Bound>();
  readonly #dependencies: Dependencies;
  #everything: { index: number; changed: string[] } | undefined;

  constructor(
    readonly before: Snapshot,
    readonly after: Present,
    readonly outputs: string[],
  ) {
    this.#dependencies = new Dependencies(after, before.links);
  }

  bind(checks: Declaration[], observed: Observed, more: InputKey[] = []): Bound {
    const declared = [...new Set([...this.#dependencies.declared(checks), ...more])];
    const touched = declared
      .map(splitKey)
      .find(([kind, path]) => kind === "file" && this.before.wasTouched(path, this.after.disk));
    // The checks of one file mostly use the same things.
    const usage = JSON.stringify([checks.map(({ file }) => file), observed]);
    if (!this.#used.has(usage)) this.#used.set(usage, this.#bindUsed(checks, observed));
    const used = this.#used.get(usage)!;
    const voided = touched ? `${touched[1]} changed during the run` : used.voided;
    return { inputs: [this.#indexOf(declared), ...used.inputs], ...(voided && { voided }) };
  }

  #bindUsed(checks: Declaration[], observed: Observed): Bound {
    const written = new Set([...observed.written, ...foldersAbove(observed.written)]);
    // What a check made from nothing is its product, even if it then read it back.
    const isProduct = (path: string): boolean =>
      this.outputs.includes(path) || (written.has(path) && this.before.existed(path) === false);
    const keys = this.#dependencies
      .used(checks, observed)
      .filter((key) => !(key.startsWith("file:") && isProduct(splitKey(key)[1])));
    const mayHaveWritten = (path: string): boolean => observed.everything || written.has(path);
    const changed = keys
      .flatMap((key) => this.#changesTo(key, mayHaveWritten))
      .find((path) => !isProduct(path));
    const inputs = [this.#indexOf(keys), ...(observed.everything ? [this.#everyFile().index] : [])];
    if (changed !== undefined) return { inputs, voided: `${changed} changed during the run` };
    const stray = observed.everything
      ? this.#everyFile().changed.find((path) => !isProduct(path))
      : undefined;
    if (stray === undefined) return { inputs };
    const why = "the check starts a subprocess, so every file counts: have git ignore those that are output";
    return { inputs, voided: `${stray} changed during the run (${why})` };
  }

  #changesTo(key: InputKey, mayHaveWritten: (path: string) => boolean): string[] {
    const { before, after } = this;
    const [kind, path] = splitKey(key);
    // A check may rebuild what git ignores, and may rewrite a project file if it leaves it as it was.
    const hasChanged = (file: string): boolean =>
      mayHaveWritten(file)
        ? before.isProjectFile(file) && before.differs(file, after.disk)
        : before.wasTouched(file, after.disk);
    if (kind === "file") return hasChanged(path) ? [path] : [];
    if (kind !== "listing" && kind !== "settings") return [];
    const names = before.changedEntries(path, after.disk);
    return (kind === "settings" ? settingsIn(names) : names)
      .map((name) => childOf(path, name))
      .filter((entry) => before.isProjectFile(entry) || !mayHaveWritten(entry));
  }

  #everyFile(): { index: number; changed: string[] } {
    if (!this.#everything) {
      const { before, after, outputs } = this;
      const isInput = (path: string): boolean => !outputs.includes(path);
      const files = after.everyFile(withoutTools(workingTree(after.disk.root).paths)).filter(isInput);
      const changed = [...new Set([...before.files().filter(isInput), ...files])].filter((path) =>
        before.differs(path, after.disk),
      );
      this.#everything = { index: this.#indexOf(["everything:", ...files.map(fileKey)]), changed };
    }
    return this.#everything;
  }

  #indexOf(keys: InputKey[]): number {
    const identity = keys.join("\0");
    if (!this.#indexes.has(identity)) {
      this.#indexes.set(identity, this.groups.length);
      this.groups.push(Object.fromEntries(keys.map((key) => [key, this.after.hashOf(key, this.outputs)!])));
    }
    return this.#indexes.get(identity)!;
  }
}
