// Asks git what a page is being made from.
import { basename, join, resolve } from "node:path";
import type { PageOrigin } from "../../formats/html/origin.js";
import { repositoryOf } from "../../project/git/repository.js";

/** `out` is the page's own file, which does not count as a change. */
export function originOf(root: string, out: string | undefined): PageOrigin {
  const origin: PageOrigin = { project: basename(root), madeAt: new Date().toISOString() };
  const repository = repositoryOf(root);
  if (!repository) return origin;
  try {
    origin.commit = repository.ask(["rev-parse", "--verify", "--quiet", "HEAD"]);
    // Without --no-optional-locks, status may hold the index's lock just as the user commits.
    const entries = repository.read([
      "--no-optional-locks",
      "status",
      "--porcelain",
      "-z",
      "--no-renames",
      "--untracked-files=all",
      "--",
      repository.prefix || ".",
    ]);
    const files = entries.split("\0").flatMap((entry) => (entry ? join(repository.top, entry.slice(3)) : []));
    origin.uncommitted = files.filter((file) => out === undefined || file !== resolve(out)).length;
  } catch {
    // The page then says that git could not tell.
  }
  return origin;
}
