// Where a project lies in its repository, for reports whose readers count paths from the repository's top.
import { relative, sep } from "node:path";
import { findRoot, nearestHolding } from "../root.js";

/** Empty, or ends in a slash. */
export function repositoryPrefix(requestedRoot: string | undefined): string {
  const root = findRoot(requestedRoot);
  // Where the runner has no git, actions/checkout unpacks an archive.
  const top = nearestHolding(".git", root) ?? (process.env["GITHUB_WORKSPACE"] || root);
  const folders = relative(top, root).split(sep).filter(Boolean);
  return folders.includes("..") ? "" : folders.map((folder) => `${folder}/`).join("");
}
