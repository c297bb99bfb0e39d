// Finds, in git's history, which recorded tests were retitled or moved to become today's unrecorded ones.
import { earlierTests, type KnownTest, testsIn } from "../../audit/baseline/earlier-tests.js";
import { keyOf } from "../../audit/baseline/format.js";
import { matchBaseline } from "../../audit/baseline/match.js";
import { type Baseline, BASELINE_FILE } from "../../model/baseline.js";
import { UsageError } from "../../model/usage-error.js";
import { repositoryOf } from "../../project/git/repository.js";
import { commitTree, indexTree } from "../../project/git/trees.js";
import type { Tree } from "../../project/tree.js";
import { openFactsCache } from "../../session/reading/facts-cache.js";
import { type Project, readProject } from "../../session/reading/project.js";

/** From the key of a test's line today to the key of its stale line. */
export async function formerLines(project: Project, baseline: Baseline): Promise<Map<string, string>> {
  const { gaps, stale } = matchBaseline(project.graph.gaps, baseline);
  const sought = new Set(stale.filter(({ kind }) => kind === "undeclared-check").map(keyOf));
  const found = new Map<string, string>();
  if (sought.size === 0 || gaps.every(({ baselined }) => baselined)) return found;
  const today = testsIn(project.sources);
  for (const open of earlierTrees(project.root)) {
    for (const [test, earlier] of earlierTests(await testsOf(open), today)) {
      if (lineOf(test) !== lineOf(earlier) && sought.delete(lineOf(earlier)))
        found.set(lineOf(test), lineOf(earlier));
    }
    if (sought.size === 0) break;
  }
  return found;
}

/** The retitling may be staged or committed already. The commit that last wrote the baseline has the old title. */
function earlierTrees(root: string): (() => Tree)[] {
  const repository = repositoryOf(root);
  if (!repository) return [];
  const commits = [
    repository.ask(["rev-parse", "--quiet", "--verify", "HEAD"]),
    repository.ask(["rev-list", "--max-count=1", "HEAD", "--", repository.prefix + BASELINE_FILE]),
  ];
  return [
    ...[...new Set(commits)].flatMap((commit) => (commit ? () => commitTree(repository, root, commit) : [])),
    () => indexTree(repository, root),
  ];
}

/** A version that cannot be read, as in the middle of a merge, only means that no line is recognised from it. */
async function testsOf(open: () => Tree): Promise<KnownTest[]> {
  try {
    const tree = open();
    return testsIn((await readProject(tree, openFactsCache(tree.root, "commit"))).sources);
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}

function lineOf({ file, name }: KnownTest): string {
  return keyOf({ kind: "undeclared-check", names: [file, name] });
}
