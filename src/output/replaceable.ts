// Decides whether a command may put its output at a path.
import { readFileSync, statSync } from "node:fs";
import { isOwnOutput } from "../formats/recognize.js";
import { languageOf } from "../languages/index.js";
import { decode } from "../project/decode.js";

// === CONTRACTS ===
// id: output_spares_tracked_files
//   given: --out or --report names a tracked file that msdmd did not write
//   then: the command exits 2, and the file is as it was
//   class: safety
//
// id: output_spares_new_files
//   given: --out or --report names a file that git does not know, and that holds what msdmd did not write
//   then: the command exits 2, and the file is as it was
//   class: safety
// === END CONTRACTS ===

/** Why this absolute path must be left alone, if it must. `format` is that of the report that would go there. */
export function refusalToReplace(path: string, format?: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return undefined;
  const { text } = decode(readFileSync(path));
  // A text report of an error has too little in it to be known for sure, so it counts only for its own format.
  const isErrorReport = format === "text" && text.startsWith("msdmd: ") && !languageOf(path);
  if (isErrorReport || isOwnOutput(text)) return undefined;
  return "msdmd did not write it; remove it, or name another file, such as one under .msdmd/";
}
