// The user's job: give a contract or a check another id, wherever the project names it.
import { type Declaration, listOf } from "../../model/declaration.js";
import type { EvidenceGraph } from "../../model/graph.js";
import { didYouMean } from "../../model/lists/nearest.js";
import { UsageError } from "../../model/usage-error.js";
import { decode } from "../../project/decode.js";
import { placeOfField, requireId } from "../../session/editing/fields.js";
import { changeProject } from "../../session/editing/change.js";
import { editableText, projectAfter, filesAfter } from "../../session/editing/files.js";
import { type FileEdit, mergedByFile } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { baselineRenames, falsifierRenames, type Renaming, waiverRenames } from "./own-files.js";

// === CONTRACTS ===
// id: rename_changes_only_the_id
//   given: an id that stands in blocks, the baseline, waivers and falsifiers, and also in prose and inside longer ids
//   then: rename changes every reference to it, and no other byte
//   class: safety
// === END CONTRACTS ===

export interface RenameReport extends Renaming {
  schemaVersion: 1;
  ok: true;
  files: { file: string; edits: number; movedTo?: string }[];
}

export interface RenamePlan extends Renaming {
  edits: FileEdit[];
}

export function rename(session: Session, from: string, to: string): Promise<RenameReport> {
  return changeProject(session, async (project, { save, finished }) => {
    const { contracts, checks } = project.graph;
    const [old, renamed] = [from, to].map((id) => [...contracts, ...checks].find((each) => each.id === id));
    // The interrupted change that was just finished is this very rename, so there is nothing left to do.
    if (!old && renamed && finished.includes(renamed.file)) {
      const kind = contracts.includes(renamed) ? "contract" : "check";
      return { schemaVersion: 1, ok: true, from, to, kind, files: [] };
    }
    const { edits, ...renaming } = await planRename(project, from, to);
    save(filesAfter(project.tree, edits));
    const files = edits.map(({ file, edits: own, movesTo }) => ({
      file,
      edits: own.length,
      ...(movesTo && { movedTo: movesTo }),
    }));
    return { schemaVersion: 1, ok: true, ...renaming, files };
  });
}

/** Writes nothing. Throws a UsageError where a reference could be missed, or the new id cannot be had. */
export async function planRename(project: Project, from: string, to: string): Promise<RenamePlan> {
  const renaming: Renaming = { from, to, kind: kindOf(project.graph, from, to) };
  refuseUnreadMentions(project, from);
  const edits = mergedByFile([
    ...referencesTo(project.graph, renaming).map(([entry, field]) => {
      const source = editableText(project.tree, entry.file);
      const places = placeOfField(source, entry, field).words.filter(({ word }) => word === from);
      return {
        file: entry.file,
        edits: places.map(({ start }) => source.replace(start, start + from.length, to)),
      };
    }),
    ...baselineRenames(project.tree, renaming),
    ...waiverRenames(project, renaming),
    ...(await falsifierRenames(project.tree, renaming)),
  ]);
  const after = (await projectAfter(project, edits)).graph;
  const [missed] = referencesTo(after, renaming);
  if (missed) {
    const [{ file, line }, field] = missed;
    throw new UsageError(
      `${file}:${line} has a "${field}" that cannot be edited safely; no file was changed`,
    );
  }
  return { ...renaming, edits };
}

function kindOf({ contracts, checks }: EvidenceGraph, from: string, to: string): Renaming["kind"] {
  const all = [...contracts, ...checks];
  const [own, twin] = all.filter(({ id }) => id === from);
  if (!own)
    throw new UsageError(
      `no contract or check has the id "${from}"${didYouMean(
        from,
        all.map(({ id }) => id),
      )}`,
    );
  if (twin) {
    throw new UsageError(
      `${from} is declared at ${own.file}:${own.line} and at ${twin.file}:${twin.line}, so its references cannot be told apart; edit one of them first`,
    );
  }
  requireId(to);
  const holder = all.find(({ id }) => id === to);
  if (holder) throw new UsageError(`${to} is already declared at ${holder.file}:${holder.line}`);
  return contracts.includes(own) ? "contract" : "check";
}

/** A check's `requires` names capabilities of the host, never an id. */
function referencesTo(
  { contracts, checks }: EvidenceGraph,
  { from, kind }: Renaming,
): [Declaration, string][] {
  const naming = (entries: Declaration[], field: string): [Declaration, string][] =>
    entries
      .filter(({ id, fields }) => (field === "id" ? id === from : listOf(fields[field]).includes(from)))
      .map((entry) => [entry, field]);
  const own = naming([...contracts, ...checks], "id");
  return kind === "check" ? own : [...own, ...naming(checks, "proves"), ...naming(contracts, "requires")];
}

function refuseUnreadMentions({ graph, tree }: Project, id: string): void {
  for (const { kind, file, line, message } of graph.gaps) {
    if (kind !== "malformed-block" && kind !== "unreadable-file") continue;
    const content = tree.read(file);
    if (content.type === "bytes" && decode(content.bytes).text.includes(id))
      throw new UsageError(
        `${message} (line ${line}), and holds "${id}"; mend that first, so that no reference is missed`,
      );
  }
}
