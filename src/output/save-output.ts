// Saves what a command made to the file that `--out` names.
import { existsSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { saveFiles } from "../project/save-files.js";

export function saveOutput(out: string, content: string): void {
  // A pipe or a device must be written to, and not replaced.
  if (existsSync(out) && !statSync(out).isFile()) writeFileSync(out, content);
  else saveFiles([{ path: resolve(out), content }]);
}
