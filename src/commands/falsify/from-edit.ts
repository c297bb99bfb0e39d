// The user's job: start from a breaking edit, learn which tests catch it, and make a verified promise of it.
import { UsageError } from "../../model/usage-error.js";
import { falsifierFileOf } from "../../mutation/falsifiers/names.js";
import { requireId } from "../../session/editing/fields.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { tryEdit } from "../../session/undoing/try-edit.js";
import { writeDrafts } from "../harvest/write.js";
import { type FalsifyOptions, type FalsifyRequest, tryRecorded } from "./falsify.js";
import { type GivenEdit, openEdit, refuseFaults } from "./given-edit.js";
import type { EditReport, FalsifyReport } from "./report.js";

// === CONTRACTS ===
// id: uncaught_edit_declares_nothing
//   given: falsify with a new id, and an edit that no test catches
//   then: it exits 1, and no file has changed
//   class: evidence
// === END CONTRACTS ===

export type NewPromise = Pick<FalsifyRequest, "id" | "why" | "also" | "raises"> &
  GivenEdit & { given: string; then: string; mayGrowBaseline: boolean };

/** It records nothing. */
export async function tryOnSuite(
  session: Session,
  given: GivenEdit & Pick<FalsifyRequest, "also">,
  options: FalsifyOptions = {},
): Promise<EditReport> {
  const { diff, cleanProject, edits } = await openEdit(session, given);
  const project = await cleanProject();
  refuseFaults({ also: given.also ?? [], edits }, project);
  const { notes, ...tried } = await tryEdit(project, edits, { ...options, overlay: diff?.overlay });
  const ok = tried.verdict.status === "caught";
  return { schemaVersion: 1, ok, ...tried, notes: [...(diff?.notes ?? []), ...notes] };
}

/** The contract goes in the first file that is edited. If no test catches the edit, nothing is written. */
export async function promiseFromEdit(
  session: Session,
  request: NewPromise,
  options: FalsifyOptions = {},
): Promise<FalsifyReport | EditReport> {
  const { id, given, then, also = [] } = request;
  if ("fromDiff" in request)
    throw new UsageError(
      "a new contract is written to the edited file, so that must be clean; give the edit as text to find and replace",
    );
  requireNew(id, await session.project());
  const tried = await tryOnSuite(session, request, options);
  const [catcher] = tried.catchers;
  if (!catcher?.call) {
    const remedy = catcher
      ? "no call can name the test that catches it; put that in a suite with a literal title"
      : `add a test that fails with this edit. It must notice that, given ${given}, ${then}`;
    return { ...tried, ok: false, notes: [...tried.notes, `nothing was written: ${remedy}`] };
  }

  const edit = await openEdit(session, request);
  const [{ file }, why, raises] = [
    edit.edits[0]!,
    request.why?.trim(),
    request.raises?.trim() ?? catcher.raises,
  ];
  const falsifier = {
    why: why || `an edit to ${file}`,
    edits: edit.edits,
    ...(also.length > 0 && { also }),
    ...(raises && { raises }),
  };
  const draft = { id, file, given, then, test: { ...catcher, call: catcher.call }, falsifier };
  const { written, notes } = await writeDrafts(session, [draft], request);
  if (written.length === 0) throw new UsageError(notes[0]);
  const recorded = { file: falsifierFileOf(id), line: 1 };
  const report = await tryRecorded(session, { id, recorded, isWorded: !!why }, edit, options);
  const declared = `declared ${id} in ${file}, and its check in ${catcher.file}`;
  return { ...report, notes: [declared, ...notes, ...report.notes] };
}

function requireNew(id: string, { graph }: Project): void {
  requireId(id);
  const holder = [...graph.contracts, ...graph.checks].find((each) => each.id === id);
  if (holder)
    throw new UsageError(
      `${id} is already declared at ${holder.file}:${holder.line}; leave out --given and --then, or choose another id`,
    );
}
