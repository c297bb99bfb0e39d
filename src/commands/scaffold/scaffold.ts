// The user's job: start a CHECKS entry for each undeclared test.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { draftEntries } from "../../audit/scaffold/entries.js";
import { placeEntries } from "../../audit/scaffold/placement.js";
import { checksIn } from "../../audit/file-checks.js";
import { languageNameOf } from "../../languages/index.js";
import type { ScaffoldEntry, ScaffoldReport } from "../../audit/scaffold/report.js";
import type { SourceFacts, SourceProblem } from "../../model/source.js";
import { UNKNOWN } from "../../model/declaration.js";
import { UsageError } from "../../model/usage-error.js";
import { readFacts } from "../../parser/facts.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { encode, insertLines } from "../../project/encode.js";
import { type FileToSave, saveFiles } from "../../project/save-files.js";
import { type Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: scaffold_only_adds_unproven_entries
//   given: a test file with undeclared tests, in any encoding and line ends
//   then: scaffold --write adds entries that resolve and stay gaps, and keeps every byte that was there
//   class: safety
// === END CONTRACTS ===

export async function scaffold(
  session: Session,

  paths: string[],
  write: boolean,
): Promise<ScaffoldReport> {
  if (paths.length === 0) throw new UsageError("name the test files, or their folder: msdmd scaffold FILE…");
  const project = await session.project();
  const taken = new Set(project.graph.contracts.concat(project.graph.checks).map(({ id }) => id));
  const report: ScaffoldReport = { schemaVersion: 1, ok: true, written: write, files: [], left: [] };
  const changes: FileToSave[] = [];
  for (const facts of new Set(paths.flatMap((path) => filesAt(path, project)))) {
    const { file } = facts;
    const problem = problemIn(facts);
    if (problem) {
      report.left.push({
        name: file,
        file,
        line: problem.line,
        reason: `it ${problem.message}`,
        remedy: problem.remedy,
      });
      continue;
    }
    const content = project.tree.read(file);
    if (content.type !== "bytes") throw new UsageError(`cannot read ${file}`);
    const { encoding } = decode(content.bytes);
    const { entries, left } = draftEntries(facts, taken, (text) => !!encode(text, encoding));
    report.left = report.left.concat(left);
    if (entries.length === 0) continue;
    const bytes = await withEntries(content.bytes, facts, entries);
    changes.push({ path: `${project.root}/${file}`, content: bytes });
    report.files.push({ file, entries, diff: diffOf(file, content.bytes, bytes) });
  }
  if (write) saveFiles(changes);
  return { ...report, ok: report.left.length === 0 };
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
    ({ file, role, outline }) => (outline || role === "test") && languageNameOf(file) !== "other",
  );
  if (tests.length === 0) {
    throw new UsageError(
      `${path} holds no JavaScript, TypeScript or Python test file that the audit reads; see "tests", "include" and "exclude" in msdmd.json`,
    );
  }
  // Harness tests prove no contract, so a folder does not bring them in.
  return tests.filter(({ file, role }) => role !== "harness" || file === name);
}

function problemIn({ problems }: SourceFacts): SourceProblem | undefined {
  return problems.find(({ kind }) => kind !== "ignored-line");
}

/** The result is read back as the audit will read it, before anything is written. */
async function withEntries(bytes: Buffer, facts: SourceFacts, entries: ScaffoldEntry[]): Promise<Buffer> {
  // Nothing here knows what a test touches, so it claims nothing.
  const drafts = entries.map(({ id, call }) => ({
    id,
    fields: { proves: UNKNOWN, call, mutates: UNKNOWN, cleanup: UNKNOWN },
  }));
  const { after, lines } = placeEntries(normalise(decode(bytes).text), facts, "CHECKS", drafts);
  const result = insertLines(bytes, after, lines)!;
  const reread = await readFacts(facts.file, facts.role, decode(result).text);
  const resolved = new Set(checksIn(reread).checks.flatMap(({ id, target }) => (target ? id : [])));
  if (reread.problems.length > facts.problems.length || !entries.every(({ id }) => resolved.has(id))) {
    throw new UsageError(
      `${facts.file}:${after + 1} entries added here would not read back; start a CHECKS block in line comments, with one entry, and try again`,
    );
  }
  return result;
}

function diffOf(file: string, before: Buffer, after: Buffer): string {
  const textOf = (bytes: Buffer): string => {
    const { text, hasBom } = decode(bytes);
    return (hasBom ? "\uFEFF" : "") + text.replace(/\r(?!\n)/g, "\n");
  };
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(
    `a/${file}`,
    `b/${file}`,
    textOf(before),
    textOf(after),
    undefined,
    undefined,
    options,
  );
}
