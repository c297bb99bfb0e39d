// Statement coverage of the implementation: the project's source files that the models loaded.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { groupBy } from "../../../model/lists/group-by.js";
import type { FileCoverage } from "../../models.js";
import { statementsOf } from "./statements.js";
import { parseSource } from "../outline/syntax.js";
import { importsPretense } from "./discover.js";
import { type ScriptLoad, loadingsIn } from "./v8-profiles.js";

export function coverageIn(folder: string, root: string, files: readonly string[]): FileCoverage[] {
  const loadings = groupBy(loadingsIn(folder, root), ({ path }) => relative(root, path));
  return files.flatMap((file) => (loadings.has(file) && fileCoverage(file, loadings.get(file)!)) || []);
}

/** Nothing for a model's own file, which would flatter the figure, or for one without statements. */
function fileCoverage(file: string, loadings: ScriptLoad[]): FileCoverage | undefined {
  // As Node read it, since V8's offsets count every character.
  const text = readFileSync(loadings[0]!.path, "utf8");
  const statements = importsPretense(text) ? [] : statementsOf(parseSource(text, file));
  if (statements.length === 0) return undefined;
  const runs = loadings.map((loading) => loading.ran(text));
  const missed = statements.filter(({ start, end }) => !runs.some((ran) => ran(start, end)));
  const lines = missed.map(({ start }) => text.slice(0, start).split(/\r\n?|\n/).length);
  return {
    file,
    statements: statements.length,
    covered: statements.length - missed.length,
    missed: [...new Set(lines)],
  };
}
