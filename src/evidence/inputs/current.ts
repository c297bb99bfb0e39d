// What each input is now, to record with a result or to compare with what was recorded.
import { existsSync } from "node:fs";
import type { Config } from "../../model/config.js";
import { type Declaration, provenBy } from "../../model/declaration.js";
import type { EvidenceGraph } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import { type InputKey, splitKey } from "../receipts/receipt.js";
import { workingTree } from "../../project/working-tree.js";
import { hashOfValue } from "../hash.js";
import { ABSENT, type Disk, FOLDER, isToolsPath } from "./disk.js";
import { nameKeyOf } from "./module-names.js";
import { childOf } from "./paths.js";
import { settingsIn } from "./settings.js";
import { UnobservedFiles } from "./unobserved.js";

const NONE = "none";

export class CurrentInputs {
  readonly paths: string[];
  readonly unobserved: UnobservedFiles;
  readonly #declarations: Map<string, Declaration[]>;
  readonly #claims: Map<string, { check: Declaration }[]>;
  readonly #settings = new Map<string, string>();
  readonly #byName: Map<InputKey, string[]>;

  constructor(
    readonly disk: Disk,
    paths: string[],
    { contracts, checks }: Pick<EvidenceGraph, "contracts" | "checks">,
    config: Config,
  ) {
    this.unobserved = new UnobservedFiles(disk, config);
    this.paths = withoutTools(paths);
    this.#declarations = groupBy([...contracts, ...checks], ({ id }) => id);
    const claims = checks.flatMap((check) => provenBy(check).map((id) => ({ id, check })));
    this.#claims = groupBy(claims, ({ id }) => id);
    this.#byName = groupBy(this.paths, nameKeyOf);
  }

  /** `outputs` are left out of listings. Undefined for a kind of input that this version does not know. */
  hashOf(key: InputKey, outputs: string[]): string | undefined {
    const [kind, subject] = splitKey(key);
    switch (kind) {
      case "file":
      case "kept-file":
        return this.disk.hashOf(subject);
      case "listing": {
        const names = this.disk.entriesOf(subject);
        return names ? hashOfList(names.filter((name) => !outputs.includes(childOf(subject, name)))) : ABSENT;
      }
      case "settings":
        if (!this.#settings.has(subject))
          this.#settings.set(subject, hashOfList(settingsIn(this.disk.entriesOf(subject))));
        return this.#settings.get(subject);
      case "declaration":
        return hashOfList(this.declarationsOf(subject).map(({ file, fields }) => [file, fields]));
      case "witnesses":
        return hashOfList(this.checksOf(subject).map(({ id, file }) => [id, file]));
      case "everything":
      case "outside":
      case "tracked":
        return NONE;
      default:
        return kind.endsWith("-name") ? hashOfList(this.#byName.get(key) ?? []) : undefined;
    }
  }

  declarationsOf(id: string): Declaration[] {
    return this.#declarations.get(id) ?? [];
  }

  checksOf(contractId: string): Declaration[] {
    return this.#claims.get(contractId)?.map(({ check }) => check) ?? [];
  }

  /** What an unwatched check may have read. Git lists a submodule as one path, so its files are added. */
  everyFile(paths = this.paths): string[] {
    return paths.flatMap((path) => {
      if (this.unobserved.isIgnoredForUnwatched(path)) return [];
      const hash = this.disk.hashOf(path);
      if (hash !== FOLDER) return hash === ABSENT ? [] : path;
      const folder = `${this.disk.root}/${path}`;
      if (!existsSync(`${folder}/.git`)) return [];
      return this.everyFile(withoutTools(workingTree(folder).paths).map((each) => `${path}/${each}`));
    });
  }
}

export function withoutTools(paths: string[]): string[] {
  return paths.filter((path) => !isToolsPath(path));
}

function hashOfList(items: unknown[]): string {
  return items.length === 0 ? NONE : hashOfValue(items);
}
