// Finds a file's tsconfig.json, and resolves imports as TypeScript does where that differs from Node.
import { realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { createPathsMatcher, getTsconfig, type TsConfigJson } from "get-tsconfig";
import { needsTranspiling } from "./runtime/formats.js";

interface Settings {
  compilerOptions: TsConfigJson.CompilerOptions;
  matchPaths: ((specifier: string) => string[]) | null;
}

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".json"];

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
    const isPath = /^(?:\.\.?(?:\/|$)|\/)/.test(specifier);
    const bases = isPath
      ? [resolve(dirname(importer), specifier)]
      : (this.of(importer).matchPaths?.(specifier) ?? []);
    const found = bases.flatMap(candidatesFor).find(isFile);
    // Between JavaScript files, only Node's own rules apply.
    const isOurs = found !== undefined && (needsTranspiling(importer) || needsTranspiling(found) || !isPath);
    return isOurs ? realpathSync(found) : undefined;
  }
}

/** `./cart.js` means `./cart.ts` first, so that an old build beside the source is never what gets tested. */
function candidatesFor(base: string): string[] {
  const sources = /\.[cm]?jsx?$/.test(base)
    ? [base.replace(/js(x?)$/, "ts$1"), base.replace(/\.js$/, ".tsx")]
    : [];
  return [
    ...sources,
    base,
    ...EXTENSIONS.map((each) => base + each),
    ...EXTENSIONS.map((each) => `${base}/index${each}`),
  ];
}

function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
