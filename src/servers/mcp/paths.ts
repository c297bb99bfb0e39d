// Keeps the paths that an agent names inside the project.
import { lstatSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { UsageError } from "../../model/usage-error.js";
import type { Project } from "../../session/reading/project.js";
import { realPathOf } from "../real-path.js";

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

export function isUnder(file: string, path: string): boolean {
  return path === "" || file === path || file.startsWith(`${path}/`);
}

/** Writing to one would create its target, wherever that is. */
function isBrokenLink(real: string): boolean {
  try {
    return lstatSync(real).isSymbolicLink();
  } catch {
    return false;
  }
}
