// Finds the commit that a change should be compared with.
import { UsageError } from "../../model/usage-error.js";
import type { Repository } from "./repository.js";

/**
 * Where this history left `ref`'s, so that what `ref` gained since is not taken for something lost here.
 * With no common commit in sight, as in a shallow clone, it is `ref` itself.
 */
export function forkPoint({ ask, read }: Repository, ref: string): string {
  const resolve = (name: string): string | undefined =>
    name.startsWith("-") ? undefined : ask(["rev-parse", "--verify", "--quiet", `${name}^{commit}`]);
  const commit = resolve(ref);
  if (commit === undefined || !/^[\da-f]+$/.test(commit)) {
    const isShallow = read(["rev-parse", "--is-shallow-repository"]).trim() === "true";
    const remedy = isShallow
      ? "this clone is shallow: run `git fetch --unshallow`, or check out with fetch-depth 0 (GitHub) or GIT_DEPTH 0 (GitLab)"
      : "name one branch, tag or commit, and fetch it first if it is a remote's";
    throw new UsageError(`--against: git knows no commit ${JSON.stringify(ref)}; ${remedy}`);
  }
  const merging = resolve("MERGE_HEAD");
  return ask(["merge-base", commit, "HEAD", ...(merging ? [merging] : [])]) ?? commit;
}
