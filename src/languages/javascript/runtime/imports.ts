// Follows the imports that are written in the project's files, without running them.
import { existsSync, readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { sourcesOf } from "../../../child/javascript/candidates.js";
import { Tsconfigs } from "../../../child/javascript/tsconfigs.js";
import { packageFolder } from "./packages.js";

const WRITTEN = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const COMPUTED = /\b(?:import|require)\s*\((?!\s*["'][^"'\n]*["']\s*[,)])/;

export interface Reach {
  /** The project's own, as real paths. */
  files: Set<string>;
  packages: Set<string>;
  /** False where an import is computed, or leads nowhere that can be told from here. */
  isComplete: boolean;
}

export class ImportGraph {
  readonly #tsconfigs = new Tsconfigs();
  readonly #direct = new Map<string, Reach>();

  /** What these absolute files import, however far, and the files themselves. Comments count too, so it errs towards more. */
  reachOf(entries: string[]): Reach {
    const reach: Reach = { files: new Set(entries), packages: new Set(), isComplete: true };
    for (const file of reach.files) {
      if (!/\.[cm]?[jt]sx?$/.test(file)) continue;
      if (!this.#direct.has(file)) this.#direct.set(file, this.#importsOf(file));
      const { files, packages, isComplete } = this.#direct.get(file)!;
      for (const each of files) reach.files.add(each);
      for (const each of packages) reach.packages.add(each);
      reach.isComplete &&= isComplete;
    }
    return reach;
  }

  #importsOf(file: string): Reach {
    const text = attempt(() => readFileSync(file, "utf8")) ?? "";
    const reach: Reach = { files: new Set(), packages: new Set(), isComplete: !COMPUTED.test(text) };
    for (const [, specifier] of text.matchAll(WRITTEN)) {
      if (isBuiltin(specifier!)) continue;
      const found =
        attempt(() => this.#tsconfigs.resolve(specifier!, file)) ??
        attempt(() => createRequire(file).resolve(specifier!));
      const name = /^(?:@[^/]+\/)?[^./#][^/]*/.exec(specifier!)?.[0];
      if (found && !found.includes("/node_modules/"))
        for (const each of [found, ...sourcesOf(found).filter(existsSync)]) reach.files.add(each);
      else if (name && found) reach.packages.add(name);
      // A package that offers only `import` cannot be resolved from here, and may be a link to the project's own.
      else if (!name || !packageFolder(name, file)?.includes("/node_modules/")) reach.isComplete = false;
    }
    return reach;
  }
}

function attempt(look: () => string | undefined): string | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
