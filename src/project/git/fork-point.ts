// Finds the commit that a change should be compared with.
import { UsageError } from "../../model/usage-error.js";
import type { Repository } from "./repository.js";

const DEEPEN =
  "this clone is shallow: run `git fetch --unshallow`, or check out with fetch-depth 0 (GitHub) or GIT_DEPTH 0 (GitLab)";

/**
 * Where this history left `ref`'s, so that what `ref` gained since is not taken for something lost here.
 * Where the two histories have nothing in common, it is `ref` itself.
 */
export function forkPoint({ ask, read }: Repository, ref: string): string {
  const resolve = (name: string): string | undefined =>
    name.startsWith("-") ? undefined : ask(["rev-parse", "--verify", "--quiet", `${name}^{commit}`]);
  const isShallow = (): boolean => read(["rev-parse", "--is-shallow-repository"]).trim() === "true";
  const commit = resolve(ref);
  if (commit === undefined || !/^[\da-f]+$/.test(commit)) {
    const remedy = isShallow()
      ? DEEPEN
      : "name one branch, tag or commit, and fetch it first if it is a remote's";
    throw new UsageError(`--against: git knows no commit ${JSON.stringify(ref)}; ${remedy}`);
  }
  const tips = ["HEAD", ...(resolve("MERGE_HEAD") ? ["MERGE_HEAD"] : [])];
  const base = ask(["merge-base", commit, ...tips]);
  if (base === commit || !isShallow()) return base ?? commit;
  // Git hides the parents of a commit at the edge of a shallow clone, but the commit itself still names them.
  const header = read(["cat-file", "commit", "HEAD"]).split("\n\n")[0]!;
  if (header.split("\n").includes(`parent ${commit}`)) return commit;
  // A later common commit may lie behind any edge that comes before the one which git found.
  if (base && read(["rev-list", "--max-parents=0", commit, ...tips, `^${base}`, "--"]) === "") return base;
  throw new UsageError(`--against: the commit where this history left ${ref} is missing; ${DEEPEN}`);
}
