// Compares a result's recorded inputs with today's, and names the first that differs.
import { type Bound, type InputGroup, type InputKey, type Receipt, splitKey } from "../receipts/receipt.js";
import { ABSENT } from "./disk.js";
import { fileKey } from "./dependencies.js";
import type { Present } from "./present.js";

const UNWATCHED = "the check starts a subprocess, so every file counts";

export class Freshness {
  readonly #verdicts = new Map<InputGroup, string | undefined>();

  /** `isOutput` says which files hold a job's own output, which an unwatched check is not taken to have read. */
  constructor(
    readonly present: Present,
    readonly isOutput: (path: string) => boolean,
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
    const isEverything = "everything:" in group;
    for (const key of Object.keys(group) as InputKey[]) {
      const now = this.present.hashOf(key, outputs);
      if (now === group[key] || (isEverything && this.isOutput(splitKey(key)[1]))) continue;
      return describeChange(key, group[key]!, now) + (isEverything ? ` (${UNWATCHED})` : "");
    }
    if (!isEverything) return undefined;
    const added = this.present.everyFile().find((path) => !(fileKey(path) in group) && !this.isOutput(path));
    return added === undefined ? undefined : `${added} was added (${UNWATCHED})`;
  }
}

function describeChange(key: InputKey, before: string, now: string | undefined): string {
  const [kind, subject] = splitKey(key);
  const folder = subject === "." ? "the root folder" : `${subject}/`;
  switch (kind) {
    case "file":
      return `${subject} ${now === ABSENT ? "was removed" : before === ABSENT ? "was added" : "changed"}`;
    case "listing":
      return `a file was added to or removed from ${folder}`;
    case "settings":
      return `a configuration file or lockfile was added to or removed from ${folder}`;
    case "python-name":
    case "javascript-name":
      return `a module named "${subject}" was added, moved or removed`;
    case "declaration":
      return `the declaration of ${subject} changed`;
    case "witnesses":
      return `the checks that claim ${subject} changed`;
    default:
      return `it depends on "${key}", which this version of msdmd cannot compare`;
  }
}
