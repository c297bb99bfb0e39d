// Sees through installed copies and built output to the source that a check's result is about.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { type Language, languageOf } from "../../languages/index.js";
import type { InstalledCopy, PackageUse } from "../../languages/packages.js";
import type { Observed } from "../../model/outcome.js";
import type { CurrentInputs } from "../inputs/current.js";
import { mentionsIn } from "../inputs/mentions.js";
import { isModule } from "../inputs/module-names.js";
import { foldersAbove } from "../inputs/paths.js";
import type { BuildAge } from "./build-age.js";
import { type Build, Builds } from "./builds.js";

// === CONTRACTS ===
// id: installed_copy_stands_for_its_source
//   given: a check that passes on an installed copy of the project's package, whose source is then edited
//   then: the pass is stale, and a pass on the outdated copy is void, with the file's name and the remedy
//   class: evidence
//
// id: old_build_backs_nothing
//   given: a check that passes on built output, whose source is then edited and not built
//   then: the pass is stale, and another on that output is void, even if the output seems new, until it is built again
//   class: evidence
// === END CONTRACTS ===

export interface IndirectCode {
  copies: InstalledCopy[];
  builds: Build[];
  /** What they were made from, from the root. */
  sources: string[];
}

export class CodeThatRan {
  readonly #builds: Builds;
  readonly #finders = new Map<Language, (use: PackageUse) => InstalledCopy[]>();

  constructor(readonly current: CurrentInputs) {
    this.#builds = new Builds(current);
  }

  /** `files` are those of the checks. */
  behind(files: string[], observed: Observed): IndirectCode {
    const { disk } = this.current;
    const modules = [...new Set([...files, ...observed.read])].filter(
      (path) => isModule(path) && disk.isFile(path),
    );
    const quoted = new Map(modules.map((path) => [path, mentionsIn(path, disk).quoted]));
    const copies = [...new Set(files.map(languageOf))].flatMap((each) =>
      this.#copiesIn(each, { observed, quoted }),
    );
    const copied = copies.flatMap((copy) => [...copy.files.keys()]);
    const written = new Set(observed.written);
    const builds = new Set([
      ...[...observed.read, ...copied].flatMap((path) =>
        written.has(path) ? [] : (this.#builds.holding(path) ?? []),
      ),
      ...(observed.everything ? [...quoted].flatMap(([path, texts]) => this.#startedBy(path, texts)) : []),
      ...copies.flatMap((copy) => this.#extensionsOf(copy)),
    ]);
    // An environment that was removed after its tests may have held a copy of any module.
    const isGone = observed.installed?.some(
      (path) => !existsSync(posix.dirname(path)) && path.includes("-packages/"),
    );
    const unknown = isGone ? this.current.paths.filter(isModule) : [];
    const sources = new Set([...copied, ...[...builds].flatMap((build) => build.sources), ...unknown]);
    return { copies, builds: [...builds], sources: [...sources] };
  }

  /** Why a result that was earned on this code says nothing about today's source, and the remedy. */
  whyOutdated({ copies, builds }: IndirectCode, age: BuildAge): string | undefined {
    // An installer gives its files their own permissions.
    const contentOf = (path: string): string => this.current.disk.hashOf(path).replace(/\+x$/, "");
    const fromRoot = (path: string): string => posix.relative(this.current.disk.root, path);
    for (const { name, files } of copies)
      for (const [source, copy] of files)
        if (contentOf(source) !== contentOf(fromRoot(copy)))
          return `it ran an installed copy of ${name}, in which ${source} differs from the source: install it again`;
    return builds.map((build) => age.whyOutdated(build)).find(Boolean);
  }

  #copiesIn(language: Language | undefined, use: PackageUse): InstalledCopy[] {
    if (!language?.inputs?.packages) return [];
    const { disk, repositoryPaths: paths } = this.current;
    if (!this.#finders.has(language))
      this.#finders.set(language, language.inputs.packages.copyFinder({ root: disk.root, paths }));
    return this.#finders.get(language)!(use);
  }

  /** Nobody sees which program a subprocess runs, but the module that starts it mostly spells its path, whole or in two parts. */
  #startedBy(module: string, quoted: string[]): Build[] {
    const isOutput = (path: string): boolean =>
      this.current.isLocal(path) || /(?:^|\/)dist(?:\/|$)/.test(path);
    return [...foldersAbove([module])].flatMap((folder) =>
      quoted
        .map((text) => posix.join(folder, text))
        .filter((path) => !path.includes("node_modules") && isOutput(path) && this.current.disk.exists(path))
        .flatMap((path) => [
          path,
          ...(this.current.disk.entriesOf(path) ?? [])
            .filter((name) => quoted.includes(name))
            .map((name) => `${path}/${name}`),
        ])
        .flatMap((path) => this.#builds.holding(path, !posix.basename(path).includes(".")) ?? []),
    );
  }

  /** The compiled files of a copy have no equal in the repository, so they are a build of its sources in other languages. */
  #extensionsOf({ extensions }: InstalledCopy): Build[] {
    if (!extensions) return [];
    const sources = this.#builds
      .sourcesOf(extensions.home)
      .filter((path) => !isModule(path) && (languageOf(path) || /\.p(?:yx|xd)$/.test(path)));
    const files = extensions.files.map((path) => posix.relative(this.current.disk.root, path));
    return [{ output: files[0]!, files, sources }];
  }
}
