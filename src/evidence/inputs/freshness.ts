// Compares a result's recorded inputs with today's, and names the first that differs.
import { checkoutOf, readKey } from "../machine/key.js";
import { isMachineGroup } from "../machine/machine.js";
import { type Bound, type InputGroup, type InputKey, type Receipt, splitKey } from "../receipts/receipt.js";
import type { CurrentInputs } from "./current.js";
import { ABSENT } from "./disk.js";

const UNWATCHED = " (the check starts a subprocess, so every file counts)";
const FILE_KINDS = ["file", "kept-file", "local-file", "large-file"];

/** It judges files alone, so that a job which merely gathers receipts needs no runtime, package or build. */
export class Freshness {
  readonly #verdicts = new Map<InputGroup, string | undefined>();
  readonly #checkout: string | undefined;

  /**
   * `isOutput` says which files hold a job's own output, which no check is taken to have read unseen.
   * `skipsWork` says that a fresh result will spare its check a run here, so untracked files count whoever recorded it.
   */
  constructor(
    readonly current: CurrentInputs,
    readonly isOutput: (path: string) => boolean,
    readonly skipsWork = false,
  ) {
    const hash = readKey(current.disk.root);
    this.#checkout = hash && checkoutOf(hash);
  }

  /** Undefined while the result is fresh. */
  whyStale({ inputs, voided }: Bound, receipt: Receipt): string | undefined {
    if (voided !== undefined) return voided;
    for (const index of inputs) {
      const group = receipt.inputs[index];
      if (!group) return "its receipt does not hold its inputs";
      if (!this.#verdicts.has(group))
        this.#verdicts.set(group, isMachineGroup(group) ? undefined : this.#changeIn(group, receipt));
      const change = this.#verdicts.get(group);
      if (change !== undefined) return change;
    }
    return undefined;
  }

  #changeIn(group: InputGroup, { outputs, checkout }: Receipt): string | undefined {
    const keys = Object.keys(group) as InputKey[];
    const set = /^(?:everything|ignored|outside|tracked):/.test(keys[0] ?? "") ? keys[0] : undefined;
    const isLocal = this.skipsWork || (checkout !== undefined && checkout === this.#checkout);
    if (set === "ignored:" && !isLocal) return undefined;
    const remark = set && !set.startsWith("tracked:") ? UNWATCHED : "";
    const valueOf = (key: InputKey): string | undefined => this.current.hashOf(key, outputs);
    const mayLack = (key: InputKey): boolean =>
      key.startsWith("kept-file:") || (key.startsWith("local-file:") && !isLocal);
    const differs = (key: InputKey): boolean =>
      valueOf(key) !== group[key] &&
      !(mayLack(key) && valueOf(key) === ABSENT) &&
      !(set && this.isOutput(splitKey(key)[1]));

    const changed = keys.find(differs);
    if (changed) {
      // Where a new file takes over an import, the module's name says more than the file's.
      const key =
        (group[changed] === ABSENT && keys.find((each) => isNameKey(each) && differs(each))) || changed;
      return describeChange(key, group[key]!, valueOf(key)) + remark;
    }
    const added = set && this.#membersOf(set).find((path) => !holdsFile(group, path) && !this.isOutput(path));
    return added && `${added} was added${remark}`;
  }

  #membersOf(set: InputKey): string[] {
    // A later step of a CI job, such as a build, adds ignored files that take nothing from what its tests showed.
    return set === "ignored:" && !this.skipsWork ? [] : this.current.filesIn(set);
  }
}

export function holdsFile(group: InputGroup, path: string): boolean {
  return FILE_KINDS.some((kind) => `${kind}:${path}` in group);
}

function isNameKey(key: InputKey): boolean {
  return splitKey(key)[0].endsWith("-name");
}

function describeChange(key: InputKey, before: string, now: string | undefined): string {
  const [kind, subject] = splitKey(key);
  const folder = subject === "." ? "the root folder" : `${subject}/`;
  if (isNameKey(key)) return `a module named "${subject}" was added, moved or removed`;
  if (FILE_KINDS.includes(kind))
    return `${subject} ${now === ABSENT ? "was removed" : before === ABSENT ? "was added" : "changed"}`;
  switch (kind) {
    case "listing":
      return `a file was added to or removed from ${folder}`;
    case "settings":
      return `a configuration file or lockfile was added to or removed from ${folder}`;
    case "declaration":
      return `the declaration of ${subject} changed`;
    case "witnesses":
      return `the checks that claim ${subject} changed`;
    default:
      return `it depends on "${key}", which this version of msdmd cannot compare`;
  }
}
