// Binds a job's results to the hashes of their inputs, and voids those whose inputs changed under them.
import type { Declaration } from "../../model/declaration.js";
import type { Observed } from "../../model/outcome.js";
import { fingerprintOfFile } from "../../project/fingerprint.js";
import { type Bound, type InputGroup, type InputKey, splitKey } from "../receipts/receipt.js";
import type { CurrentInputs } from "./current.js";
import { Dependencies, keptFileKey } from "./dependencies.js";
import { type FileSet, fileSetOf } from "./file-sets.js";
import { childOf, foldersAbove } from "./paths.js";
import { settingsIn } from "./settings.js";
import type { Snapshot } from "./snapshot.js";

// === CONTRACTS ===
// id: input_changed_mid_run_voids_result
//   given: an input that is edited while its check runs, even if it is put back
//   then: that result earns no rung, and the results of other checks do
//   class: evidence
// === END CONTRACTS ===

const UNWATCHED =
  "the check starts a subprocess, so every file counts: have git ignore those that are output";
const UNOBSERVED =
  'every tracked file counts, unless it is a module or "inputs.ignore" in msdmd.json matches it';

export class Binder {
  readonly groups: InputGroup[] = [];
  readonly #indexes = new Map<string, number>();
  readonly #numbers = new Map<Observed | string, number>();
  readonly #used = new Map<string, Bound>();
  readonly #sets = new Map<InputKey, FileSet & { index: number }>();
  readonly #dependencies: Dependencies;

  constructor(
    readonly before: Snapshot,
    readonly after: CurrentInputs,
    readonly outputs: string[],
    readonly machineInputsOf: (checks: Declaration[], observed: Observed) => InputGroup,
  ) {
    this.#dependencies = new Dependencies(after, before.links);
  }

  bind(checks: Declaration[], observed: Observed, more: InputKey[] = []): Bound {
    const declared = [...new Set([...this.#dependencies.declared(checks), ...more])];
    const touched = declared
      .map(splitKey)
      .find(([kind, path]) => kind === "file" && this.before.wasTouched(path, this.after.disk));
    // The checks of one file mostly use the same things.
    const usage = [this.#numberOf(observed), ...checks.map(({ file }) => file)].join("\0");
    if (!this.#used.has(usage)) this.#used.set(usage, this.#bindUsed(checks, observed));
    const used = this.#used.get(usage)!;
    const voided = touched ? `${touched[1]} changed during the run` : used.voided;
    return { inputs: [this.#indexOfKeys(declared), ...used.inputs], ...(voided && { voided }) };
  }

  /** Equal observations get one number. A runner's checks share the very value, which is then spelled out only once. */
  #numberOf(observed: Observed): number {
    if (!this.#numbers.has(observed)) {
      const text = JSON.stringify(observed);
      if (!this.#numbers.has(text)) this.#numbers.set(text, this.#numbers.size);
      this.#numbers.set(observed, this.#numbers.get(text)!);
    }
    return this.#numbers.get(observed)!;
  }

  #bindUsed(checks: Declaration[], observed: Observed): Bound {
    const written = new Set([...observed.written, ...foldersAbove(observed.written)]);
    // What a check made from nothing is its product. If it read that back, as a golden file, a later edit still counts.
    const isProduct = (path: string): boolean =>
      this.outputs.includes(path) || (written.has(path) && this.before.existed(path) === false);
    const keys = this.#dependencies.used(checks, observed).flatMap((key) => {
      const [kind, path] = splitKey(key);
      if (kind !== "file" || !isProduct(path)) return key;
      return this.outputs.includes(path) ? [] : keptFileKey(path);
    });
    const changed = keys
      .flatMap((key) => this.#changesTo(key, observed, written))
      .find((path) => !isProduct(path));
    const names = this.after.unobserved.setsFor(observed.read, observed.everything);
    const sets = [...(observed.everything ? ["everything:" as const] : []), ...names].map((name) =>
      this.#setNamed(name),
    );
    const inputs = [
      this.#indexOfKeys(keys),
      ...sets.map(({ index }) => index),
      this.#indexOf(this.machineInputsOf(checks, observed)),
    ];
    if (changed !== undefined) return { inputs, voided: `${changed} changed during the run` };
    const stray = sets.flatMap((set) => set.changed).find((path) => !isProduct(path));
    if (stray === undefined) return { inputs };
    return {
      inputs,
      voided: `${stray} changed during the run (${observed.everything ? UNWATCHED : UNOBSERVED})`,
    };
  }

  #changesTo(key: InputKey, observed: Observed, written: Set<string>): string[] {
    const { before, after } = this;
    const [kind, path] = splitKey(key);
    const mayHaveWritten = (file: string): boolean => observed.everything || written.has(file);
    // A check may rewrite a project file if it leaves it as it was, and may rebuild what git ignores before it reads it.
    const hasChanged = (file: string): boolean => {
      if (!mayHaveWritten(file)) return before.wasTouched(file, after.disk);
      if (before.isProjectFile(file)) return before.differs(file, after.disk);
      const seen = written.has(file) ? undefined : observed.fingerprints?.[file];
      return (
        !!seen &&
        seen.changedAt < before.takenAt &&
        seen.content !== fingerprintOfFile(`${after.disk.root}/${file}`)?.content
      );
    };
    if (kind === "file") return hasChanged(path) ? [path] : [];
    if (kind !== "listing" && kind !== "settings") return [];
    const names = before.changedEntries(path, after.disk);
    return (kind === "settings" ? settingsIn(names) : names)
      .map((name) => childOf(path, name))
      .filter((entry) => before.isProjectFile(entry) || !mayHaveWritten(entry));
  }

  #setNamed(name: InputKey): FileSet & { index: number } {
    if (!this.#sets.has(name)) {
      const set = fileSetOf(name, this.before, this.after, this.outputs);
      this.#sets.set(name, { ...set, index: this.#indexOfKeys([name, ...set.keys]) });
    }
    return this.#sets.get(name)!;
  }

  #indexOfKeys(keys: InputKey[]): number {
    const hashed = (): InputGroup =>
      Object.fromEntries(keys.map((key) => [key, this.after.hashOf(key, this.outputs)!]));
    return this.#indexes.get(keys.join("\0")) ?? this.#indexOf(hashed());
  }

  /** Within one job, groups with the same keys have the same values. */
  #indexOf(group: InputGroup): number {
    const identity = Object.keys(group).join("\0");
    if (!this.#indexes.has(identity)) this.#indexes.set(identity, this.groups.push(group) - 1);
    return this.#indexes.get(identity)!;
  }
}
