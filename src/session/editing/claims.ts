// Edits that make tests prove contracts: a new CHECKS entry, or one more id in the entry that a test has.
import { placeEntries } from "../../audit/scaffold/placement.js";
import { type BlockName, type Declaration, isUnknown, provenBy, UNKNOWN } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Project } from "../reading/project.js";
import { placeOfField } from "./fields.js";
import { editableText, projectAfter } from "./files.js";
import type { FileEdit } from "./text-edit.js";

export interface WantedCheck {
  contract: string;
  file: string;
  /** With its `self::`. */
  call: string;
  /** More fields for a new entry, such as `mutates`. */
  fields: Record<string, string>;
  /** The line of the top-level statement above which a new entry goes. */
  above?: number | undefined;
}

export type ResolvedCheck = WantedCheck & { test: string; existing: Check[] };
export type UnresolvedCheck = WantedCheck & { reason: string; remedy: string };

/** Asks the audit itself, by reading the project with a trial entry for each. The order is kept. */
export async function resolveWanted(
  project: Project,
  wanted: WantedCheck[],
): Promise<(ResolvedCheck | UnresolvedCheck)[]> {
  const trials = wanted.map((each, at) => ({
    ...each,
    id: `msdmd_trial_${at}`,
    fields: { call: each.call },
  }));
  const edits = [...groupBy(trials, ({ file }) => file)].map(([file, own]) =>
    entriesEdit(project, file, "CHECKS", own),
  );
  const { graph } = await projectAfter(project, edits);
  const tests = new Map(graph.checks.map((check) => [check.id, testOf(check)]));
  const declared = groupBy(project.graph.checks, ({ id }) => tests.get(id));
  return wanted.map((each, at) => {
    const { id } = trials[at]!;
    const test = tests.get(id);
    if (test !== undefined) return { ...each, test, existing: declared.get(test) ?? [] };
    const gap = graph.gaps.find((found) => found.kind === "unresolved-call" && found.id === id);
    return {
      ...each,
      reason:
        gap?.message.replace(`${id} call does not resolve: `, "") ??
        `an entry added to ${each.file} would not be read back`,
      remedy:
        gap?.remedy ?? "mend what `msdmd audit` reports there, or start a CHECKS block in line comments",
    };
  });
}

/** Contracts that name one test share its entry. `checkOf` gives each contract's check by the wanted one. */
export function claimEdits(
  project: Project,
  resolved: ResolvedCheck[],
): { edits: FileEdit[]; checkOf: Map<ResolvedCheck, string> } {
  const taken = new Set([...project.graph.contracts, ...project.graph.checks].map(({ id }) => id));
  for (const { contract } of resolved) taken.add(contract);
  const checkOf = new Map<ResolvedCheck, string>();
  const edits: FileEdit[] = [];
  const entries: (Omit<Declaration, "line"> & Pick<WantedCheck, "above">)[] = [];
  for (const sharing of groupBy(resolved, ({ test }) => test).values()) {
    const { file, call, contract, existing, fields, above } = sharing[0]!;
    const contracts = [...new Set(sharing.map((each) => each.contract))];
    const usable = existing.filter((check) => provenBy(check).length > 0);
    const check = usable.find((each) => provenBy(each).includes(contract)) ?? usable[0];
    const id = check?.id ?? unusedId(`check_${contract}`, taken);
    for (const each of sharing) checkOf.set(each, id);
    if (check) edits.push(provesEdit(project, check, contracts, fields));
    // Nothing here knows what a test touches, so the entry claims nothing unless it is told.
    else
      entries.push({
        id,
        file,
        above,
        fields: { proves: contracts.join(", "), call, mutates: UNKNOWN, cleanup: UNKNOWN, ...fields },
      });
  }
  for (const [file, own] of groupBy(entries, (entry) => entry.file))
    edits.push(entriesEdit(project, file, "CHECKS", own, own[0]!.above));
  return { edits, checkOf };
}

export function entriesEdit(
  { tree, sources }: Project,
  file: string,
  block: BlockName,
  entries: Pick<Declaration, "id" | "fields">[],
  above?: number,
): FileEdit {
  const source = editableText(tree, file);
  const facts = sources.find((each) => each.file === file)!;
  const { after, lines } = placeEntries(source.text, facts, block, entries, above);
  return { file, edits: [source.insertLines(after, lines)] };
}

/** What `scaffold` left as hmmm is filled in. Any other value stays. */
function provesEdit(
  { tree }: Project,
  check: Check,
  contracts: string[],
  fields: Record<string, string>,
): FileEdit {
  const source = editableText(tree, check.file);
  const added = contracts.filter((id) => !provenBy(check).includes(id)).join(", ");
  const edits = Object.entries({ ...fields, proves: added }).flatMap(([name, value]) => {
    const isOpen = isUnknown(check.fields[name]);
    if (value === "" || (!isOpen && name !== "proves")) return [];
    const { words, end } = placeOfField(source, check, name);
    return isOpen ? source.replace(words[0]!.start, end, value) : source.replace(end, end, `, ${value}`);
  });
  return { file: check.file, edits };
}

/** The same for two spellings of one call. */
function testOf({ file, target }: Check): string | undefined {
  if (!target) return undefined;
  return JSON.stringify([file, target.type === "function" ? target.binding : { ...target, name: "" }]);
}

function unusedId(stem: string, taken: Set<string>): string {
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}_${number}`;
  taken.add(id);
  return id;
}
