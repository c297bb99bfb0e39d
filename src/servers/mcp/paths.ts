// Keeps the paths that an agent names inside the project.
import { existsSync, lstatSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { isUnder } from "../../model/paths/folders.js";
import { BASELINE_FILE } from "../../model/baseline.js";
import { UsageError } from "../../model/usage-error.js";
import { FALSIFIERS_FOLDER } from "../../mutation/falsifiers/names.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { Project } from "../../session/reading/project.js";
import { realPathOf } from "../../project/real-path.js";

// === CONTRACTS ===
// id: agent_paths_stay_in_the_root
//   given: an MCP call with a path that leads out of the root, by "..", from "/" or through a link
//   then: the call is refused
//   class: safety
// === END CONTRACTS ===

/** From the root, with its links followed. The root itself is the empty path. */
export function pathInRoot(root: string, path: string): string {
  const real = realPathOf(resolve(root, path.replaceAll("\\", "/")));
  const file = relative(root, real).replaceAll(sep, "/");
  if (file.split("/")[0] === ".." || isBrokenLink(real))
    throw new UsageError(
      `${JSON.stringify(path)} is outside the project's root, or leads there through a link`,
    );
  return file;
}

/** Ids stay as they are, and everything else is taken for a path. */
export function selectorsInRoot({ root, graph }: Project, selectors: string[] = []): string[] {
  const ids = new Set([...graph.contracts, ...graph.checks].map(({ id }) => id));
  return selectors.map((each) => (ids.has(each) ? each : pathInRoot(root, each) || "."));
}

/** Those under which the audit reads no file. They would look like paths with no gap, so having only such is refused. */
export function unreadPaths({ root, tree, sources }: Project, paths: string[]): string[] {
  const missing = paths.find((path) => !existsSync(resolve(root, path)));
  if (missing !== undefined)
    throw new UsageError(`the project has no file or folder ${JSON.stringify(missing)}`);
  const isOwnFile = (file: string): boolean =>
    file === CONFIG_FILE || file === BASELINE_FILE || isUnder(file, FALSIFIERS_FOLDER);
  const read = [...sources.map(({ file }) => file), ...tree.paths.filter(isOwnFile)];
  const unread = paths.filter((path) => !read.some((file) => isUnder(file, path)));
  if (unread.length === 0 || unread.length < paths.length) return unread;
  throw new UsageError(
    `msdmd read nothing at ${JSON.stringify(unread[0] || ".")}: it is ignored, excluded, no source file, or part of another checkout; ` +
      "for a worktree or a nested project, start a server there with --root",
  );
}

/** Writing to one would create its target, wherever that is. */
function isBrokenLink(real: string): boolean {
  try {
    return lstatSync(real).isSymbolicLink();
  } catch {
    return false;
  }
}
