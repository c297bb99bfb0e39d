// The configuration files and lockfiles that can change how a file loads or runs.
import { posix } from "node:path";
import { LANGUAGES } from "../../languages/index.js";
import { CONFIG_FILE, nearestHolding } from "../../project/root.js";
import { type Disk, isToolsPath } from "./disk.js";

const RULES = LANGUAGES.flatMap(({ inputs }) => inputs ?? []);

export function settingsIn(names: string[] = []): string[] {
  return names.filter(
    (name) => name === CONFIG_FILE || isLockfile(name) || RULES.some(({ settings }) => settings?.test(name)),
  );
}

/** A package of a workspace is installed from a lockfile above its root. */
export function lockfilesAbove(disk: Disk): string[] {
  const top = nearestHolding(".git", disk.root) ?? disk.root;
  const depth = posix.relative(top, disk.root).split("/").filter(Boolean).length;
  return Array.from({ length: depth }, (_, at) => "../".repeat(at + 1)).flatMap((folder) =>
    (disk.entriesOf(folder) ?? []).filter(isLockfile).map((name) => folder + name),
  );
}

/** The file, and those that it builds on. The lockfile stands for the ones that are installed. */
export function withExtended(root: string, file: string): string[] {
  const extended = RULES.flatMap((rules) => rules.extendedBy?.(posix.join(root, file)) ?? []);
  return [file, ...extended.map((path) => posix.relative(root, path)).filter((path) => !isToolsPath(path))];
}

export function isLockfile(name: string): boolean {
  return RULES.some(({ lockfiles }) => lockfiles?.test(name));
}
