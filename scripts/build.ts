// Bundles src/ into dist/. `--no-types` leaves out the declaration files, for a quick rebuild.
import { createHash } from "node:crypto";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type BuildOptions, type Metafile } from "esbuild";
import { INSTALLED, librariesOnDemand, libraryBundles } from "./build/libraries.js";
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

rmSync("dist", { recursive: true, force: true });
const builds = await Promise.all([
  // The installed command is CommonJS, which Node starts sooner. cli.js is for those who name the file itself.
  bundle({
    ...COMMONJS,
    entryPoints: { cli: "src/cli/bin.ts" },
    define: { "import.meta.url": "BIN_URL" },
    banner: { js: 'const BIN_URL = require("node:url").pathToFileURL(__filename);' },
  }),
  bundle({ entryPoints: { cli: "src/cli/bin.ts" } }),
  bundle({
    ...PRODUCT,
    ...CACHEABLE,
    entryPoints: { main: "src/cli/main.ts" },
    define: { ...CONSTANTS, "import.meta.url": "BUNDLE_URL" },
  }),
  bundle({
    ...PRODUCT,
    entryPoints: { index: "src/index.ts" },
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  }),
  parserSource().then((contents) =>
    bundle({ ...CACHEABLE, minify: true, stdin: { contents }, outfile: "dist/typescript-parser.cjs" }),
  ),
  bundle({ entryPoints: { pretense: "src/pretense/index.ts" } }),
  // For jest, which cannot require an ES module.
  bundle({ ...COMMONJS, entryPoints: { pretense: "src/pretense/index.ts" } }),
  bundle({ entryPoints: childEntries(".ts"), outdir: "dist/child" }),
  bundle({ ...COMMONJS, entryPoints: childEntries(".cts"), outdir: "dist/child" }),
]);
const libraries = await Promise.all(
  libraryBundles().map((library) => bundle({ ...CACHEABLE, minifyWhitespace: true, ...library })),
);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices([...builds, ...libraries], [COMPILER]));
for (const file of sourceFiles().filter((each) => each.endsWith(".py")))
  cpSync(file, file.replace(/^.*\/child\/(?:python\/)?/, "dist/child/python/"));
for (const file of ["dist/cli.cjs", "dist/cli.js"]) chmodSync(file, 0o755);
prepareQuickStart();
if (!process.argv.includes("--no-types")) (await import("./build/declarations.js")).writeDeclarations();

async function bundle(options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    bundle: true,
    platform: "node",
    target: "node20.19",
    format: "esm",
    outdir: options.outfile ? undefined : "dist",
    logLevel: "warning",
    external: INSTALLED,
    // The `main` of some packages is a UMD file, whose imports no bundler can follow.
    mainFields: ["module", "main"],
    define: CONSTANTS,
    ...options,
    metafile: true,
  });
  return metafile;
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
