// Gives the base's promises the ids that the change renamed them to, so that a rename is no removal.
import { checkSuccession } from "../../audit/against/succession.js";
import { liveById, wordingOf } from "../../audit/against/contracts.js";
import { idSlotsOf } from "../../audit/baseline/format.js";
import { type Declaration, listOf, provenBy } from "../../model/declaration.js";
import { type Base, withTexts } from "../against/base.js";
import type { Project } from "../reading/project.js";

/** A new id is a rename where it has a vanished promise's words and one of its checks, or its file if it had none. */
export function renamedPromises(before: Project, now: Project): Map<string, string> {
  const renames = new Map<string, string>();
  const [had, has] = [before, now].map(({ graph }) => new Set(graph.contracts.map(({ id }) => id)));
  const vanished = [...liveById(before.graph.contracts).values()].filter(({ id }) => !has!.has(id));
  if (vanished.length === 0) return renames;
  const added = new Set([...liveById(now.graph.contracts).values()].filter(({ id }) => !had!.has(id)));
  const { earlier, successors } = checkSuccession(withTexts(before), withTexts(now));
  for (const old of vanished) {
    const checks = earlier.filter((check) => provenBy(check).includes(old.id));
    const provenToday = checks.flatMap((check) => successors.get(check) ?? []).flatMap(provenBy);
    const heir = [...added].find(
      (contract) =>
        wordingOf(contract) === wordingOf(old) &&
        (checks.length > 0 ? provenToday.includes(contract.id) : contract.file === old.file),
    );
    if (heir && added.delete(heir)) renames.set(old.id, heir.id);
  }
  return renames;
}

export function withRenames(base: Base, renames: Map<string, string>): Base {
  if (renames.size === 0) return base;
  const { project, baseline } = base;
  const today = (id: string): string => renames.get(id) ?? id;
  const withList = <Entry extends Declaration>(entry: Entry, field: string): Entry =>
    field in entry.fields
      ? { ...entry, fields: { ...entry.fields, [field]: listOf(entry.fields[field]).map(today).join(", ") } }
      : entry;
  const contracts = (all: Declaration[]): Declaration[] =>
    all.map((contract) => withList({ ...contract, id: today(contract.id) }, "requires"));
  const checks = <Entry extends Declaration>(all: Entry[]): Entry[] =>
    all.map((check) => withList(check, "proves"));
  const falsifiers = [...project.falsifiers].map(
    ([id, own]) =>
      [today(id), own.map((each) => ({ ...each, contract: today(id), also: each.also.map(today) }))] as const,
  );
  const entries = baseline?.entries.map((entry) => ({
    ...entry,
    names: entry.names.map((name, at) =>
      idSlotsOf(entry.kind, "contract").includes(at) ? today(name) : name,
    ),
  }));
  return {
    ...base,
    baseline: baseline && { ...baseline, entries: entries! },
    project: {
      ...project,
      sources: project.sources.map((facts) => ({
        ...facts,
        contracts: contracts(facts.contracts),
        checks: checks(facts.checks),
      })),
      graph: {
        ...project.graph,
        contracts: contracts(project.graph.contracts),
        checks: checks(project.graph.checks),
      },
      falsifiers: new Map(falsifiers),
    },
  };
}
