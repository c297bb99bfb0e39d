// Writes drafts: each one's contract, check and falsifier, all in one change.
import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { BASELINE_FILE } from "../../model/baseline.js";
import type { Falsifier } from "../../model/mutation.js";
import type { PromiseDraft } from "../../model/reports/harvest.js";
import { UsageError } from "../../model/usage-error.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { followEdits } from "../../mutation/falsifiers/follow.js";
import { falsifierFileOf } from "../../mutation/falsifiers/names.js";
import { changeProject } from "../../session/editing/change.js";
import { filesAfter, projectAfter } from "../../session/editing/files.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { planDeclare } from "../declare/plan.js";
import { rewritten, writtenEdits } from "../falsify/record.js";

export type DraftToWrite = Pick<PromiseDraft, "id" | "file" | "given" | "then" | "test" | "falsifier">;

export interface Written {
  /** The ids. */
  written: string[];
  notes: string[];
}

/** A draft that cannot be declared is left out, with a note. */
export async function writeDrafts(
  session: Session,
  drafts: DraftToWrite[],
  { mayGrowBaseline }: { mayGrowBaseline: boolean },
): Promise<Written> {
  if (drafts.length === 0) return { written: [], notes: [] };
  return changeProject(session, async (original, { save }) => {
    const { root, tree } = original;
    const contents = new Map<string, Buffer>();
    const [declared, notes]: [DraftToWrite[], string[]] = [[], []];
    let [project, newGaps] = [original, 0];
    for (const draft of drafts) {
      const { id, file, given, then, test } = draft;
      const promise = { in: join(root, file), given, then };
      try {
        const request = { id, promise, test: `${join(root, test.file)}::${test.call}`, mayGrowBaseline };
        const { edits, unrecorded } = await planDeclare(project, request);
        for (const { path, content } of filesAfter(project.tree, edits))
          contents.set(relative(root, path), content as Buffer);
        project = await projectAfter(project, edits);
        newGaps += unrecorded.length;
        declared.push(draft);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        notes.push(`${id} was not written: ${error.message}`);
      }
    }
    const isUnadopted =
      !project.tree.paths.includes(BASELINE_FILE) &&
      project.graph.gaps.some(({ kind }) => kind === "undeclared-check");
    if (declared.length > 0 && (newGaps > 0 || isUnadopted))
      notes.push(
        'the audit fails on tests that are not declared; `msdmd init` records them, or set "undeclared": "none" in msdmd.json',
      );
    const falsifiers = declared.map((draft) => {
      const [file, value] = [falsifierFileOf(draft.id), anchored(draft, original, project)];
      if (tree.paths.includes(file))
        throw new UsageError(`nothing was written: ${file} exists, but no contract has that id`);
      const isRight = ([read]: Falsifier[]): boolean =>
        isDeepStrictEqual(writtenEdits(read?.edits ?? []), value.edits);
      return rewritten(tree, file, [{ path: [0], value }], isRight).saved;
    });
    save([...[...contents].map(([file, content]) => ({ path: join(root, file), content })), ...falsifiers]);
    return { written: declared.map(({ id }) => id), notes };
  });
}

/** A new CONTRACTS block may split the text that an edit finds, or repeat it. */
function anchored(
  { id, falsifier }: DraftToWrite,
  before: Project,
  after: Project,
): PromiseDraft["falsifier"] {
  const earlier = new EditableFiles(before);
  const edits = followEdits(falsifier.edits, (file) => earlier.read(file)?.text, new EditableFiles(after));
  if (edits) return { ...falsifier, edits };
  throw new UsageError(`nothing was written: the code that ${id} is about has changed meanwhile; try again`);
}
