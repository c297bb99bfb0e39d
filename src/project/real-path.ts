// Follows the links in an absolute path, as far as the path exists.
import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path === dirname(path) ? path : join(realPathOf(dirname(path)), basename(path));
  }
}
