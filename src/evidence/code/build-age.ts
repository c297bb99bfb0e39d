// Tells whether built output is behind its source.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { languageOf } from "../../languages/index.js";
import { cacheFile } from "../../project/cache-file.js";
import { hashOfValue } from "../hash.js";
import type { CurrentInputs } from "../inputs/current.js";
import { textOf } from "../inputs/mentions.js";
import { type Build, isCode, stemOf } from "./builds.js";

/** Git writes the files of a checkout one after another, so a committed build may seem a little older than its source. */
const CHECKOUT_MS = 10_000;

/** By output: a digest of it when it was last found up to date, and the hash and text that each source then had. */
type KnownBuilds = Record<string, { digest: string; sources: Record<string, [hash: string, text: string]> }>;

export class BuildAge {
  readonly #verdicts = new Map<string, string | undefined>();
  #known: KnownBuilds | undefined;
  #hasLearnt = false;

  /** What was built after `startedAt` was built by the job itself. */
  constructor(
    readonly current: CurrentInputs,
    readonly startedAt: number,
  ) {}

  /** The cause and the remedy, or undefined for a build that is up to date. */
  whyOutdated(build: Build): string | undefined {
    if (!this.#verdicts.has(build.output)) this.#verdicts.set(build.output, this.#judge(build));
    return this.#verdicts.get(build.output);
  }

  save(): void {
    if (this.#hasLearnt) cacheFile<KnownBuilds>(this.current.disk.root, "builds").write(this.#known!);
  }

  #judge({ output, files, sources }: Build): string | undefined {
    const { disk } = this.current;
    const modifiedAt = (path: string): number =>
      statSync(resolve(disk.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const code = files.some(isCode) ? files.filter(isCode) : files;
    // An incremental build leaves most of its files alone, so the newest says when it last ran.
    const builtAt = Math.max(...code.map(modifiedAt));
    const isNewer = (path: string): boolean =>
      modifiedAt(path) > builtAt + (this.current.isLocal(code[0] ?? "") ? 0 : CHECKOUT_MS);
    const digest = hashOfValue(files.map((path) => [path, disk.hashOf(path)]));
    this.#known ??= cacheFile<KnownBuilds>(disk.root, "builds").read() ?? {};
    const known = this.#known[output]?.digest === digest ? this.#known[output].sources : undefined;
    const edited = sources.filter((path) => known?.[path]?.[0] !== disk.hashOf(path));

    if (builtAt < this.startedAt) {
      // Times alone would blame a source that was only saved again, or in which only comments or types changed.
      const changed = edited.filter(
        (path) => !known?.[path] || differInCode(path, known[path][1], textOf(path, disk)),
      );
      const newer = changed.find(isNewer);
      if (newer) return `it ran ${output}, which is older than ${newer}: build it again`;
      // A build may leave out what nothing uses, so only a source that is surely part of it has to change it.
      const stems = new Set(files.map(stemOf));
      const hasNamesake = (path: string): boolean => stems.has(stemOf(path));
      const isPart = (path: string): boolean =>
        hasNamesake(path) || (this.current.declaresContract(path) && sources.some(hasNamesake));
      const unbuilt = known && changed.find((path) => known[path] && isPart(path));
      if (unbuilt)
        return `it ran ${output}, which is as it was before the code of ${unbuilt} changed: build it again, within the command of \`msdmd run --\` if the output stays the same`;
    }
    if (!known || edited.length > 0) {
      const texts = sources.map((path) => [
        path,
        [disk.hashOf(path), languageOf(path) ? textOf(path, disk) : ""],
      ]);
      this.#known[output] = { digest, sources: Object.fromEntries(texts) as KnownBuilds[string]["sources"] };
      this.#hasLearnt = true;
    }
    return undefined;
  }
}

/** The two texts are known to differ. */
function differInCode(path: string, before: string, after: string): boolean {
  const language = languageOf(path);
  if (!language) return true;
  const codeOf = (text: string): string =>
    language.inputs?.codeOf?.(text, path) ??
    text
      .split(/\r\n?|\n/)
      .filter((line) => line.trim() !== "" && !line.trimStart().startsWith(language.marker))
      .join("\n");
  return codeOf(before) !== codeOf(after);
}
