// npm's `prepare`: builds the package after an install from a checkout or a git URL.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const stdio = ["ignore", 2, 2];

const destination = reclaimGlobalFolder();
// `npm install -g` from a git URL, which the pre-commit program uses, installs nothing into its clone.
if (!existsSync("node_modules/tsx")) installBuildTools();
execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], { stdio });
if (destination) restoreDependencies(destination);

/**
 * Without --install-links, npm prepares its temporary clone with a second `npm install -g`, which replaces the
 * folder being installed, dependencies and all, with a link to that clone, and then deletes the clone.
 */
function reclaimGlobalFolder() {
  const {
    _PACOTE_NO_PREPARE_: isClone,
    npm_config_global_prefix: prefix,
    npm_package_name: name,
  } = process.env;
  if (!isClone || !prefix) return undefined;
  const folder = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(folder) || realpathSync(folder) !== realpathSync(".")) return undefined;
  unlinkSync(folder);
  mkdirSync(folder);
  return folder;
}

function installBuildTools() {
  // The outer npm passes its settings down; these take precedence over them.
  const here = ["--global=false", "--location=project", `--prefix=${process.cwd()}`, "--dry-run=false"];
  // Without --ignore-scripts it would run this script again.
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", ...here];
  execFileSync("npm", args, { stdio, shell: process.platform === "win32" });
}

function restoreDependencies(folder) {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  for (const [path, { dev }] of Object.entries(packages)) {
    if (path === "" || dev || !existsSync(path)) continue;
    rmSync(join(folder, path), { recursive: true, force: true });
    cpSync(path, join(folder, path), { recursive: true });
  }
}
