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

/** Each runner asks for each test file, and a manifest with many exports is slow to parse. */
const manifests = new Map<string, { bytes: Buffer; manifest: PackageManifest }>();

export function manifestIn(folder: string): PackageManifest {
  const file = join(folder, "package.json");
  if (!existsSync(file)) return {};
  try {
    const bytes = readFileSync(file);
    if (!manifests.get(file)?.bytes.equals(bytes))
      manifests.set(file, { bytes, manifest: Object(JSON.parse(String(bytes).trim())) as PackageManifest });
    return manifests.get(file)!.manifest;
  } catch {
    // Node reports a damaged manifest itself, when it loads a file of that package.
    return {};
  }
}
