// Statement coverage of the implementation: the project's source files that the models loaded.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { groupBy } from "../../../model/group-by.js";
import { languageNameOf } from "../../index.js";
import type { Coverage, FileCoverage } from "../../../commands/pretense/report.js";
import { statementsOf } from "./statements.js";
import { parseSource } from "../outline/syntax.js";
import type { Project } from "../../../session/reading/project.js";
import { importsPretense } from "./discover.js";
import { type Loading, loadingsIn } from "./v8-profiles.js";

export function coverageIn(folder: string, { root, sources }: Project, required: number): Coverage {
  const loadings = groupBy(loadingsIn(folder, root), ({ path }) => relative(root, path));
  const files = sources
    .filter(
      ({ file, role }) => role === "source" && languageNameOf(file) === "javascript" && loadings.has(file),
    )
    .flatMap(({ file }) => fileCoverage(file, loadings.get(file)!) ?? []);
  const sum = (key: "statements" | "covered"): number => files.reduce((soFar, file) => soFar + file[key], 0);
  if (files.length === 0) return unmeasured(required);
  const percent = Math.floor((1000 * sum("covered")) / sum("statements")) / 10;
  return { ok: 100 * sum("covered") >= required * sum("statements"), required, percent, files };
}

export function unmeasured(required: number): Coverage {
  return { ok: false, required, percent: null, files: [] };
}

/** Nothing for a model's own file, which would flatter the figure, or for one without statements. */
function fileCoverage(file: string, loadings: Loading[]): FileCoverage | undefined {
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
