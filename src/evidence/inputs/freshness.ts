// Compares a result's recorded inputs with today's, and names the first that differs.
import { type Bound, type InputGroup, type InputKey, type Receipt, splitKey } from "../receipts/receipt.js";
import type { CurrentInputs } from "./current.js";
import { fileKey, keptFileKey } from "./dependencies.js";
import { ABSENT } from "./disk.js";
import { isMachineInput, type Machine } from "./machine.js";

const UNWATCHED = " (the check starts a subprocess, so every file counts)";

export class Freshness {
  readonly #verdicts = new Map<InputGroup, string | undefined>();

  /**
   * `isOutput` says which files hold a job's own output, which no check is taken to have read unseen.
   * Without a `machine` only the files are judged, so that a job which merely gathers receipts can have any runtime.
   */
  constructor(
    readonly current: CurrentInputs,
    readonly isOutput: (path: string) => boolean,
    readonly machine?: Machine,
  ) {}

  /** Undefined while the result is fresh. */
  whyStale({ inputs, voided }: Bound, receipt: Receipt): string | undefined {
    if (voided !== undefined) return voided;
    for (const index of inputs) {
      const group = receipt.inputs[index];
      if (!group) return "its receipt does not hold its inputs";
      if (!this.#verdicts.has(group)) this.#verdicts.set(group, this.#changeIn(group, receipt.outputs));
      const change = this.#verdicts.get(group);
      if (change !== undefined) return change;
    }
    return undefined;
  }

  #changeIn(group: InputGroup, outputs: string[]): string | undefined {
    const keys = Object.keys(group) as InputKey[];
    const set = /^(?:everything|outside|tracked):/.test(keys[0] ?? "") ? keys[0] : undefined;
    const remark = set && !set.startsWith("tracked:") ? UNWATCHED : "";
    const valueOf = (key: InputKey): string | undefined =>
      isMachineInput(key)
        ? this.machine
          ? this.machine.valueOf(key)
          : group[key]
        : this.current.hashOf(key, outputs);
    const differs = (key: InputKey): boolean =>
      valueOf(key) !== group[key] &&
      !(key.startsWith("kept-file:") && valueOf(key) === ABSENT) &&
      !(set && this.isOutput(splitKey(key)[1]));

    const changed = keys.find(differs);
    if (changed) {
      // Where a new file takes over an import, the module's name says more than the file's.
      const key =
        (group[changed] === ABSENT && keys.find((each) => isNameKey(each) && differs(each))) || changed;
      return describeChange(key, group[key]!, valueOf(key)) + remark;
    }
    const members =
      set === "everything:" ? this.current.everyFile() : set && this.current.unobserved.trackedIn(set);
    const added = members?.find(
      (path) => !(fileKey(path) in group || keptFileKey(path) in group || this.isOutput(path)),
    );
    return added === undefined ? undefined : `${added} was added${remark}`;
  }
}

function isNameKey(key: InputKey): boolean {
  return splitKey(key)[0].endsWith("-name");
}

function describeChange(key: InputKey, before: string, now: string | undefined): string {
  const [kind, subject] = splitKey(key);
  const folder = subject === "." ? "the root folder" : `${subject}/`;
  if (isNameKey(key)) return `a module named "${subject}" was added, moved or removed`;
  switch (kind) {
    case "file":
    case "kept-file":
      return `${subject} ${now === ABSENT ? "was removed" : before === ABSENT ? "was added" : "changed"}`;
    case "listing":
      return `a file was added to or removed from ${folder}`;
    case "settings":
      return `a configuration file or lockfile was added to or removed from ${folder}`;
    case "declaration":
      return `the declaration of ${subject} changed`;
    case "witnesses":
      return `the checks that claim ${subject} changed`;
    case "runtime":
      return `it ran on ${subject} ${before}, and this machine has ${now}`;
    case "variable":
      return `it read the variable ${subject}, which ${now === undefined ? "cannot be compared on this machine" : "has changed"}`;
    default:
      return `it depends on "${key}", which this version of msdmd cannot compare`;
  }
}
