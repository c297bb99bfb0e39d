// Resolves each call that stands in a contract to a test, or says why it cannot.
import { type Declaration, listOf, type Span } from "../../model/declaration.js";
import { groupBy } from "../../model/lists/group-by.js";
import { type ResolvedCheck, resolveWanted, type WantedCheck } from "../../session/editing/claims.js";
import type { Project } from "../../session/reading/project.js";
import { callLocator } from "./locate.js";

/** Its span is the contract's. */
export interface LeftCall extends Span {
  contract: string;
  call: string;
  reason: string;
  remedy: string;
}

/** A contract that lists several calls moves only where all of them resolve. */
export async function resolveCalls(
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
