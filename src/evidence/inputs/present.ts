// What each input is now, to record with a result or to compare with what was recorded.
import { existsSync } from "node:fs";
import { type Declaration, provenBy } from "../../model/declaration.js";
import type { EvidenceGraph } from "../../model/graph.js";
import { groupBy } from "../../model/group-by.js";
import { type InputKey, splitKey } from "../receipts/receipt.js";
import { workingTree } from "../../project/working-tree.js";
import { hashOfValue } from "../hash.js";
import { ABSENT, type Disk, FOLDER, isToolsName } from "./disk.js";
import { nameKeyOf } from "./module-names.js";
import { childOf } from "./paths.js";
import { settingsIn } from "./settings.js";

const NONE = "none";

export class Present {
  readonly paths: string[];
  readonly #declarations: Map<string, Declaration[]>;
  readonly #witnesses: Map<string, { check: Declaration }[]>;
  readonly #settings = new Map<string, string>();
  readonly #byName: Map<InputKey, string[]>;

  constructor(
    readonly disk: Disk,
    paths: string[],
    { contracts, checks }: Pick<EvidenceGraph, "contracts" | "checks">,
  ) {
    this.paths = withoutTools(paths);
    this.#declarations = groupBy([...contracts, ...checks], ({ id }) => id);
    const claims = checks.flatMap((check) => provenBy(check).map((id) => ({ id, check })));
    this.#witnesses = groupBy(claims, ({ id }) => id);
    this.#byName = groupBy(this.paths, nameKeyOf);
  }

  /** `outputs` are left out of listings. Undefined for a kind of input that this version does not know. */
  hashOf(key: InputKey, outputs: string[]): string | undefined {
    const [kind, subject] = splitKey(key);
    switch (kind) {
      case "file":
        return this.disk.hashOf(subject);
      case "listing": {
        const names = this.disk.entriesOf(subject);
        return names ? hashOfList(names.filter((name) => !outputs.includes(childOf(subject, name)))) : ABSENT;
      }
      case "settings":
        if (!this.#settings.has(subject))
          this.#settings.set(subject, hashOfList(settingsIn(this.disk.entriesOf(subject))));
        return this.#settings.get(subject);
      case "python-name":
      case "javascript-name":
        return hashOfList(this.#byName.get(key) ?? []);
      case "declaration":
        return hashOfList(this.declarationsOf(subject).map(({ file, fields }) => [file, fields]));
      case "witnesses":
        return hashOfList(this.witnessesOf(subject).map(({ id, file }) => [id, file]));
      case "everything":
        return NONE;
      default:
        return undefined;
    }
  }

  declarationsOf(id: string): Declaration[] {
    return this.#declarations.get(id) ?? [];
  }

  witnessesOf(contractId: string): Declaration[] {
    return this.#witnesses.get(contractId)?.map(({ check }) => check) ?? [];
  }

  /** What an unwatched check may have read. Git lists a submodule as one path, so its files are added. */
  everyFile(paths = this.paths): string[] {
    return paths.flatMap((path) => {
      const hash = this.disk.hashOf(path);
      if (hash !== FOLDER) return hash === ABSENT ? [] : path;
      const folder = `${this.disk.root}/${path}`;
      if (!existsSync(`${folder}/.git`)) return [];
      return this.everyFile(withoutTools(workingTree(folder).paths).map((each) => `${path}/${each}`));
    });
  }
}

export function withoutTools(paths: string[]): string[] {
  return paths.filter((path) => !path.split("/").some(isToolsName));
}

function hashOfList(items: unknown[]): string {
  return items.length === 0 ? NONE : hashOfValue(items);
}
