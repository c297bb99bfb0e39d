// The user's job: learn whether a branch's tests fail without it, and which of its changes no test would miss.
import { LEFT_OUT } from "../../model/reports/harvest.js";
import type { ReviewedChange, ReviewReport } from "../../model/reports/review.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { applyEdits } from "../../mutation/text-edits.js";
import { changeOf } from "../../mutation/verifying/prepare.js";
import { changedFiles } from "../../project/git/changed-files.js";
import { forkPoint } from "../../project/git/fork-point.js";
import { requireRepository } from "../../project/git/repository.js";
import type { Project } from "../reading/project.js";
import { Drafts } from "./drafts.js";
import { type TrialEdit, editOf } from "./edit.js";
import { type Commit, commitsIn } from "./history.js";
import { type TextChange, type ChangeHunk, hunksOf } from "./hunks.js";
import { type SuiteOptions, withSuite } from "./job.js";
import { TestIndex } from "./own-tests.js";
import { type ChangePart, partsOf } from "./parts.js";
import { productTest } from "./reversal.js";
import { intentOf } from "./subjects.js";
import { isNoticed, type ProjectSuite } from "./suite.js";
import type { SuiteTest } from "./tests.js";
import { type SuiteVerdict, verdictOn } from "./verdict.js";

// === CONTRACTS ===
// id: missing_name_pins_nothing
//   given: a branch that adds a function, and a test that only calls it
//   then: review does not call the change pinned
//   class: evidence
// === END CONTRACTS ===

const MOST_FLAGS = 7;
const MISSING_NAME =
  /\b(?:NameError|ImportError|ModuleNotFoundError|ReferenceError|UnboundLocalError|SyntaxError)\b|is not (?:defined|a function)|does not provide an export|has no attribute|unexpected keyword|positional arguments?|undefined: /;

export interface ReviewOptions extends SuiteOptions {
  against: string;
  /** Also make drafts of the changes that the branch's own tests pin. That takes more runs. */
  drafts?: boolean | undefined;
}

/** Parts that were undone together. */
interface Undone extends SuiteVerdict {
  parts: ChangePart[];
  edit: TrialEdit;
}

/** It judges the working tree, and writes nothing. After an interruption the rest is `not-judged`. */
export async function review(project: Project, options: ReviewOptions): Promise<ReviewReport> {
  const startedAt = performance.now();
  const repository = requireRepository(project.root, "review");
  const [base, editable] = [forkPoint(repository, options.against), new EditableFiles(project)];
  const changed = changedFiles(repository, base, false);
  const changesTo = (isWanted: (file: string) => boolean): TextChange[] =>
    changed.paths
      .flatMap((path) => (path.startsWith(repository.prefix) ? path.slice(repository.prefix.length) : []))
      .filter(isWanted)
      .map((file) => ({
        file,
        before: changed.before(repository.prefix + file) ?? "",
        after: editable.read(file)?.text ?? "",
      }));
  const commits = commitsIn(repository, `${base}..HEAD`);
  const report: ReviewReport = {
    schemaVersion: 1,
    ok: true,
    base: { ref: options.against, commit: base },
    changes: [],
    flags: [],
    newTests: { count: 0, without: "not-judged" },
    drafts: [],
    written: [],
    durationMs: 0,
    interrupted: false,
    notes: [],
  };

  const sources = changesTo(productTest(editable));
  const entries = new Map<ChangeHunk, ReviewedChange>();
  for (const change of sources)
    for (const hunk of await hunksOf(change)) entries.set(hunk, entryOf(hunk, change));
  report.changes = [...entries.values()];
  const parts = partsOf(
    [...entries.keys()].filter(({ file, isInert }) => !isInert && editable.read(file)),
    sources,
  );

  const result = await withSuite(project, options, report, async (suite) => {
    const index = new TestIndex(suite);
    const own = index.touchedBy(changesTo((file) => editable.whyProtected(file) === "a test file"));
    report.newTests.count = own.length;
    const undo = undoer(suite, index, own);
    const all = new Set<Undone>();
    for (const [at, part] of parts.entries()) {
      const { file, line } = part.hunk;
      options.onStep?.(`[${at}/${parts.length}] undoing ${file}:${line}`);
      const undone = await undoSmallest(part, parts, undo);
      all.add(undone);
      const entry = entries.get(part.hunk)!;
      delete entry.reason;
      Object.assign(entry, judged(undone, own));
      report.flags = likeliest([...all], commits).map((each) => entries.get(each.hunk)!);
    }
    if (own.length > 0 && parts.length > 0)
      report.newTests.without = await withoutChanges([...all], parts, own, suite);
    if (options.drafts) await addDrafts([...all], own, commits, suite, report);
  });
  return { ...result, durationMs: Math.round(performance.now() - startedAt) };
}

function entryOf(hunk: ChangeHunk, { file, after }: TextChange): ReviewedChange {
  const made = { start: hunk.start, end: hunk.start + hunk.replacement.length, replacement: hunk.added };
  const { diff } = changeOf({ file, before: applyEdits(after, [hunk]) }, made);
  const entry = { file, line: hunk.line, diff };
  if (hunk.isInert) return { ...entry, status: "inert" };
  return { ...entry, status: "not-judged", reason: after ? "it was not tried" : "its file is gone" };
}

