// Decides whether a command may put its output at a path.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isOwnOutput } from "../formats/recognize.js";
import { languageOf } from "../languages/index.js";
import { decode } from "../project/decode.js";
import { repositoryOf } from "../project/git/repository.js";

// === CONTRACTS ===
// id: output_spares_tracked_files
//   given: --out or --report names a tracked file that msdmd did not write
//   then: the command exits 2, and the file is as it was
//   class: safety
// === END CONTRACTS ===

/** Why this absolute path must be left alone, if it must. `format` is that of the report that would go there. */
export function refusalToReplace(path: string, format?: string): string | undefined {
  const target = withoutLinks(path);
  const exists = existsSync(target);
  if (exists && !statSync(target).isFile()) return undefined;
  const isOwn = (bytes: Buffer): boolean => wasWrittenByUs(decode(bytes).text, target, format);
  if (exists && isOwn(readFileSync(target))) return undefined;
  const repository = repositoryOf(dirname(target));
  if (!repository) return undefined;
  const file = relative(repository.top, target);
  let listed: string[];
  try {
    listed = repository.read(["ls-files", "-z", "--", file]).split("\0");
  } catch (error) {
    if (!exists) return undefined;
    return `msdmd did not write it, and cannot tell whether it is tracked (${(error as Error).message}); remove it, or name another file`;
  }
  if (!listed.includes(file)) return undefined;
  // A tracked file that was deleted is judged by what the index holds.
  if (!exists && isOwn(repository.spawn(["cat-file", "blob", `:0:${file}`]).stdout)) return undefined;
  return "git tracks it and msdmd did not write it; name another file, such as one under .msdmd/";
}

/** Two reports have too little in them to be known for sure, so they count only for their own format. */
function wasWrittenByUs(text: string, path: string, format: string | undefined): boolean {
  if (isOwnOutput(text)) return true;
  if (languageOf(path) || basename(path).startsWith(".")) return false;
  return (format === "github" && text === "") || (format === "text" && text.startsWith("msdmd: "));
}

/** The path need not exist yet. */
function withoutLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(withoutLinks(dirname(path)), basename(path));
  }
}
