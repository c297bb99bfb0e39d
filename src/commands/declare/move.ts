// Moves the CHECKS entry of a test that has gone to another file.
import { provenBy } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import { type ResolvedCheck, resolveWanted } from "../../session/editing/claims.js";
import { placeOfField } from "../../session/editing/fields.js";
import { editableText } from "../../session/editing/files.js";
import type { FileEdit } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";

/** The contract's check whose call names nothing in its own file, and names the wanted test in that test's file. */
export async function strandedCheck(project: Project, wanted: ResolvedCheck): Promise<Check | undefined> {
  const stranded = project.graph.checks.filter(
    (check) =>
      !check.target &&
      check.fields["call"] &&
      check.file !== wanted.file &&
      provenBy(check).includes(wanted.contract),
  );
  if (stranded.length === 0 || wanted.existing.length > 0) return undefined;
  const there = await resolveWanted(project, [
    wanted,
    ...stranded.map(({ fields }) => ({ ...wanted, call: fields["call"]! })),
  ]);
  const [test, ...tests] = there.map((each) => "test" in each && each.test);
  return stranded[tests.indexOf(test!)];
}

/** A block that has no other entry and no prose goes too. */
export function entryRemoval({ tree }: Project, check: Check): FileEdit {
  const source = editableText(tree, check.file);
  const lines = source.text.split("\n");
  const end = Math.max(...Object.keys(check.fields).map((name) => placeOfField(source, check, name).end));
  let [first, last] = [check.line - 1, source.positionAt(end).line];
  const isSpacer = (at: number): boolean => /^\s*(?:#|\/\/|--|\*)\s*$/.test(lines[at] ?? "");
  const isFence = (at: number, words: string): boolean =>
    new RegExp(`^\\s*(?:#|//|--) === ${words} ===\\s*$`).test(lines[at] ?? "");
  if (isSpacer(last + 1)) last++;
  else if (isSpacer(first - 1)) first--;
  if (isFence(first - 1, "CHECKS") && isFence(last + 1, "END CHECKS")) {
    [first, last] = [first - 1, last + 1];
    if (!lines[first - 1]?.trim()) while (last + 2 < lines.length && lines[last + 1]!.trim() === "") last++;
  }
  return { file: check.file, edits: [source.removeLines(first, last)] };
}
