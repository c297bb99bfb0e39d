// Finds the packages that a file could import, and reads manifests.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";

export interface PackageManifest {
  type?: unknown;
  bin?: string | Record<string, string>;
  scripts?: Record<string, unknown>;
  [key: string]: unknown;
}

export function hasNodePackage(name: string, from: string): boolean {
  return (name.startsWith("node:") && isBuiltin(name)) || packageFolder(name, from) !== undefined;
}

/** Its real path. */
export function packageFolder(name: string, from: string): string | undefined {
  const folders = (createRequire(from).resolve.paths("package") ?? []).map((each) => join(each, name));
  const found = folders.find((folder) => existsSync(join(folder, "package.json")));
  return found && realpathSync(found);
}

/** The folders above the path that hold a package.json, nearest first. */
export function packagesAbove(path: string): string[] {
  const folder = dirname(path);
  if (folder === path) return [];
  return [...(existsSync(join(folder, "package.json")) ? [folder] : []), ...packagesAbove(folder)];
}

export function manifestIn(folder: string): PackageManifest {
  try {
    return Object(JSON.parse(readFileSync(join(folder, "package.json"), "utf8").trim())) as PackageManifest;
  } catch {
    // Node reports a damaged manifest itself, when it loads a file of that package.
    return {};
  }
}
