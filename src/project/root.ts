// Finds the folder that a command works on.
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../model/usage-error.js";

export const CONFIG_FILE = "msdmd.json";

export function findRoot(requested: string | undefined): string {
  if (requested === undefined) {
    const here = process.cwd();
    return nearestHolding(CONFIG_FILE, here) ?? nearestHolding(".git", here) ?? here;
  }
  if (!existsSync(requested) || !statSync(requested).isDirectory()) {
    throw new UsageError(`the root ${requested} is not a folder`);
  }
  return realpathSync(requested);
}

export function nearestHolding(name: string, start: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, name))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}
