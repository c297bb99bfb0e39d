// Offers the quick fixes: take the nearest id, declare this test, and record the unstaged edit as a falsifier.
import type { Range } from "vscode-languageserver/node";
import { matchBaseline } from "../../audit/baseline/match.js";
import { checksIn } from "../../audit/file-checks.js";
import { draftEntries } from "../../audit/scaffold/entries.js";
import { type Declaration, isDeprecated, UNKNOWN } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { repositoryOf } from "../../project/git/repository.js";
import { baselineEdit } from "../../session/editing/baseline.js";
import { entriesEdit } from "../../session/editing/claims.js";
import { projectAfter } from "../../session/editing/files.js";
import { type FileEdit, mergedByFile } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import { readBaseline } from "../../session/stored-baseline.js";
import { entriesIn, rangeOfFinding, textAt } from "./places.js";

const MOST_OFFERED = 5;
const SUGGESTS = new Set(["unknown-contract", "unknown-requirement", "unresolved-call", "unread-field"]);

export interface QuickFix {
  title: string;
  edits: FileEdit[];
  /** The kind and the line, from 0, of the diagnostic that it mends. */
  mends: { kind: string; line: number };
}

export function nearestIdFixes(project: Project, file: string, asked: Range): QuickFix[] {
  const { gaps, warnings } = project.graph;
  const [source, entries] = [textAt(project.tree, file), entriesIn(project, file)];
  return [...gaps, ...warnings].flatMap((found: Finding<string>) => {
    const meant = /^did you mean ("?)(.+)\1\?$/.exec(found.remedy)?.[2];
    if (found.file !== file || !SUGGESTS.has(found.kind) || meant === undefined) return [];
    const range = rangeOfFinding(source, entries, found);
    if (range.end.line < asked.start.line || range.start.line > asked.end.line) return [];
    const edits = [{ file, edits: [{ range, newText: meant }] }];
    return { title: `Change to ${meant}`, edits, mends: { kind: found.kind, line: range.start.line } };
  });
}

/** For the first undeclared test that starts on these lines: one fix that claims nothing, and one for each unproven contract. */
export async function declarationFixes(project: Project, file: string, asked: Range): Promise<QuickFix[]> {
  const facts = project.sources.find((each) => each.file === file);
  if (!facts?.outline || facts.problems.some(({ kind }) => kind !== "ignored-line")) return [];
  const test = checksIn(facts).tests.find(
    ({ isDeclared, line }) => !isDeclared && line > asked.start.line && line <= asked.end.line + 1,
  );
  if (!test) return [];
  const { contracts, checks, gaps } = project.graph;
  const taken = new Set([...contracts, ...checks].map(({ id }) => id));
  const { entries } = draftEntries(facts, [test], {
    taken,
    canWrite: () => true,
    bySuite: false,
    sharing: [],
  });
  if (entries.length === 0) return [];
  const baseline = readBaseline(project.tree, "refuse");
  const unproven = gaps.filter(({ kind }) => kind === "unproven-contract").slice(0, MOST_OFFERED);
  const fixes: QuickFix[] = [];
  for (const proves of [UNKNOWN, ...unproven.map(({ id }) => id)]) {
    const written = entries.map(({ id, call }) => ({
      id,
      fields: { proves, call, mutates: UNKNOWN, cleanup: UNKNOWN },
    }));
    const edit = entriesEdit(project, file, "CHECKS", written);
    const stale = baseline
      ? matchBaseline((await projectAfter(project, [edit])).graph.gaps, baseline).stale
      : [];
    fixes.push({
      title: proves === UNKNOWN ? "Declare this test" : `Declare this test as a check of ${proves}`,
      edits: mergedByFile([edit, baselineEdit(project.tree, stale, [])]),
      mends: { kind: "undeclared-check", line: test.line - 1 },
    });
  }
  return fixes;
}

/** The file's contracts, nearest first, where it or another open source file differs from git's index. */
export function contractsToFalsify(
  project: Project,
  file: string,
  asked: Range,
  open: string[],
): Declaration[] {
  const distance = ({ line }: Declaration): number => Math.abs(line - 1 - asked.start.line);
  const own = project.graph.contracts.filter((each) => each.file === file && !isDeprecated(each));
  const falsified = project.graph.contracts.filter(({ id }) =>
    project.falsifiers.get(id)?.some(({ edits }) => edits.some((edit) => edit.file === file)),
  );
  const offered = [...new Set([...own.sort((a, b) => distance(a) - distance(b)), ...falsified])];
  if (offered.length === 0) return [];
  const sources = project.sources.filter(
    (each) => each.role === "source" && [file, ...open].includes(each.file),
  );
  return sources.some((each) => isUnstaged(project, each.file)) ? offered.slice(0, MOST_OFFERED) : [];
}

/** Editors ask for fixes unprompted, and `git diff` would run the repository's filters, so the texts are compared here. */
function isUnstaged({ root, tree }: Project, file: string): boolean {
  const repository = repositoryOf(root);
  const staged = repository?.spawn(["cat-file", "blob", `:0:${repository.prefix}${file}`]);
  return staged?.status === 0 && normalise(decode(staged.stdout).text) !== textAt(tree, file).text;
}
