// Binds a job's results to the hashes of their inputs, and voids those whose inputs changed under them.
import type { Declaration } from "../../model/declaration.js";
import type { Observed } from "../../model/outcome.js";
import { BuildAge } from "../code/build-age.js";
import { CodeThatRan } from "../code/code-that-ran.js";
import type { Machine, MachineUse } from "../machine/machine.js";
import { type Bound, type InputGroup, type InputKey, splitKey } from "../receipts/receipt.js";
import type { CurrentInputs } from "./current.js";
import { ABSENT } from "./disk.js";
import { Dependencies, fileKey, keptFileKey, localFileKey } from "./dependencies.js";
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

/** What all the checks share that have the same files and observations. */
interface Usage extends Bound {
  variables: string[];
  /** Why what ran is behind today's source, if it is. */
  whyOutdated(): string | undefined;
}

export class Binder {
  readonly groups: InputGroup[] = [];
  readonly buildAge: BuildAge;
  readonly #indexes = new Map<string, number>();
  readonly #numbers = new Map<Observed | string, number>();
  readonly #usages = new Map<string, Usage>();
  readonly #machineInputs = new Map<string, number[]>();
  readonly #sets = new Map<InputKey, FileSet & { index: number }>();
  readonly #dependencies: Dependencies;
  readonly #code: CodeThatRan;

  constructor(
    readonly before: Snapshot,
    readonly after: CurrentInputs,
    readonly outputs: string[],
    readonly machine: Machine,
  ) {
    this.#dependencies = new Dependencies(after, before.links);
    this.#code = new CodeThatRan(after);
    this.buildAge = new BuildAge(after, before.takenAt);
  }

  /** `observed` is over all the environments of the run, so that the check's results in them go stale together. */
  bindResult(
    check: Declaration,
    observed: Observed,
    where: Pick<MachineUse, "observed" | "environment">,
  ): Bound {
    const usage = this.#usageOf([check], observed);
    const { inputs, voided = usage.whyOutdated() } = this.#bind([check], usage, []);
    const machine = this.#bindMachine({ files: [check.file], variables: usage.variables, ...where });
    return { inputs: [...inputs, ...machine], ...(voided && { voided }) };
  }

