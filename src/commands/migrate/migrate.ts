// The user's job: move each `call` that stands in a CONTRACTS entry to a CHECKS entry in the file that it names.
import { matchBaseline } from "../../audit/baseline/match.js";
import type { Declaration } from "../../model/declaration.js";
import { UsageError } from "../../model/usage-error.js";
import type { ProjectWriter } from "../../project/writing/lock.js";
import { baselineEdit } from "../../session/editing/baseline.js";
import { claimEdits } from "../../session/editing/claims.js";
import { placeOfField } from "../../session/editing/fields.js";
import { changeProject } from "../../session/editing/change.js";
import { diffOf, editableText, projectAfter, filesAfter } from "../../session/editing/files.js";
import { type FileEdit, mergedByFile } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { readBaseline } from "../../session/stored-baseline.js";
import { type LeftCall, resolveCalls } from "./resolve.js";

// === CONTRACTS ===
// id: migrate_moves_only_what_resolves
//   given: contracts with calls in the older form, some of which name no test
//   then: each call that resolves becomes a check of that contract, and every other call stays where it is and is listed
//   class: safety
// === END CONTRACTS ===

export interface MigrateReport {
  schemaVersion: 1;
  /** No call is left in a contract, once the files are written. */
  ok: boolean;
  written: boolean;
  moved: MovedCall[];
  left: LeftCall[];
  files: { file: string; diff: string }[];
}

export interface MovedCall {
  contract: string;
  check: string;
  /** The file that gains the check, and the call as the check spells it. */
  file: string;
  call: string;
}

export async function migrate(session: Session, write: boolean): Promise<MigrateReport> {
  const work = async (project: Project, writer?: ProjectWriter): Promise<MigrateReport> => {
    const { edits, moved, left } = await planMigration(project);
    const files = edits.map((edit) => ({ file: edit.file, diff: diffOf(project.tree, edit) }));
    writer?.save(filesAfter(project.tree, edits));
    return { schemaVersion: 1, ok: left.length === 0, written: write, moved, left, files };
  };
  return write ? changeProject(session, work) : work(await session.project());
}

export async function planMigration(
  project: Project,
): Promise<{ edits: FileEdit[]; moved: MovedCall[]; left: LeftCall[] }> {
  const { resolved, left } = await resolveCalls(project);
  if (resolved.size === 0) return { edits: [], moved: [], left };
  const claims = [...resolved.values()].flat();
  const { edits: additions, checkOf } = claimEdits(project, claims);
  const edits = mergedByFile([
    ...additions,
    ...[...resolved.keys()].map((each) => callRemoval(project, each)),
  ]);
  const after = await projectAfter(project, edits);
  requireSamePromises(project, after, new Set(resolved.keys()));
  const baseline = readBaseline(project.tree, "refuse");
  const wasStale = new Set(baseline && matchBaseline(project.graph.gaps, baseline).stale);
  const fixed = baseline
    ? matchBaseline(after.graph.gaps, baseline).stale.filter((each) => !wasStale.has(each))
    : [];
  return {
    edits: mergedByFile([...edits, baselineEdit(project.tree, fixed, [])]),
    moved: claims.map((each) => ({
      contract: each.contract,
      check: checkOf.get(each)!,
      file: each.file,
      call: each.call,
    })),
    left,
  };
}

function callRemoval({ tree }: Project, contract: Declaration): FileEdit {
  const source = editableText(tree, contract.file);
  const { start, end } = placeOfField(source, contract, "call");
  return {
    file: contract.file,
    edits: [source.removeLines(source.positionAt(start).line, source.positionAt(end).line)],
  };
}

/** Taking a line out of an entry could make the line below it part of the field above. */
function requireSamePromises(before: Project, after: Project, moved: Set<Declaration>): void {
  const changed = before.graph.contracts.find((contract, at) => {
    const { call: _call, ...others } = contract.fields;
    return (
      JSON.stringify(moved.has(contract) ? others : contract.fields) !==
      JSON.stringify(after.graph.contracts[at]?.fields)
    );
  });
  if (changed)
    throw new UsageError(
      `${changed.file}:${changed.line} would read differently without its call; indent its fields alike. No file was changed`,
    );
}
