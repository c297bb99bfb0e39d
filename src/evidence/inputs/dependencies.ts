// Decides which inputs a result depends on.
import { realpathSync } from "node:fs";
import { posix, relative } from "node:path";
import { type Declaration, provenBy } from "../../model/declaration.js";
import type { Observed } from "../../model/outcome.js";
import { type InputKey, splitKey } from "../receipts/receipt.js";
import { CONFIG_FILE } from "../../project/root.js";
import { isToolsPath } from "./disk.js";
import { mentionsIn } from "./mentions.js";
import { isModule } from "./module-names.js";
import { childOf, foldersAbove, parentOf } from "./paths.js";
import type { CurrentInputs } from "./current.js";
import { lockfilesAbove, settingsIn, withExtended } from "./settings.js";

// === CONTRACTS ===
// id: changed_input_drops_the_rung
//   given: a passed check, then an edit to its contract, its module, a helper or data file that it read, or itself
//   then: the contract is no longer test-backed until the next run, and an unrelated edit changes nothing
//   class: evidence
// === END CONTRACTS ===

/** Test tools read and rewrite these on every run. */
const BOOKKEEPING =
  /(?:^|\/)\.(?:msdmd|pytest_cache|hypothesis|tap|nyc_output|mypy_cache|ruff_cache)(?:\/|$)/;

export class Dependencies {
  readonly #quotedByModule = new Map<string, string[]>();
  readonly #settingsByFolder = new Map<string, InputKey[]>();
  readonly #shared: InputKey[];
  readonly #links: { link: string; target: string }[];

  /** `links` are the project's symbolic links: a runtime reports only the file at the far end of one. */
  constructor(
    readonly current: CurrentInputs,
    links: string[],
  ) {
    this.#shared = [CONFIG_FILE, ...lockfilesAbove(current.disk)].map(fileKey);
    this.#links = links.flatMap((link) => {
      try {
        return { link, target: relative(current.disk.root, realpathSync(`${current.disk.root}/${link}`)) };
      } catch {
        return [];
      }
    });
  }

  /** The checks and the contracts that they claim: their text, and their files. */
  declared(checks: Declaration[]): InputKey[] {
    const ids = [...new Set([...checks.flatMap(provenBy), ...checks.map(({ id }) => id)])];
    const files = ids.flatMap((id) => this.current.declarationsOf(id).map(({ file }) => file));
    return [...ids.map((id): InputKey => `declaration:${id}`), ...new Set(files.map(fileKey))];
  }

  /** What the checks were seen to use, and what decides how that is found and loaded. */
  used(checks: Declaration[], { read, listed }: Observed): InputKey[] {
    const isInput = (path: string): boolean => !BOOKKEEPING.test(path);
    const files = new Set([...checks.map(({ file }) => file), ...read.filter(isInput)]);
    const modules = [...files].filter(isModule);
    const folders = foldersAbove(files);
    const keys = [
      ...this.#shared,
      ...[...files].map(fileKey),
      ...listed.filter(isInput).map((folder): InputKey => `listing:${folder}`),
      ...this.#links.flatMap(({ link, target }) =>
        files.has(target) || folders.has(target) ? fileKey(link) : [],
      ),
      ...[...foldersAbove(modules)].flatMap((folder) => this.#settingsOf(folder)),
      ...modules.flatMap((file) => mentionsIn(file, this.current.disk).names),
    ];
    return [...new Set(keys)].sort();
  }

  /** Native code reads without a trace, so a data file counts if a check or the module of its contract quotes its path. */
  quoted(checks: Declaration[]): string[] {
    const { disk } = this.current;
    const modules = this.declared(checks).flatMap((key) => (key.startsWith("file:") ? splitKey(key)[1] : []));
    return modules.filter(isModule).flatMap((module) => {
      if (!this.#quotedByModule.has(module)) {
        const names = mentionsIn(module, disk).quoted.filter(
          (text) => /\.\w+$/.test(text) && !isModule(text),
        );
        const paths = names.flatMap((name) => [posix.normalize(name), posix.join(parentOf(module), name)]);
        const files = paths.filter(
          (path) => !path.startsWith("../") && !isToolsPath(path) && disk.exists(path) && disk.isFile(path),
        );
        this.#quotedByModule.set(module, files);
      }
      return this.#quotedByModule.get(module)!;
    });
  }

  /** The volatile variables that the checks' modules name. */
  variables(checks: Declaration[], { read }: Observed): string[] {
    const modules = [...checks.map(({ file }) => file), ...read].filter(isModule);
    return [...new Set(modules.flatMap((file) => mentionsIn(file, this.current.disk).variables))].sort();
  }

  #settingsOf(folder: string): InputKey[] {
    if (!this.#settingsByFolder.has(folder)) {
      const files = settingsIn(this.current.disk.entriesOf(folder)).flatMap((name) =>
        withExtended(this.current.disk.root, childOf(folder, name)),
      );
      this.#settingsByFolder.set(folder, [`settings:${folder}`, ...files.map(fileKey)]);
    }
    return this.#settingsByFolder.get(folder)!;
  }
}

export function keptFileKey(path: string): InputKey {
  return `kept-file:${path}`;
}

export function localFileKey(path: string): InputKey {
  return `local-file:${path}`;
}

export function fileKey(path: string): InputKey {
  return `file:${path}`;
}
