// The user's job: move each `call` that stands in a CONTRACTS entry to a CHECKS entry in the file that it names.
import { matchBaseline } from "../../audit/baseline/match.js";
import { type Declaration, listOf, type Span } from "../../model/declaration.js";
import { groupBy } from "../../model/group-by.js";
import { baselineEdit } from "../../session/editing/baseline.js";
import {
  claimEdits,
  type ResolvedCheck,
  resolveWanted,
  type WantedCheck,
} from "../../session/editing/claims.js";
import { placeOfField } from "../../session/editing/fields.js";
import { diffOf, editableText, projectAfter, saveEdits } from "../../session/editing/files.js";
import { type FileEdit, mergedByFile } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { readBaseline } from "../../session/stored-baseline.js";
import { UsageError } from "../../model/usage-error.js";
import { callLocator } from "./locate.js";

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

/** Its span is the contract's. */
export interface LeftCall extends Span {
  contract: string;
  call: string;
  reason: string;
  remedy: string;
}

export async function migrate(session: Session, write: boolean): Promise<MigrateReport> {
  const project = await session.project();
  const { edits, moved, left } = await planMigration(project);
  const files = edits.map((edit) => ({ file: edit.file, diff: diffOf(project.tree, edit) }));
  if (write) saveEdits(project.tree, edits);
  if (write) session.update(edits.map(({ file }) => ({ file })));
  return { schemaVersion: 1, ok: left.length === 0, written: write, moved, left, files };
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

/** A contract that lists several calls moves only where all of them resolve. */
async function resolveCalls(
  project: Project,
): Promise<{ resolved: Map<Declaration, ResolvedCheck[]>; left: LeftCall[] }> {
  const { graph, sources, config } = project;
  const locate = callLocator(
    sources.map(({ file }) => file),
    ["src", ...config.pythonPath],
  );
  const faults = groupBy(graph.gaps, ({ kind, id, file, detail }) => {
    if (kind === "malformed-block" || kind === "unreadable-file") return `file ${file}`;
    return kind === "duplicate-id" || (kind === "invalid-field" && detail === "id") ? `id ${id}` : undefined;
  });
  const left = new Map<Declaration, LeftCall>();
  const leave = (contract: Declaration, { reason, remedy }: { reason: string; remedy: string }): void => {
    const { id, file, line, fields } = contract;
    left.set(contract, { contract: id, file, line, call: fields["call"]!, reason, remedy });
  };
  const old = graph.contracts.filter(({ fields }) => "call" in fields);
  const wanted = old.flatMap((contract) => {
    const { id, file, fields } = contract;
    const calls = listOf(fields["call"]);
    const isList = calls.length > 1 && calls.every((each) => /^\S+[.#:]\S+$/.test(each));
    return (isList ? calls : [fields["call"]!]).flatMap((call): [Declaration, WantedCheck][] => {
      const found = locate(call, file);
      const subjects = [`id ${id}`, `file ${file}`, ...("file" in found ? [`file ${found.file}`] : [])];
      const [fault] = subjects.flatMap((subject) => faults.get(subject) ?? []);
      if (fault) leave(contract, { reason: fault.message, remedy: fault.remedy });
      else if ("reason" in found) leave(contract, found);
      else
        return [
          [
            contract,
            { contract: id, file: found.file, call: `self::${found.name}`, fields: checkFieldsIn(fields) },
          ],
        ];
      return [];
    });
  });
  const answers =
    wanted.length === 0
      ? []
      : await resolveWanted(
          project,
          wanted.map(([, each]) => each),
        );
  const resolved = new Map<Declaration, ResolvedCheck[]>();
  for (const [at, answer] of answers.entries()) {
    const [contract] = wanted[at]!;
    if ("reason" in answer) leave(contract, { ...answer, reason: `in ${answer.file}, ${answer.reason}` });
    else resolved.set(contract, [...(resolved.get(contract) ?? []), answer]);
  }
  for (const contract of left.keys()) resolved.delete(contract);
  return { resolved, left: old.flatMap((contract) => left.get(contract) ?? []) };
}

/** What a contract says of its test is copied to the check, where it is read. */
function checkFieldsIn(fields: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields).filter(
      ([name, value]) => value && ["mutates", "cleanup", "timeout"].includes(name),
    ),
  );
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
