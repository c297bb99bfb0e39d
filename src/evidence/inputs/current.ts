// What each input is now, to record with a result or to compare with what was recorded.
import { existsSync, statSync } from "node:fs";
import type { Config } from "../../model/config.js";
import { type Declaration, provenBy } from "../../model/declaration.js";
import type { EvidenceGraph } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import { type InputKey, splitKey } from "../receipts/receipt.js";
import { workingTree } from "../../project/working-tree.js";
import { hashOfValue } from "../hash.js";
import { ABSENT, type Disk, FOLDER, isToolsPath } from "./disk.js";
import { ignoredFiles } from "./local-files.js";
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
  readonly #settings = new Map<string, string[]>();
  readonly #contractFiles: Set<string>;
  readonly #byName: Map<InputKey, string[]>;
  #repositoryPaths: Set<string> | undefined;
  #ignoredFiles: string[] | undefined;

  constructor(
    readonly disk: Disk,
    paths: string[],
    { contracts, checks }: Pick<EvidenceGraph, "contracts" | "checks">,
    readonly config: Config,
  ) {
    this.unobserved = new UnobservedFiles(disk, config);
    this.paths = withoutTools(paths);
    this.#declarations = groupBy([...contracts, ...checks], ({ id }) => id);
    const claims = checks.flatMap((check) => provenBy(check).map((id) => ({ id, check })));
    this.#claims = groupBy(claims, ({ id }) => id);
    this.#contractFiles = new Set(contracts.map(({ file }) => file));
    this.#byName = groupBy(this.paths, nameKeyOf);
  }

  /** `outputs` are left out of listings. Undefined for a kind of input that this version does not know. */
  hashOf(key: InputKey, outputs: string[]): string | undefined {
    const [kind, subject] = splitKey(key);
    switch (kind) {
      case "file":
      case "kept-file":
      case "local-file":
        return this.disk.hashOf(subject);
      case "large-file": {
        const stats = statSync(`${this.disk.root}/${subject}`, { throwIfNoEntry: false });
        return stats ? `${stats.size} ${stats.mtimeMs}` : ABSENT;
      }
      case "listing":
      case "settings": {
        const entries = this.disk.entriesOf(subject);
        if (!entries && kind === "listing") return ABSENT;
        const names = kind === "listing" ? entries! : this.#settingsIn(subject);
        return hashOfList(names.filter((name) => !outputs.includes(childOf(subject, name))));
      }
      case "declaration":
        return hashOfList(this.declarationsOf(subject).map(({ file, fields }) => [file, fields]));
      case "witnesses":
        return hashOfList(this.checksOf(subject).map(({ id, file }) => [id, file]));
      case "everything":
      case "ignored":
      case "outside":
      case "tracked":
        return NONE;
      default:
        return kind.endsWith("-name") ? hashOfList(this.#byName.get(key) ?? []) : undefined;
    }
  }

  /** What git lists under the root, and what it tracks in the rest of the repository. */
  get repositoryPaths(): string[] {
    return [...this.#listed()];
  }

  /** Whether git ignores it, as far as can be told without asking: it is none of the repository's paths. */
  isLocal(path: string): boolean {
    return !this.#listed().has(path);
  }

  ignoredFiles(): string[] {
    return (this.#ignoredFiles ??= this.unobserved.hasRepository
      ? ignoredFiles(this.disk).filter((path) => !this.unobserved.isIgnoredForUnwatched(path))
      : []);
  }

  /** The members of a set of files, by the key that marks its group. */
  filesIn(set: InputKey): string[] {
    if (set === "ignored:") return this.ignoredFiles();
    return set === "everything:" ? this.everyFile() : this.unobserved.trackedIn(set);
  }

  declaresContract(file: string): boolean {
    return this.#contractFiles.has(file);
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

  #settingsIn(folder: string): string[] {
    if (!this.#settings.has(folder)) this.#settings.set(folder, settingsIn(this.disk.entriesOf(folder)));
    return this.#settings.get(folder)!;
  }

  #listed(): Set<string> {
    return (this.#repositoryPaths ??= new Set([...this.paths, ...(this.unobserved.trackedPaths() ?? [])]));
  }
}

export function withoutTools(paths: string[]): string[] {
  return paths.filter((path) => !isToolsPath(path));
}

function hashOfList(items: unknown[]): string {
  return items.length === 0 ? NONE : hashOfValue(items);
}
