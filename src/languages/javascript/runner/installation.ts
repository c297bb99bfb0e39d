// Finds where a test runner is installed, the folder that it runs from, and how strongly a project points to it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { IMPORTED } from "../../../executor/runner.js";
import type { CallTarget } from "../../../model/graph.js";
import { manifestIn, packageFolder } from "../runtime/packages.js";
import { runnerCommandsIn } from "../runtime/test-script.js";

/** A runner that projects install from npm, as its framework's folder describes it. */
export interface RunnerPackage {
  /** Of the package, its command and its framework. */
  name: string;
  /** The supported major versions. */
  oldest: number;
  newest: number;
  /** Matches the names of its configuration files. */
  configuration: RegExp;
  /** The key of package.json that can hold its configuration. */
  manifestKey?: string;
  /** Another tool's configuration files, which are also this runner's where their text matches `key`. */
  guestIn?: { files: RegExp; key: RegExp };
}

export interface Installation {
  name: string;
  version: string;
  /** The package's own folder. */
  folder: string;
  cwd: string;
}

/** What makes a folder a package of a workspace. nx has the second. */
const PROJECT_FILES = ["package.json", "project.json"];
/** The score of a runner that is merely installed. It beats only Node's own. */
const INSTALLED = 2;

/** The runner's installation, or why it cannot be used. `file` is absolute. */
export function installationFor(
  runner: RunnerPackage,
  file: string,
  root: string,
  packageName = runner.name,
): Installation | string {
  const { name, oldest, newest } = runner;
  const folder = packageFolder(packageName, file);
  if (!folder)
    return `this file is written for ${name}, which is not installed: install the project's packages`;
  const version = String(manifestIn(folder)["version"] ?? "0");
  const major = parseInt(version);
  if (!(major >= oldest && major <= newest)) {
    const remedy = major > newest ? `upgrade msdmd, or install ${name} ${newest}` : "upgrade it";
    return `msdmd drives ${name} ${oldest} to ${newest}, and the project has ${version}: ${remedy}`;
  }
  const isHome = (each: string): boolean =>
    PROJECT_FILES.some((marker) => existsSync(join(each, marker))) &&
    (isConfigured(runner, each) || runnerCommandsIn(each, name).length > 0);
  return { name, version, folder, cwd: foldersAbove(file, root).find(isHome) ?? root };
}

/**
 * For `RunnerKind.matchScore`; `file` is absolute. For a file that uses a global `test`, a nearer folder outweighs a
 * farther one. Within a folder the `test` script counts most, then a configuration, another script and a dependency.
 */
export function signOf(runner: RunnerPackage, file: string, { framework }: CallTarget, root: string): number {
  if (framework !== "globals") return framework === runner.name ? IMPORTED : 0;
  const folders = foldersAbove(file, root);
  for (const [at, folder] of folders.entries()) {
    const { dependencies, devDependencies } = manifestIn(folder);
    const commands = runnerCommandsIn(folder, runner.name);
    const signs = [
      runner.name in { ...Object(dependencies), ...Object(devDependencies) },
      commands.length > 0,
      isConfigured(runner, folder),
      commands.some(({ node }) => node.isTestScript),
    ];
    if (signs.includes(true))
      return INSTALLED + (folders.length - at) * signs.length + signs.lastIndexOf(true);
  }
  return packageFolder(runner.name, file) ? INSTALLED : 0;
}

function isConfigured({ configuration, manifestKey, guestIn }: RunnerPackage, folder: string): boolean {
  const entries = existsSync(folder) ? readdirSync(folder) : [];
  const isHost = (name: string): boolean =>
    !!guestIn?.files.test(name) && guestIn.key.test(readFileSync(join(folder, name), "utf8"));
  return (
    entries.some((each) => configuration.test(each) || isHost(each)) ||
    (!!manifestKey && manifestKey in manifestIn(folder))
  );
}

/** Nearest first, up to the root. */
function foldersAbove(path: string, root: string): string[] {
  const parent = dirname(path);
  return parent.length <= root.length ? [root] : [parent, ...foldersAbove(parent, root)];
}
