// The configuration files and lockfiles that can change how a file loads or runs.
import { posix } from "node:path";
import { nearestHolding } from "../../project/root.js";
import type { Disk } from "./disk.js";
import { childOf, parentOf } from "./paths.js";

const LOCKFILE =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|(?:yarn|poetry|uv|pdm|pixi|Pipfile)\.lock|pylock(?:\..+)?\.toml|conda-lock\.yml|(?:.*[-_])?(?:requirements|constraints).*\.txt)$/;
const CONFIGURATION =
  /^(?:(?:msdmd|package|[jt]sconfig(?:\..+)?)\.json|(?:vite|vitest|jest|babel)\.(?:config|workspace)\.\w+|\.babelrc(?:\.\w+)?|\.(?:taprc|swcrc|nvmrc|node-version|python-version)|pyproject\.toml|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|(?:conftest|sitecustomize)\.py)$/;

export function settingsIn(names: string[] = []): string[] {
  return names.filter((name) => LOCKFILE.test(name) || CONFIGURATION.test(name));
}

/** A package of a workspace is installed from a lockfile above its root. */
export function lockfilesAbove(disk: Disk): string[] {
  const top = nearestHolding(".git", disk.root) ?? disk.root;
  const depth = posix.relative(top, disk.root).split("/").filter(Boolean).length;
  return Array.from({ length: depth }, (_, at) => "../".repeat(at + 1)).flatMap((folder) =>
    (disk.entriesOf(folder) ?? []).filter((name) => LOCKFILE.test(name)).map((name) => folder + name),
  );
}

/** The file, and for a tsconfig.json those that it extends by a relative path, however far. */
export function withExtended(file: string, textOf: (path: string) => string): string[] {
  const files = new Set([file]);
  if (!/(?:^|\/)[jt]sconfig[^/]*$/.test(file)) return [file];
  for (const each of files) {
    const value = /"extends"\s*:\s*(\[[^\]]*\]|"[^"]*")/.exec(textOf(each))?.[1] ?? "";
    for (const [, path] of value.matchAll(/"(\.[^"]*?)(?:\.json)?"/g))
      files.add(posix.normalize(childOf(parentOf(each), `${path}.json`)));
  }
  return [...files];
}
