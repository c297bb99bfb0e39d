// Takes a falsifier from the one mutant that a person has chosen.
import type { Declaration } from "../../model/declaration.js";
import { UsageError } from "../../model/usage-error.js";
import { spaced } from "../../mutation/search/mutable-file.js";
import { SourceReader } from "../../mutation/sources.js";
import type { Project } from "../../session/reading/project.js";
import type { WrittenEdit } from "./record.js";
import { uniqueEdits } from "../../mutation/falsifiers/widen.js";

export async function editsOfMutant(
  id: string,
  contract: Declaration,
  project: Project,
): Promise<{ edits: WrittenEdit[]; why: string }> {
  const sources = new SourceReader(project);
  // The declaring module nearly always has it, so the other files are parsed only if it does not.
  for (const files of [[contract.file], [...sources.products]]) {
    const modules = await Promise.all(files.map(sources.module));
    const found = modules
      .flatMap((each) => (typeof each === "string" ? [] : each.candidates))
      .find(({ mutant }) => mutant.id === id);
    if (!found) continue;
    const { file, text } = found.module;
    const why = `a ${found.operator} mutant in ${found.scope || file}`;
    return { edits: uniqueEdits(file, text, [spaced(found, text)]), why };
  }
  throw new UsageError(
    `no mutant of today's code has the id "${id}"; \`msdmd falsify ${contract.id} --suggest\` lists them`,
  );
}
