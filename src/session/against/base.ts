// Opens the commit that a change is compared with.
import type { Baseline } from "../../model/baseline.js";
import { UsageError } from "../../model/usage-error.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { type ChangesSinceCommit, changedFiles } from "../../project/git/changed-files.js";
import { forkPoint } from "../../project/git/fork-point.js";
import { type Repository, requireRepository } from "../../project/git/repository.js";
import { requireWholeCheckout } from "../../project/git/sparse.js";
import { commitTree } from "../../project/git/trees.js";
import { openFactsCache } from "../reading/facts-cache.js";
import { type Project, readProject } from "../reading/project.js";
import { readBaseline } from "../stored-baseline.js";

export interface Base {
  repository: Repository;
  commit: string;
  project: Project;
  baseline: Baseline | undefined;
  changed: ChangesSinceCommit;
}

export async function openBase(ref: string, root: string, isStaged: boolean): Promise<Base> {
  const repository = requireRepository(root, "--against");
  if (!isStaged)
    requireWholeCheckout(repository, ", or compare the index with `msdmd audit --staged --against`");
  const commit = forkPoint(repository, ref);
  const changed = changedFiles(repository, commit, isStaged);
  try {
    const tree = commitTree(repository, root, commit);
    const project = await readProject(tree, openFactsCache(root, "commit"));
    return { repository, commit, project, baseline: readBaseline(tree, "merge"), changed };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`--against: at ${ref}, ${error.message}; compare with a commit that msdmd can read`);
  }
}

export type ProjectWithTexts = Project & {
  /** With \n line ends. Empty for a file that is absent. */
  textOf(file: string): string;
};

export function withTexts(project: Project): ProjectWithTexts {
  const files = new EditableFiles(project);
  return { ...project, textOf: (file) => files.read(file)?.text ?? "" };
}
