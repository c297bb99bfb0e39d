// Decides which file an import means and what text the loader gets. It works beneath the loader, on the sources.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { Tsconfigs } from "../tsconfigs.js";
import { sourcesOf, TRANSPILED } from "../candidates.js";
import { exposure } from "../exposure.js";
import { hasDecorators, withDecoratorMetadata } from "./decorator-metadata.js";
import type { LoadingSettings } from "./settings.js";

// === CONTRACTS ===
// id: source_runs_in_place_of_build
//   given: a TypeScript source with an old build beside it, and a project that names no loader
//   then: a check runs the source, however its import reaches the build
//   class: evidence
// === END CONTRACTS ===

export class Adjustments {
  readonly #tsconfigs = new Tsconfigs();

  constructor(readonly settings: LoadingSettings) {}

  /** tsx knows one tsconfig, and each package of a workspace has its own `paths`. */
  resolve(specifier: string, importer: string): string | undefined {
    return this.#isBuilt(importer) ? this.#tsconfigs.resolve(specifier, importer) : undefined;
  }

  /** However an import reached a built file, the source beside it is what runs. */
  sourceOf(path: string, importer: string | undefined): string {
    if (!this.#isBuilt(path)) return path;
    return sourcesOf(path).find((source) => source !== importer && existsSync(source)) ?? path;
  }

  /** Under a test file that is an ES module, TypeScript is too, unless it is written as CommonJS. */
  isUndeclaredModule(path: string, textOf: (path: string) => string): boolean {
    const { entry = "", undeclaredModules } = this.settings;
    if (!undeclaredModules.includes(entry) || !this.#isBuilt(path) || !/\.(?:ts|[jt]sx)$/.test(path))
      return false;
    return path === entry || !/^(?:module\.exports|export\s*=)/m.test(textOf(path));
  }

  mayChange(path: string): boolean {
    return path === this.settings.entry || (TRANSPILED.test(path) && this.#isBuilt(path));
  }

  textFor(path: string, saved: string, format: "module" | "commonjs"): string {
    const { entry, functions } = this.settings;
    let text = path === entry && functions.length > 0 ? saved + exposure(functions) : saved;
    if (!this.#isBuilt(path) || !TRANSPILED.test(path)) return text;
    if (format === "module" && this.isUndeclaredModule(path, () => saved))
      text = withCommonJsNames(path, text);
    // tsx supplies `import.meta` to all CommonJS but this.
    if (path.endsWith(".cts"))
      text = text.replace(/\bimport\.meta(?=\.\w)/g, () => `(${JSON.stringify(importMetaOf(path))})`);
    const options = hasDecorators(text) ? this.#tsconfigs.of(path).compilerOptions : undefined;
    return options?.emitDecoratorMetadata ? withDecoratorMetadata(path, text, options) : text;
  }

  #isBuilt(path: string): boolean {
    return this.settings.standsInForBuild && !path.includes("/node_modules/");
  }
}

/** TypeScript in such a package is written without knowing which format it will get. The lines keep their numbers. */
function withCommonJsNames(path: string, text: string): string {
  const values = {
    __filename: JSON.stringify(path),
    __dirname: JSON.stringify(dirname(path)),
    require: 'process.getBuiltinModule("module").createRequire(import.meta.url)',
  };
  const declarations = Object.entries(values)
    .filter(
      ([name]) =>
        text.includes(name) &&
        !new RegExp(`\\b(?:const|let|var|function|import)\\s[^=(;]*\\b${name}\\b`).test(text),
    )
    .map(([name, value]) => `const ${name} = ${value};`);
  return declarations.join("") + text.replace(/^#!/, "//");
}

function importMetaOf(path: string): object {
  return { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
}
