// The user's job: record today's gaps, or drop the lines of those that are fixed.
import { emptyBaseline, keyOf, printBaseline } from "../../audit/baseline/format.js";
import { reviseBaseline } from "../../audit/baseline/revise.js";
import { BASELINE_FILE, type BaselineReport } from "../../model/baseline.js";
import { UsageError } from "../../model/usage-error.js";
import { repositoryOf } from "../../project/git/repository.js";
import { requireWholeCheckout } from "../../project/git/sparse.js";
import type { ProjectWriter } from "../../project/writing/lock.js";
import { changeProject } from "../../session/editing/change.js";
import type { Project } from "../../session/reading/project.js";
import { readBaseline } from "../../session/stored-baseline.js";
import { formerLines } from "./former-lines.js";
import type { Session } from "../../session/session.js";

export interface BaselineOptions {
  prune: boolean;
  /** For the lines that this adds. */
  reason: string | undefined;
}

export async function baseline(
  session: Session,
  { prune, reason }: BaselineOptions,
): Promise<BaselineReport> {
  if (prune && reason !== undefined) throw new UsageError("--prune adds no line, so it takes no --reason");
  const repository = repositoryOf(session.root);
  if (repository) requireWholeCheckout(repository);
  return changeProject(session, (project, writer) => revise(project, { prune, reason }, writer));
}

async function revise(
  project: Project,
  { prune, reason }: BaselineOptions,
  { save }: ProjectWriter,
): Promise<BaselineReport> {
  const old = readBaseline(project.tree, "merge");
  if (prune && !old) {
    throw new UsageError(
      `there is no ${BASELINE_FILE} in ${project.root} to prune; \`msdmd baseline\` writes one`,
    );
  }
  const revision = reviseBaseline(
    project.graph.gaps,
    old ?? emptyBaseline(),
    prune
      ? { prune }
      : {
          prune,
          reason: (reason ?? "").replace(/[\s\p{Cc}]+/gu, " ").trim(),
          formerLines: old ? await formerLines(project, old) : new Map(),
        },
  );
  save([{ path: `${project.root}/${BASELINE_FILE}`, content: printBaseline(revision.baseline) }]);
  return {
    schemaVersion: 1,
    ok: revision.unrecorded.length === 0,
    file: BASELINE_FILE,
    added: revision.added.map(keyOf).sort(),
    removed: revision.removed.map(keyOf).sort(),
    carried: [...revision.carried].map(([to, from]) => ({ from: keyOf(from), to: keyOf(to) })),
    recorded: revision.baseline.entries.length,
    unrecorded: revision.unrecorded,
  };
}