/** Parts that are undone together are tried once. */
function undoer(
  suite: ProjectSuite,
  index: TestIndex,
  own: SuiteTest[],
): (parts: ChangePart[]) => Promise<Undone> {
  const tried: Undone[] = [];
  return async (parts) => {
    const known = tried.find(
      (each) => each.parts.length === parts.length && parts.every((part) => each.parts.includes(part)),
    );
    if (known) return known;
    const edit = editOf(
      parts.map(({ hunk }) => hunk),
      suite.context.sources,
    );
    const stages = [own, index.mentioning(parts), suite.tests];
    tried.push({ ...(await verdictOn(edit, stages, suite)), parts, edit });
    return tried.at(-1)!;
  };
}

/** Alone if it can be, then with the parts that share its new names, and then with those of its function. */
async function undoSmallest(
  part: ChangePart,
  all: ChangePart[],
  undo: (parts: ChangePart[]) => Promise<Undone>,
): Promise<Undone> {
  const { group, standsAlone, scope, hunk } = part;
  const beside = all.filter((each) => scope !== "" && each.scope === scope && each.hunk.file === hunk.file);
  const widest = [...new Set([part, ...beside].flatMap((each) => each.group))];
  let undone = await undo(standsAlone ? [part] : group);
  for (const wider of [group, widest])
    if (undone.verdict.status === "inconclusive") undone = await undo(wider);
  return undone;
}

function isEntangled({ verdict }: Undone): boolean {
  if (verdict.status !== "inconclusive") return false;
  return verdict.cause === "does-not-compile" || MISSING_NAME.test(verdict.message);
}

function judged(undone: Undone, own: SuiteTest[]): Pick<ReviewedChange, "status" | "test" | "reason"> {
  const { verdict, reaction, parts } = undone;
  if (verdict.status === "caught") return { status: "pinned", test: verdict.check };
  if (verdict.status === "inconclusive") {
    // The remedy is for the author of a falsifier, and nobody wrote this edit.
    const reason = verdict.message.replace(/; (?:write an edit|have the edit|if the code throws).*$/s, "");
    return { status: isEntangled(undone) ? "entangled" : "not-judged", reason };
  }
  const skipped = reaction!.unheard.find(({ test }) => own.includes(test));
  const reasons = [
    ...(parts.length > 1 ? [`it was undone together with ${parts.length - 1} more`] : []),
    ...(reaction!.isLoaded ? [] : [verdict.message]),
    ...(skipped ? [`${skipped.test.check.id} may pin it elsewhere, but here ${skipped.why}`] : []),
  ];
  return { status: "unpinned", ...(reasons.length > 0 && { reason: reasons.join("; ") }) };
}

/** Most false alarms are a declaration that comes or goes, or a refactoring. */
function likeliest(all: Undone[], commits: Commit[]): ChangePart[] {
  const missed = all.filter(
    ({ verdict, parts }) => verdict.status === "missed" && !parts.every(onlyRemovesName),
  );
  const isInLarger = (part: ChangePart): boolean =>
    missed.some(({ parts }) => parts.length > 1 && parts.includes(part));
  const flags = missed
    .filter(({ parts: [first, second] }) => second || !first!.isDeclaration || !isInLarger(first!))
    .map(({ parts, reaction }) => {
      const part = parts.find(({ isDeclaration }) => !isDeclaration) ?? parts[0]!;
      const intents = commits.flatMap(({ files, subject, body }) =>
        files.includes(part.hunk.file) ? intentOf(subject, body) : [],
      );
      const isTidying = intents.length > 0 && intents.every((each) => each === "refactoring");
      const doubts = [part.isDeclaration, part.isRenaming, isTidying, !reaction!.isLoaded];
      return { part, doubt: 2 * doubts.filter(Boolean).length - Number(intents.includes("fix")) };
    });
  return [...new Set(flags.sort((a, b) => a.doubt - b.doubt).map(({ part }) => part))].slice(0, MOST_FLAGS);
}

/** Undoing it only declares a name that nothing uses, which no test could notice. A decorator declares none. */
function onlyRemovesName({ isDeclaration, hunk: { added, replacement } }: ChangePart): boolean {
  return isDeclaration && !added.trim() && !replacement.trimStart().startsWith("@");
}

/** It is judged for the change and not for each test, since many new tests guard old behaviour. */
async function withoutChanges(
  all: Undone[],
  parts: ChangePart[],
  own: SuiteTest[],
  suite: ProjectSuite,
): Promise<ReviewReport["newTests"]["without"]> {
  if (all.some(({ catches }) => catches.some(({ test }) => own.includes(test)))) return "fail";
  const whole = all.find((each) => each.parts.length === parts.length)?.edit;
  const edit =
    whole ??
    editOf(
      parts.map(({ hunk }) => hunk),
      suite.context.sources,
    );
  const { verdict, reaction } = await verdictOn(edit, [own], suite);
  if (verdict.status !== "inconclusive") return verdict.status === "caught" ? "fail" : "pass";
  return reaction && isNoticed(reaction) ? "crash" : "not-judged";
}

async function addDrafts(
  all: Undone[],
  own: SuiteTest[],
  commits: Commit[],
  suite: ProjectSuite,
  report: ReviewReport,
): Promise<void> {
  const drafts = new Drafts(suite, () => own);
  for (const { edit, catches } of all.toSorted((a, b) => a.parts.length - b.parts.length)) {
    if (catches.length === 0 || drafts.overlapping(edit)) continue;
    const { file } = edit.files[0]!;
    const subject = commits.find(({ files }) => files.includes(file))?.subject ?? "";
    const why = `undoes ${subject ? `part of: ${subject}` : `a change to ${file}`}`;
    const draft = await drafts.add(edit, catches, { subject, why });
    if (typeof draft !== "string") report.drafts.push(draft);
    else report.notes.push(`no draft for a change to ${file}, which is one of those that ${LEFT_OUT[draft]}`);
  }
}
