// The user's job: start a CHECKS entry for each undeclared test.
import { PREFIX } from "../../audit/calls/resolution.js";
import { checksIn } from "../../audit/file-checks.js";
import {
  type Draft,
  draftEntries,
  type DraftOptions,
  entryFor,
  isWritable,
} from "../../audit/scaffold/entries.js";
import type { LeftTest, ScaffoldEntry, ScaffoldReport } from "../../audit/scaffold/report.js";
import { isExported, sharedSuites, suitesThatShare } from "../../audit/shared-suites.js";
import { UNKNOWN } from "../../model/declaration.js";
import type { SourceFacts } from "../../model/source.js";
import { UsageError } from "../../model/usage-error.js";
import { decode } from "../../project/decode.js";
import { encode } from "../../project/encode.js";
import { entriesEdit } from "../../session/editing/claims.js";
import type { ProjectWriter } from "../../project/writing/lock.js";
import { changeProject } from "../../session/editing/change.js";
import { diffOf, projectAfter, filesAfter } from "../../session/editing/files.js";
import type { FileEdit } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import type { Session } from "../../session/session.js";
import { problemIn, requestsIn } from "./files.js";

// === CONTRACTS ===
// id: scaffold_only_adds_unproven_entries
//   given: a test file with undeclared tests, in any encoding and line ends
//   then: scaffold --write adds entries that resolve and stay gaps, and keeps every byte that was there
//   class: safety
// === END CONTRACTS ===

export async function scaffold(
  session: Session,
  args: string[],
  { write, suites }: { write: boolean; suites: boolean },
): Promise<ScaffoldReport> {
  if (args.length === 0) throw new UsageError("name the test files, or their folder: msdmd scaffold FILE…");
  const work = (project: Project, writer?: ProjectWriter): Promise<ScaffoldReport> =>
    scaffoldIn(project, args, suites, writer);
  return write ? changeProject(session, work) : work(await session.project());
}

async function scaffoldIn(
  project: Project,
  args: string[],
  suites: boolean,
  writer?: ProjectWriter,
): Promise<ScaffoldReport> {
  const requests = requestsIn(args, project);
  const taken = new Set(project.graph.contracts.concat(project.graph.checks).map(({ id }) => id));
  const sharing = suitesThatShare(project.sources);
  const report: ScaffoldReport = { schemaVersion: 1, ok: true, written: !!writer, files: [], left: [] };
  const edits: FileEdit[] = [];
  for (const [facts, calls] of requests) {
    const { file } = facts;
    const problem = problemIn(facts);
    if (problem) {
      const { line, message, remedy } = problem;
      report.left.push({ name: file, file, line, reason: `it ${message}`, remedy });
      continue;
    }
    const content = project.tree.read(file);
    if (content.type !== "bytes") throw new UsageError(`cannot read ${file}`);
    const { encoding } = decode(content.bytes);
    const canWrite = (text: string): boolean => !!encode(text, encoding);
    const { entries, left } = draftFor(facts, calls, {
      taken,
      canWrite,
      bySuite: suites,
      sharing: sharing.get(facts) ?? [],
    });
    report.left = report.left.concat(left);
    if (entries.length === 0) continue;
    edits.push(editFor(project, facts, entries));
    report.files.push({ file, entries, diff: diffOf(project.tree, edits.at(-1)!) });
  }
  const after = edits.length > 0 ? await projectAfter(project, edits) : project;
  requireReadable(report, project, after);
  const whole = new Set(
    [...requests].flatMap(([{ file }, calls]) => (calls.includes(undefined) ? file : [])),
  );
  report.left = report.left.concat(uncoveredHelpers(after.sources, whole));
  writer?.save(filesAfter(project.tree, edits));
  return { ...report, ok: report.left.length === 0 };
}

function draftFor(facts: SourceFacts, calls: (string | undefined)[], options: DraftOptions): Draft {
  const { tests, checks, resolver } = checksIn(facts);
  const undeclared = tests.filter((test) => !test.isDeclared && !isExported(test));
  const draft = calls.includes(undefined)
    ? draftEntries(facts, undeclared, options)
    : { entries: [], left: [] };
  const drafted = draft.entries.map(({ call }) => resolver.resolve(call));
  const targets = new Set(
    [...checks, ...drafted].map((each) => "target" in each && JSON.stringify(each.target)),
  );
  for (const name of calls.filter((each) => each !== undefined)) {
    // A runner's own id for a method has `::` between its names.
    const spellings = [name, name.replaceAll("::", ".")].map((each) => PREFIX + each.trim());
    const call = spellings.find((each) => "target" in resolver.resolve(each)) ?? spellings[0]!;
    const resolution = resolver.resolve(call);
    if ("reason" in resolution)
      throw new UsageError(`${facts.file}: ${resolution.reason}; ${resolution.remedy}`);
    if (!isWritable(call, options))
      throw new UsageError(
        `${facts.file}: that name cannot stand on one comment line in this file; rename the test`,
      );
    if (!targets.has(JSON.stringify(resolution.target)))
      draft.entries.push(entryFor({ call }, facts.file, options.taken));
    targets.add(JSON.stringify(resolution.target));
  }
  return draft;
}

/** Nothing here knows what a test touches, so it claims nothing. */
function editFor(project: Project, facts: SourceFacts, entries: ScaffoldEntry[]): FileEdit {
  const drafts = entries.map(({ id, call }) => ({
    id,
    fields: { proves: UNKNOWN, call, mutates: UNKNOWN, cleanup: UNKNOWN },
  }));
  return entriesEdit(project, facts.file, "CHECKS", drafts);
}

/** The result is read back as the audit will read it, before anything is written. */
function requireReadable({ files }: ScaffoldReport, before: Project, after: Project): void {
  const resolved = new Set(after.graph.checks.flatMap(({ id, target }) => (target ? id : [])));
  const [old, current] = [before, after].map(
    ({ sources }) => new Map(sources.map(({ file, problems }) => [file, problems.length])),
  );
  for (const { file, entries } of files) {
    if (current!.get(file)! <= old!.get(file)! && entries.every(({ id }) => resolved.has(id))) continue;
    throw new UsageError(
      `${file}: entries added here would not read back; start a CHECKS block in line comments, with one entry, and try again`,
    );
  }
}

/** A helper's tests run only where it is called, so an entry in the helper's own file would run nothing. */
function uncoveredHelpers(sources: SourceFacts[], files: Set<string>): LeftTest[] {
  const isShared = sharedSuites(sources);
  const why = {
    reason: "it is registered by a function that other files call",
    remedy: "call that function only inside suites, and declare those suites",
  };
  return sources
    .filter(({ file }) => files.has(file))
    .flatMap((facts) =>
      checksIn(facts)
        .tests.filter((test) => !test.isDeclared && isExported(test) && !isShared(facts, test))
        .map(({ name, line }) => ({ name, file: facts.file, line, ...why })),
    );
}
