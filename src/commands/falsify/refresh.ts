// The user's job: mend the falsifiers that a refactoring has displaced, and leave the rest.
import { isDeepStrictEqual } from "node:util";
import type { Falsifier } from "../../model/mutation.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { refreshedEdits } from "../../mutation/falsifiers/history.js";
import { lineFinder } from "../../parser/regions.js";
import type { ProjectWriter } from "../../project/writing/lock.js";
import { changeProject } from "../../session/editing/change.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { contractNamed } from "./falsify.js";
import { rewritten, writtenEdits } from "./record.js";
import type { RefreshReport } from "./report.js";

/** Without `ids`, every contract's. It executes nothing. */
export async function refresh(session: Session, ids: string[] = []): Promise<RefreshReport> {
  const isWanted = (id: string): boolean => ids.length === 0 || ids.includes(id);
  const refreshed = await changeProject(session, (project, writer) => {
    for (const id of ids) contractNamed(id, project);
    return mend(project, isWanted, writer);
  });
  const left = (await session.project()).graph.gaps
    .filter(({ kind, id }) => kind.endsWith("-falsifier") && isWanted(id))
    .map(({ id, file, line, message }) => ({ id, file, line, message }));
  return { schemaVersion: 1, ok: left.length === 0, refreshed, left };
}

function mend(
  project: Project,
  isWanted: (id: string) => boolean,
  { save }: ProjectWriter,
): RefreshReport["refreshed"] {
  const editable = new EditableFiles(project);
  const refreshed: RefreshReport["refreshed"] = [];
  const stale = project.graph.gaps.filter(({ kind, id }) => kind === "stale-falsifier" && isWanted(id));
  const files = [...new Set(stale.map(({ id }) => id))].flatMap((id) => {
    const falsifiers = project.falsifiers.get(id)!;
    const mended = falsifiers.map((falsifier) =>
      writtenEdits(refreshedEdits(falsifier, editable) ?? falsifier.edits),
    );
    const changes = mended.flatMap((edits, at) =>
      edits.flatMap((edit, index) => {
        const old = falsifiers[at]!.edits[index]!;
        const keys = (["file", "find", "replace"] as const).filter((key) => edit[key] !== old[key]);
        const { text } = editable.read(edit.file) ?? { text: "" };
        const anchor = { file: edit.file, line: lineFinder(text)(text.indexOf(edit.find)) };
        if (keys.length > 0) refreshed.push({ id, file: falsifiers[at]!.file, line: old.line, anchor });
        return keys.map((key) => ({ path: [at, "edits", index, key], value: edit[key] }));
      }),
    );
    const isRight = (read: Falsifier[]): boolean =>
      isDeepStrictEqual(
        read.map(({ edits }) => writtenEdits(edits)),
        mended,
      );
    return changes.length > 0 ? rewritten(project.tree, falsifiers[0]!.file, changes, isRight).saved : [];
  });
  save(files);
  return refreshed;
}
