// Finds which of vitest and jest runs a file, where it is installed, and the folder that it runs from.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";

export type RunnerName = "vitest" | "jest";

export interface Installation {
  name: RunnerName;
  version: string;
  folder: string;
  cwd: string;
  config: string | undefined;
  nodeFlags: string[];
}

interface Manifest {
  version?: string;
  scripts?: Record<string, unknown>;
  dependencies?: object;
  devDependencies?: object;
  jest?: unknown;
}

const NAMES: RunnerName[] = ["vitest", "jest"];
const OLDEST_MAJOR = { vitest: 3, jest: 29 };
const CONFIGURATION = { vitest: /^vitest\.(?:config|workspace|projects)\./, jest: /^jest\.config\./ };
const ES_MODULES = "--experimental-vm-modules";

/** The runner's installation, or why it cannot be used. `file` is absolute. */
export function installationFor(name: RunnerName, file: string, root: string): Installation | string {
  const folder = folderOf(name, file);
  if (!folder)
    return `this file is written for ${name}, which is not installed: install the project's packages`;
  const { version = "0" } = manifestIn(folder);
  if (parseInt(version) < OLDEST_MAJOR[name])
    return `msdmd drives ${name} ${OLDEST_MAJOR[name]} and later, and the project has ${version}: upgrade it`;
  const isHome = (each: string): boolean =>
    existsSync(join(each, "package.json")) && (isConfigured(name, each) || !!commandIn(name, each));
  const cwd = foldersAbove(file, root).find(isHome) ?? root;
  const command = commandIn(name, cwd) ?? "";
  const config = /\s(?:--config|-c)[ =]+(?:"([^"]+)"|'([^']+)'|(\S+))/.exec(command)?.slice(1).find(Boolean);
  const nodeFlags = command.includes(ES_MODULES) ? [ES_MODULES] : [];
  return { name, version, folder, cwd, config: config && resolve(cwd, config), nodeFlags };
}

/** The runners that could supply a file's global `test`: those that the nearest, strongest sign points to. */
export function runnersOfGlobals(file: string, root: string): RunnerName[] {
  for (const folder of foldersAbove(file, root)) {
    const { dependencies, devDependencies } = manifestIn(folder);
    const named = [
      NAMES.filter((name) => commandIn(name, folder)),
      NAMES.filter((name) => isConfigured(name, folder)),
      NAMES.filter((name) => name in { ...dependencies, ...devDependencies }),
    ].find((names) => names.length > 0);
    if (named) return named;
  }
  return NAMES.filter((name) => folderOf(name, file));
}

function folderOf(name: RunnerName, file: string): string | undefined {
  const candidates = (createRequire(file).resolve.paths(name) ?? []).map((each) => join(each, name));
  const found = candidates.find((each) => existsSync(join(each, "package.json")));
  return found && realpathSync(found);
}

function isConfigured(name: RunnerName, folder: string): boolean {
  const entries = existsSync(folder) ? readdirSync(folder) : [];
  return (
    entries.some((each) => CONFIGURATION[name].test(each)) || (name === "jest" && !!manifestIn(folder).jest)
  );
}

/** The part of the package's test script that starts the runner. */
function commandIn(name: RunnerName, folder: string): string | undefined {
  const starts = new RegExp(`(?:^|[\\s/])${name}(?:\\.[cm]?js)?(?:\\s|$)`);
  return String(manifestIn(folder).scripts?.["test"] ?? "")
    .split(/&&|\|\||;/)
    .find((command) => starts.test(command));
}

function manifestIn(folder: string): Manifest {
  try {
    return Object(JSON.parse(readFileSync(join(folder, "package.json"), "utf8").trim())) as Manifest;
  } catch {
    // The runner itself reports a manifest that is damaged.
    return {};
  }
}

/** Nearest first, up to the root. */
function foldersAbove(path: string, root: string): string[] {
  const parent = dirname(path);
  return parent.length <= root.length ? [root] : [parent, ...foldersAbove(parent, root)];
}
