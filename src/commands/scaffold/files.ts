// Finds the test files that an argument of scaffold names.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { languageOf } from "../../languages/index.js";
import type { SourceFacts, SourceProblem } from "../../model/source.js";
import { UsageError } from "../../model/usage-error.js";
import type { Project } from "../../session/reading/project.js";

/** For each file, the calls that were asked for, where undefined stands for all of its tests. */
export function requestsIn(args: string[], project: Project): Map<SourceFacts, (string | undefined)[]> {
  const requests = new Map<SourceFacts, (string | undefined)[]>();
  for (const arg of args) {
    const [, path = arg, call] = /^(.+?)::(?:self::)?(.*)$/s.exec(arg) ?? [];
    const files = filesAt(path, project);
    if (call !== undefined && files.length !== 1)
      throw new UsageError(`${path} is a folder; a call goes with one file, as in FILE::CALL`);
    for (const facts of files) requests.set(facts, [...(requests.get(facts) ?? []), call]);
  }
  return requests;
}

/** A path is from the working directory or, failing that, from the root. */
function filesAt(path: string, { root, sources }: Project): SourceFacts[] {
  const found = [resolve(path), resolve(root, path)].filter((each) => existsSync(each));
  if (found.length === 0) throw new UsageError(`there is no file ${path}`);
  const name = found
    .map((each) => relative(root, realpathSync(each)).replaceAll(sep, "/"))
    .find((each) => each.split("/")[0] !== "..");
  if (name === undefined) throw new UsageError(`${path} is outside the project, ${root}`);
  const files = sources
    .filter(({ file }) => name === "" || file === name || file.startsWith(`${name}/`))
    .sort((a, b) => (a.file < b.file ? -1 : 1));
  const problem = files[0]?.file === name && problemIn(files[0]);
  if (problem) throw new UsageError(`${name}:${problem.line} ${problem.message}; mend that first`);
  const tests = files.filter(
    ({ file, role, outline }) => (outline || role === "test") && languageOf(file)?.reading.tests,
  );
  if (tests.length === 0) {
    throw new UsageError(
      `${path} holds no runnable test file that the audit reads; see "tests", "include" and "exclude" in msdmd.json`,
    );
  }
  // Harness tests prove no contract, so a folder does not bring them in.
  return tests.filter(({ file, role }) => role !== "harness" || file === name);
}

export function problemIn({ problems }: SourceFacts): SourceProblem | undefined {
  return problems.find(({ kind }) => kind !== "ignored-line");
}
