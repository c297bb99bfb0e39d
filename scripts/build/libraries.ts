// Decides where each library goes. The rule:
//   1. One that package.json lists under `dependencies` is installed for users, and is not bundled.
//   2. One of START_UP is bundled with msdmd's own code.
//   3. Any other becomes dist/libraries/PACKAGE.cjs.
// The first kind and the last load when one of their exports is first used, however they are imported.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import type { BuildOptions, Plugin } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies: object };

/** For packages that hold a program or other files of their own, which a bundle cannot carry. */
export const INSTALLED = Object.keys(dependencies);

/** Small libraries that nearly every audit uses. Of ajv, there are only the helpers that its validators call. */
const START_UP = ["ajv", "fastest-levenshtein", "jsonc-parser", "p-limit", "picomatch", "yargs-parser"];

/** A package that another one imports too shares its bundle, so that both work with one copy. */
const BUNDLED_WITH: Record<string, string> = { zod: "@modelcontextprotocol/sdk" };

/** The specifiers that the plugin has met, by the name of their bundle. */
const specifiers = new Map<string, Set<string>>();

export const librariesOnDemand: Plugin = {
  name: "libraries-on-demand",
  setup(bundle) {
    bundle.onResolve({ filter: /./, namespace: "on-demand" }, ({ path }) => ({ path, external: true }));
    bundle.onResolve({ filter: /^[^.#/]|^\.\/typescript-parser\.cjs$/ }, ({ path, importer, kind }) => {
      const isOwnImport = kind !== "entry-point" && !importer.includes("node_modules");
      const isOutside = isBuiltin(path) || (isOwnImport && !START_UP.includes(packageOf(path)));
      return isOutside ? { path, namespace: "on-demand" } : undefined;
    });
    bundle.onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => ({ contents: standIn(path) }));
  },
};

/** What to build once the plugin has seen all of msdmd's own code. A bundle maps each specifier to its loader. */
export function libraryBundles(): BuildOptions[] {
  return [...specifiers].map(([name, paths]) => {
    const loaders = [...paths].sort().map((path) => `"${path}": () => require("${path}")`);
    return {
      stdin: { contents: `module.exports = { ${loaders.join(", ")} };`, resolveDir: process.cwd() },
      outfile: `dist/libraries/${name}.cjs`,
      define: { "import.meta.url": "LIBRARY_URL" },
      banner: { js: 'const LIBRARY_URL = require("node:url").pathToFileURL(__filename).href;' },
    };
  });
}

function standIn(path: string): string {
  // An `import` would load Node's modules at start-up, and run every lazy getter of theirs too.
  if (isBuiltin(path) || path.startsWith(".")) return `module.exports = require("${path}");`;
  const owner = BUNDLED_WITH[packageOf(path)] ?? packageOf(path);
  if (INSTALLED.includes(owner)) return lazyModule(`require("${path}")`);
  const name = owner.replace("@", "").replace("/", "-");
  specifiers.set(name, new Set(specifiers.get(name)).add(path));
  return lazyModule(`require("./libraries/${name}.cjs")["${path}"]()`);
}

/**
 * esbuild reads an imported name at each use, from an object that has this module's prototype, so the proxy
 * stands for every named export. It takes the module itself, here a function, for the default export.
 */
function lazyModule(loading: string): string {
  return `
    let loaded;
    const library = () => (loaded ??= ${loading});
    const named = new Proxy({}, { get: (_, name) => (name === "__esModule" ? undefined : library()[name]) });
    module.exports = Object.setPrototypeOf((...args) => (library().default ?? library())(...args), named);`;
}

function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}
