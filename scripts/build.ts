// Bundles src/ into dist/. `--no-types` leaves out the declaration files.
// `--changed`, which each trial of a falsifier runs, rebuilds only the bundles that hold a changed file of src/.
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { BuildOptions } from "esbuild";
import { Bundler, RECORD } from "./build/bundler.js";
import { librariesOnDemand, libraryBundles } from "./build/libraries.js";
import { thirdPartyNotices } from "./build/notices.js";
import { prepareQuickStart } from "./build/quick-start.js";
import { schemaValidators } from "./build/schema-plugin.js";
import { COMPILER, parserSource, typescriptParser } from "./build/typescript-parser-plugin.js";
import { pageAssets } from "./page-plugin.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };

const COMMONJS: BuildOptions = { format: "cjs", outExtension: { ".js": ".cjs" } };

/** For what src/cli/code-cache.ts loads: kept bytecode has no way to `import()`. */
const CACHEABLE: BuildOptions = { ...COMMONJS, supported: { "dynamic-import": false } };

const CONSTANTS = { MSDMD_VERSION: JSON.stringify(version), MSDMD_BUILD: JSON.stringify(sourceDigest()) };

// One file each: a module's code still runs only once it is imported, and Node opens many files slowly.
const PRODUCT: BuildOptions = {
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [librariesOnDemand, typescriptParser, schemaValidators, pageAssets],
};

const isWhole = !process.argv.includes("--changed") || !existsSync(RECORD);
if (isWhole) rmSync("dist", { recursive: true, force: true });
const bundler = new Bundler({ define: CONSTANTS });
await Promise.all(ownBundles().map((options) => bundler.bundle(options)));
bundler.saveRecord();
for (const file of sourceFiles().filter((each) => each.endsWith(".py")))
  cpSync(file, file.replace(/^.*\/child\/(?:python\/)?/, "dist/child/python/"));
chmodSync("dist/cli.cjs", 0o755);
if (isWhole) await finishPackage();

function ownBundles(): BuildOptions[] {
  return [
    // The installed command is CommonJS, which Node starts sooner.
    {
      ...COMMONJS,
      entryPoints: { cli: "src/cli/bin.ts" },
      define: { "import.meta.url": "BIN_URL" },
      banner: { js: 'const BIN_URL = require("node:url").pathToFileURL(__filename);' },
    },
    {
      ...PRODUCT,
      ...CACHEABLE,
      entryPoints: { main: "src/cli/main.ts" },
      define: { ...CONSTANTS, "import.meta.url": "BUNDLE_URL" },
    },
    {
      ...PRODUCT,
      entryPoints: { index: "src/index.ts" },
      banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
    },
    { entryPoints: { pretense: "src/pretense/index.ts" } },
    // For jest, which cannot require an ES module.
    { ...COMMONJS, entryPoints: { pretense: "src/pretense/index.ts" } },
    { entryPoints: childEntries(".ts"), outdir: "dist/child" },
    { ...COMMONJS, entryPoints: childEntries(".cts"), outdir: "dist/child", plugins: [typescriptParser] },
  ];
}

/** Adds the libraries that msdmd's own bundles load, their licences, the bytecode and the declarations. */
async function finishPackage(): Promise<void> {
  const parser = {
    minify: true,
    stdin: { contents: await parserSource() },
    outfile: "dist/typescript-parser.cjs",
  };
  await Promise.all(
    [parser, ...libraryBundles()].map((library) =>
      bundler.bundle({ ...CACHEABLE, minifyWhitespace: true, ...library }),
    ),
  );
  writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(bundler.metafiles, [COMPILER]));
  prepareQuickStart();
  if (!process.argv.includes("--no-types")) (await import("./build/declarations.js")).writeDeclarations();
}

/** Each …/child/…/NAME.entry.ts becomes dist/child/NAME.js, and NAME.entry.cts becomes NAME.cjs. */
function childEntries(extension: string): Record<string, string> {
  const suffix = `.entry${extension}`;
  const files = sourceFiles().filter((file) => file.includes("/child/") && file.endsWith(suffix));
  return Object.fromEntries(
    files.map((file) => [file.slice(file.lastIndexOf("/") + 1, -suffix.length), file]),
  );
}

/** Caches are keyed by this, so that no build reads what another one wrote. */
function sourceDigest(): string {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  for (const file of sourceFiles()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

function sourceFiles(): string[] {
  const files = readdirSync("src", { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => /\.(c?ts|py)$/.test(file))
    .map((file) => `src/${file}`)
    .sort();
}
