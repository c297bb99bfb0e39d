// Finds the file that a path on the command line names, among those that the audit reads whole.
import { relative, resolve, sep } from "node:path";
import { languageOf } from "../../languages/index.js";
import { didYouMean } from "../../model/lists/nearest.js";
import { UsageError } from "../../model/usage-error.js";
import { realPathOf } from "../../project/real-path.js";
import type { Project } from "../../session/reading/project.js";

/** A path counts from the working directory, else from the root. */
export function auditedFile({ root, sources, tree }: Project, path: string): string {
  const names = [resolve(path), resolve(root, path)].map((each) =>
    relative(root, realPathOf(each)).replaceAll(sep, "/"),
  );
  const facts = names.flatMap(
    (name) => sources.find(({ file }) => file === name && languageOf(file)) ?? [],
  )[0];
  const problem = facts?.problems.find(({ kind }) => kind !== "ignored-line");
  if (problem) throw new UsageError(`${facts!.file}:${problem.line} ${problem.message}; mend that first`);
  if (facts) return facts.file;
  if (names.some((name) => tree.paths.includes(name)))
    throw new UsageError(
      `the audit does not read ${path}: it is in no language that msdmd knows, or "include" or "exclude" in msdmd.json leaves it out`,
    );
  throw new UsageError(
    `the project at ${root} has no file ${path}${didYouMean(
      path,
      sources.map(({ file }) => file),
    )}`,
  );
}