  /** A trial builds its own copy of the project, so the age of this one's build says nothing of the verdict. */
  bindVerdict(checks: Declaration[], observed: Observed, more: InputKey[]): Bound {
    const usage = this.#usageOf(checks, observed);
    const { inputs, ...rest } = this.#bind(checks, usage, more);
    const machine = this.#bindMachine({
      files: checks.map(({ file }) => file),
      variables: usage.variables,
      observed,
    });
    return { inputs: [...inputs, ...machine], ...rest };
  }

  #bind(checks: Declaration[], usage: Usage, more: InputKey[]): Bound {
    const { before, after } = this;
    const declared = [...new Set([...this.#dependencies.declared(checks), ...more])];
    const touched = declared
      .map(splitKey)
      .find(([kind, path]) => kind === "file" && before.wasTouched(path, after.disk));
    // A quoted file that changed under the run is one that the check writes.
    const quoted = this.#dependencies
      .quoted(checks)
      .filter((path) => !this.outputs.includes(path) && !before.wasTouched(path, after.disk));
    const voided = touched ? `${touched[1]} changed during the run` : usage.voided;
    const own = this.#indexOfKeys([...declared, ...new Set(quoted.map(keptFileKey))]);
    return { inputs: [own, ...usage.inputs], ...(voided && { voided }) };
  }

  #bindMachine(use: MachineUse): number[] {
    const { files, observed, variables, environment } = use;
    const identity = JSON.stringify([
      files,
      observed.everything,
      observed.searched,
      variables,
      environment?.runtime,
    ]);
    if (!this.#machineInputs.has(identity)) {
      const groups = this.machine.groupsFor(use, this.before.takenAt);
      this.#machineInputs.set(
        identity,
        groups.map((group) => this.#indexOf(JSON.stringify(group), () => group)),
      );
    }
    return this.#machineInputs.get(identity)!;
  }

  #usageOf(checks: Declaration[], observed: Observed): Usage {
    const identity = [this.#numberOf(observed), ...checks.map(({ file }) => file)].join("\0");
    if (!this.#usages.has(identity)) this.#usages.set(identity, this.#bindUsed(checks, observed));
    return this.#usages.get(identity)!;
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

  #bindUsed(checks: Declaration[], seen: Observed): Usage {
    const { before, after } = this;
    const code = this.#code.behind(
      checks.map(({ file }) => file),
      seen,
    );
    const observed = { ...seen, read: [...seen.read, ...code.sources] };
    const written = new Set([...observed.written, ...foldersAbove(observed.written)]);
    // What a check made from nothing is its product. If it read that back, as a golden file, a later edit still counts.
    const isProduct = (path: string): boolean =>
      this.outputs.includes(path) || (written.has(path) && before.existed(path) === false);
    const isBuilt = (path: string): boolean =>
      code.builds.some(({ output }) => `${path}/`.startsWith(`${output}/`));
    // Its sources stand for what a build holds, which a checkout that has not made it cannot list.
    const used = this.#dependencies.used(checks, observed).filter((key) => {
      const [kind, path] = splitKey(key);
      return !((kind === "listing" || kind === "settings") && isBuilt(path));
    });
    const changed = used
      .flatMap((key) => this.#changesTo(key, observed, written))
      .find((path) => !isProduct(path));
    const keys = used.flatMap((key) => {
      const [kind, path] = splitKey(key);
      if (kind !== "file") return key;
      if (isProduct(path)) return this.outputs.includes(path) ? [] : keptFileKey(path);
      const isLocal =
        after.isLocal(path) &&
        (after.disk.isFile(path) || (isBuilt(path) && after.disk.hashOf(path) !== ABSENT));
      return isLocal ? localFileKey(path) : fileKey(path);
    });
    const sets = after.unobserved
      .setsFor(observed.read, observed.everything)
      .map((name) => this.#setNamed(name));
    const stray = sets.flatMap((set) => set.changed).find((path) => !isProduct(path));
    const voided =
      changed === undefined
        ? stray && `${stray} changed during the run (${observed.everything ? UNWATCHED : UNOBSERVED})`
        : `${changed} changed during the run`;
    let outdated: [string | undefined] | undefined;
    return {
      inputs: [this.#indexOfKeys(keys), ...sets.map(({ index }) => index)],
      ...(voided && { voided }),
      variables: this.#dependencies.variables(checks, observed),
      whyOutdated: () => (outdated ??= [this.#code.whyOutdated(code, this.buildAge)])[0],
    };
  }

  #changesTo(key: InputKey, observed: Observed, written: Set<string>): string[] {
    const { before, after } = this;
    const [kind, path] = splitKey(key);
    const mayHaveWritten = (file: string): boolean => observed.everything || written.has(file);
    // A check may rewrite a project file if it leaves it as it was.
    const hasChanged = (file: string): boolean => {
      if (!before.isProjectFile(file))
        return !written.has(file) && before.changedSinceRead(file, observed, after.disk);
      return mayHaveWritten(file) ? before.differs(file, after.disk) : before.wasTouched(file, after.disk);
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

  /** Within one job, groups with the same keys have the same values. */
  #indexOfKeys(keys: InputKey[]): number {
    return this.#indexOf(keys.join("\0"), () =>
      Object.fromEntries(keys.map((key) => [key, this.after.hashOf(key, this.outputs)!])),
    );
  }

  #indexOf(identity: string, group: () => InputGroup): number {
    if (!this.#indexes.has(identity)) this.#indexes.set(identity, this.groups.push(group()) - 1);
    return this.#indexes.get(identity)!;
  }
}
