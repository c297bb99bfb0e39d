// Bundles src/ into dist/. `--no-types` leaves out the declaration files, for a quick rebuild.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build, type BuildOptions } from "esbuild";
import { pageAssets } from "./page-plugin.js";
import { schemaValidators } from "./schema-plugin.js";
import { typescriptParser } from "./typescript-parser-plugin.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };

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

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" },
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    plugins: [typescriptParser, schemaValidators, pageAssets],
    // Bundled CommonJS dependencies require Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
  }),
  build({ ...shared, entryPoints: { pretense: "src/pretense/index.ts" } }),
  build({ ...shared, entryPoints: harnessEntries(".ts"), outdir: "dist/harness" }),
  build({
    ...shared,
    entryPoints: harnessEntries(".cts"),
    outdir: "dist/harness",
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  }),
]);
if (existsSync("src/harness/python")) {
  cpSync("src/harness/python", "dist/harness/python", {
    recursive: true,
    filter: (path) => !path.includes("__pycache__"),
  });
}
chmodSync("dist/cli.js", 0o755);

if (!process.argv.includes("--no-types")) {
  const tsc = createRequire(import.meta.url).resolve("typescript/lib/tsc.js");
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json"], { stdio: "inherit" });
}

/** Each src/harness/…/NAME.entry.ts becomes dist/harness/NAME.js, and NAME.entry.cts becomes NAME.cjs. */
function harnessEntries(extension: string): Record<string, string> {
  const suffix = `.entry${extension}`;
  const files = sourceFiles().filter((file) => file.startsWith("src/harness/") && file.endsWith(suffix));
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
