// Bundles src/ into dist/. `--no-types` leaves out the declaration files, for a quick rebuild.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build, type BuildOptions } from "esbuild";
import { requireOnDemand } from "./on-demand-plugin.js";
import { pageAssets } from "./page-plugin.js";
import { schemaValidators } from "./schema-plugin.js";
import { parserSource, typescriptParser } from "./typescript-parser-plugin.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };

const COMMONJS: BuildOptions = { format: "cjs", outExtension: { ".js": ".cjs" } };

const shared: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "esm",
  outdir: "dist",
  logLevel: "warning",
  external: ["esbuild", "typescript"],
  define: { MSDMD_VERSION: JSON.stringify(version), MSDMD_BUILD: JSON.stringify(sourceDigest()) },
};

// One file each: a module's code still runs only once it is imported, and Node opens many files slowly.
const product: BuildOptions = {
  ...shared,
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [requireOnDemand, typescriptParser, schemaValidators, pageAssets],
};

const parser = await parserSource();
rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({ ...shared, entryPoints: { cli: "src/cli/bin.ts" } }),
  build({
    ...product,
    ...COMMONJS,
    entryPoints: { main: "src/cli/main.ts" },
    define: { ...shared.define, "import.meta.url": "BUNDLE_URL" },
    // Kept bytecode has no way to import.
    supported: { "dynamic-import": false },
  }),
  build({
    ...product,
    entryPoints: { index: "src/index.ts" },
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  }),
  build({
    bundle: true,
    platform: "node",
    minify: true,
    stdin: { contents: parser },
    outfile: "dist/typescript-parser.cjs",
  }),
  build({ ...shared, entryPoints: { pretense: "src/pretense/index.ts" } }),
  // For jest, which cannot require an ES module.
  build({
    ...shared,
    entryPoints: { pretense: "src/pretense/index.ts" },
    ...COMMONJS,
  }),
  build({ ...shared, entryPoints: childEntries(".ts"), outdir: "dist/child" }),
  build({
    ...shared,
    entryPoints: childEntries(".cts"),
    outdir: "dist/child",
    ...COMMONJS,
  }),
]);
for (const file of sourceFiles().filter((each) => each.endsWith(".py")))
  cpSync(file, file.replace(/^.*\/child\/(?:python\/)?/, "dist/child/python/"));
chmodSync("dist/cli.js", 0o755);
// Its verdict on the example does not matter, and msdmd works without the bytecode.
spawnSync(
  process.execPath,
  ["--import", "tsx", "scripts/save-bytecode.ts", "audit", "--root", "examples/shop"],
  {
    env: { ...process.env, MSDMD_NO_CACHE: "1" },
  },
);

if (!process.argv.includes("--no-types")) {
  const tsc = createRequire(import.meta.url).resolve("typescript/lib/tsc.js");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { stdio: "inherit" });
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
