// Finds a file's tsconfig.json, and resolves imports as TypeScript does where that differs from Node.
import { realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import {
  createPathsMatcher,
  findTsconfig,
  getTsconfig,
  parseTsconfig,
  type TsConfigJson,
} from "get-tsconfig";
import { candidatesFor, isRelative, TRANSPILED } from "./candidates.js";

interface Settings {
  compilerOptions: TsConfigJson.CompilerOptions;
  matchPaths: ((specifier: string) => string[]) | null;
}

/**
 * The real paths of a tsconfig and of every file that it extends, however far, packages included. With them come the
 * manifests that were read to find a package. Where one is missing or damaged, the list ends with what was read.
 */
export function tsconfigChain(tsconfig: string): string[] {
  // get-tsconfig tells of its reads only through the keys of its cache.
  const cache = new Map<string, string>();
  try {
    parseTsconfig(tsconfig, cache);
  } catch {
    // The loader reports the fault when a check runs.
  }
  const read = [...cache.keys()].flatMap((key) => /^readFileSync:(.*):utf8$/s.exec(key)?.[1] ?? []);
  return [...new Set([tsconfig, ...read].filter(isFile).map((path) => realpathSync(path)))];
}

export function nearestTsconfig(file: string): string | undefined {
  return findTsconfig(dirname(file));
}

export class Tsconfigs {
  readonly #byFolder = new Map<string, Settings>();
  readonly #fileCache = new Map<string, string>();

  of(file: string): Settings {
    const folder = dirname(file);
    if (!this.#byFolder.has(folder)) {
      const found = getTsconfig(folder, "tsconfig.json", this.#fileCache);
      this.#byFolder.set(folder, {
        compilerOptions: found?.config.compilerOptions ?? {},
        matchPaths: found && createPathsMatcher(found),
      });
    }
    return this.#byFolder.get(folder)!;
  }

  resolve(specifier: string, importer: string): string | undefined {
    const isPath = isRelative(specifier);
    const bases = isPath
      ? [resolve(dirname(importer), specifier)]
      : (this.of(importer).matchPaths?.(specifier) ?? []);
    const found = bases.flatMap(candidatesFor).find(isFile);
    // Between JavaScript files, only Node's own rules apply.
    const isOurs = found !== undefined && (TRANSPILED.test(importer) || TRANSPILED.test(found) || !isPath);
    return isOurs ? realpathSync(found) : undefined;
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
