// Finds where a test runner is installed, the folder that it runs from, and how strongly a project points to it.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { RunnerPackage } from "../../../child/javascript/runner/runner-package.js";
import { IMPORTED } from "../../../executor/runtime.js";
import type { CallTarget } from "../../../model/graph.js";
import { manifestIn, packageFolder } from "../runtime/packages.js";

export type { RunnerPackage };

export interface Installation {
  name: string;
  version: string;
  /** The package's own folder. */
  folder: string;
  cwd: string;
  /** The configuration file that the project's test script names. */
  config: string | undefined;
  nodeFlags: string[];
}

const ES_MODULES = "--experimental-vm-modules";
/** Just above the sign of a framework that is there for want of any other. */
const INSTALLED = 2;

/** The runner's installation, or why it cannot be used. `file` is absolute. */
export function installationFor(runner: RunnerPackage, file: string, root: string): Installation | string {
  const { name, oldest, newest } = runner;
  const folder = packageFolder(name, file);
  if (!folder)
    return `this file is written for ${name}, which is not installed: install the project's packages`;
  const version = String(manifestIn(folder)["version"] ?? "0");
  const major = parseInt(version);
  if (!(major >= oldest && major <= newest)) {
    const remedy = major > newest ? `upgrade msdmd, or install ${name} ${newest}` : "upgrade it";
    return `msdmd drives ${name} ${oldest} to ${newest}, and the project has ${version}: ${remedy}`;
  }
  const isHome = (each: string): boolean =>
    existsSync(join(each, "package.json")) && (isConfigured(runner, each) || !!commandIn(name, each));
  const cwd = foldersAbove(file, root).find(isHome) ?? root;
  const command = commandIn(name, cwd) ?? "";
  const config = /\s(?:--config|-c)[ =]+(?:"([^"]+)"|'([^']+)'|(\S+))/.exec(command)?.slice(1).find(Boolean);
  const nodeFlags = command.includes(ES_MODULES) ? [ES_MODULES] : [];
  return { name, version, folder, cwd, config: config && resolve(cwd, config), nodeFlags };
}

/**
 * For `Running.signFor`; `file` is absolute. For a file that uses a global `test`, a nearer folder outweighs a
 * farther one. Within a folder the test script outweighs a configuration, and that outweighs a dependency.
 */
export function signOf(runner: RunnerPackage, file: string, { framework }: CallTarget, root: string): number {
  if (framework !== "globals") return framework === runner.name ? IMPORTED : 0;
  const folders = foldersAbove(file, root);
  for (const [at, folder] of folders.entries()) {
    const { dependencies, devDependencies } = manifestIn(folder);
    const signs = [
      runner.name in { ...Object(dependencies), ...Object(devDependencies) },
      isConfigured(runner, folder),
      !!commandIn(runner.name, folder),
    ];
    if (signs.includes(true))
      return INSTALLED + (folders.length - at) * signs.length + signs.lastIndexOf(true);
  }
  return packageFolder(runner.name, file) ? INSTALLED : 0;
}

function isConfigured({ configuration, manifestKey }: RunnerPackage, folder: string): boolean {
  const entries = existsSync(folder) ? readdirSync(folder) : [];
  return (
    entries.some((each) => configuration.test(each)) || (!!manifestKey && manifestKey in manifestIn(folder))
  );
}

/** The part of the package's test script that starts the runner. */
function commandIn(name: string, folder: string): string | undefined {
  const starts = new RegExp(`(?:^|[\\s/])${name}(?:\\.[cm]?js)?(?:\\s|$)`);
  return String(manifestIn(folder).scripts?.["test"] ?? "")
    .split(/&&|\|\||;/)
    .find((command) => starts.test(command));
}

/** Nearest first, up to the root. */
function foldersAbove(path: string, root: string): string[] {
  const parent = dirname(path);
  return parent.length <= root.length ? [root] : [parent, ...foldersAbove(parent, root)];
}
