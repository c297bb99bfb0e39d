// The user's job: undo past commits on today's code, and learn which fixes are promises and which could be lost unseen.
import { setImmediate } from "node:timers/promises";
import type { HarvestReport, LeftOutReason } from "../../model/reports/harvest.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { requireRepository } from "../../project/git/repository.js";
import type { Project } from "../reading/project.js";
import { Drafts } from "./drafts.js";
import { changesOf, compiles, type TrialEdit, editOf, type PlacedEdit } from "./edit.js";
import { type Commit, commitsIn } from "./history.js";
import { type SuiteOptions, withSuite } from "./job.js";
import { TestIndex } from "./own-tests.js";
import { productTest, type Reversal, reversalOf } from "./reversal.js";
import { intentOf } from "./subjects.js";
import { type Catch, isNoticed, type Reaction, type ProjectSuite } from "./suite.js";
import type { SuiteTest } from "./tests.js";

// === CONTRACTS ===
// id: unguarded_means_the_whole_suite_passes
//   given: a past fix whose own test passes without it, and an older test that does not
//   then: harvest does not call it unguarded
//   class: evidence
// === END CONTRACTS ===

const MOST_PARTS_TRIED = 5;
const SHORT_HASH = 7;

interface PlannedCommit extends Reversal {
  commit: Commit;
  /** The tests that the commit wrote or edited. */
  own: SuiteTest[];
  /** Those that mention what it changed. */
  near: SuiteTest[];
  isFix: boolean;
}

/** It writes nothing. After an interruption the report holds what was found until then. */
export async function harvest(
  project: Project,
  options: SuiteOptions & { range?: string | undefined },
): Promise<HarvestReport> {
  const repository = requireRepository(project.root, "harvest");
  const commits = commitsIn(repository, options.range);
  const report: HarvestReport = {
    schemaVersion: 1,
    ok: true,
    commits: commits.length,
    unguarded: [],
    drafts: [],
    others: {},
    written: [],
    interrupted: false,
    notes: [],
  };
  if (repository.ask(["rev-parse", "--is-shallow-repository"]) === "true")
    report.notes.push("this clone is shallow; `git fetch --unshallow` gives harvest more history");
  const leaveOut = (reason: LeftOutReason): void =>
    void (report.others[reason] = (report.others[reason] ?? 0) + 1);
  const step = options.onStep ?? ((): void => {});

  const result = await withSuite(project, options, report, async (suite) => {
    const plan = planner(suite);
    const candidates: PlannedCommit[] = [];
    for (const [at, commit] of commits.entries()) {
      step(`[${at}/${commits.length}] reading commits`);
      const planned = await plan(commit);
      if (typeof planned === "string") leaveOut(planned);
      else candidates.push(planned);
      // Reading is mostly synchronous, and Ctrl-C is only heard between turns of the event loop.
      await setImmediate();
      suite.context.copies.stopIfInterrupted();
    }
    if (candidates.length === 0) return;
    step("running the tests as they are");
    await suite.runClean([...new Set(candidates.flatMap(({ own }) => own))]);
    const waiting = new Set(candidates);
    const drafts = new Drafts(suite, (files) => ownTestsOf([...waiting], files));
    for (const [at, candidate] of candidates.entries()) {
      const found = `${report.drafts.length} drafted, ${report.unguarded.length} unguarded`;
      step(`[${at}/${candidates.length}] ${found}; undoing ${short(candidate.commit)}`);
      const reason = await undo(candidate, suite, drafts, report);
      if (reason) leaveOut(reason);
      waiting.delete(candidate);
    }
  });
  const counted = Object.values(result.others).reduce((sum, each) => sum + each, 0);
  const left = commits.length - counted - result.drafts.length - result.unguarded.length;
  if (left > 0) result.others["not-tried"] = (result.others["not-tried"] ?? 0) + left;
  const doubt = ({ skipped, isLoaded }: HarvestReport["unguarded"][number]): number =>
    Number(skipped.length > 0) + Number(!isLoaded);
  result.unguarded.sort((a, b) => doubt(a) - doubt(b));
  return result;
}

/** The function returned tells whether a commit is worth a run. It takes them newest first. */
function planner(suite: ProjectSuite): (commit: Commit) => Promise<PlannedCommit | LeftOutReason> {
  const editable = new EditableFiles(suite.project);
  const [isProduct, index, seen] = [productTest(editable), new TestIndex(suite), new Set<string>()];
  const whys = [...suite.project.falsifiers.values()].flat().map(({ why }) => why);
  const isTest = (file: string): boolean => editable.whyProtected(file) === "a test file";
  return async (commit) => {
    if (!commit.files.some(isProduct)) return "no-source";
    if (whys.some((why) => why.includes(short(commit)))) return "recorded";
    const [intent, hasTests] = [intentOf(commit.subject, commit.body), commit.files.some(isTest)];
    const isFix = intent === "fix" || (intent === "unknown" && hasTests);
    if (!isFix && !hasTests) return intent === "refactoring" ? intent : "no-fix";
    const reversal = await reversalOf(commit, editable);
    if (typeof reversal === "string") return reversal;
    const touched = index.touchedBy(commit.changes(isTest));
    // The commit may have edited only a table or a helper that its file's tests share.
    const own = touched.length > 0 ? touched : index.inFiles(commit.files);
    if (own.length === 0 && !(isFix && reversal.isWhole)) return "overwritten";
    const key = JSON.stringify([...reversal.placed.values()]);
    if (seen.has(key)) return "duplicate";
    seen.add(key);
    return { ...reversal, commit, own, near: index.mentioning([...reversal.placed.keys()]), isFix };
  };
}

function ownTestsOf(planned: PlannedCommit[], files: string[]): SuiteTest[] {
  const editing = planned.filter(({ placed }) =>
    [...placed.values()].some(({ file }) => files.includes(file)),
  );
  return [...new Set(editing.flatMap(({ own }) => own))];
}

/** Adds a draft or an unguarded fix to the report, or says why there is neither. */
async function undo(
  candidate: PlannedCommit,
  suite: ProjectSuite,
  drafts: Drafts,
  report: HarvestReport,
): Promise<LeftOutReason | undefined> {
  const { commit, placed, own } = candidate;
  const whole = editOf([...placed.values()], suite.context.sources);
  const reaction = (await compiles(whole, suite.context.sources)) ? await suite.try(whole, own) : undefined;
  if (reaction?.unheard.length && !isNoticed(reaction) && !reaction.passed.length && !candidate.isFix)
    return "not-tried";
  if (reaction && !isNoticed(reaction)) return tryWholeSuite(candidate, whole, suite, report);

  const { edit, catches } = await smallestCaught(candidate, whole, reaction, suite);
  if (catches.length === 0) return reaction ? "crash" : "overwritten";
  const reason = await addDraft(commit, { edit, catches }, drafts, report);
  // A part may turn out to crash on some of a test's cases, where the whole gives a wrong answer on all.
  if (reason !== "unconfirmed" || edit === whole || !reaction?.catches.length) return reason;
  return addDraft(commit, { edit: whole, catches: reaction.catches }, drafts, report);
}

async function addDraft(
  commit: Commit,
  { edit, catches }: { edit: TrialEdit; catches: Catch[] },
  drafts: Drafts,
  report: HarvestReport,
): Promise<LeftOutReason | undefined> {
  const { hash, subject } = commit;
  const same = drafts.overlapping(edit);
  if (same === "recorded") return same;
  if (same) {
    report.drafts.find(({ id }) => id === same.id)!.merged.push(hash);
    return "merged";
  }
  const draft = await drafts.add(edit, catches, { subject, why: `undoes ${short(commit)}: ${subject}` });
  if (typeof draft === "string") return draft;
  report.drafts.push({ commit: hash, subject, merged: [], ...draft });
  return undefined;
}

async function tryWholeSuite(
  { commit, own, near, isFix, isWhole }: PlannedCommit,
  edit: TrialEdit,
  suite: ProjectSuite,
  report: HarvestReport,
): Promise<LeftOutReason | undefined> {
  if (!isFix) return intentOf(commit.subject) === "refactoring" ? "refactoring" : "no-fix";
  if (!isWhole) return "overwritten";
  if (isNoticed(await suite.try(edit, near))) return "guarded";
  await suite.runClean(suite.tests);
  const reaction = await suite.try(edit, suite.tests);
  if (isNoticed(reaction)) return "guarded";
  if (reaction.passed.length === 0) return "not-tried";
  report.unguarded.push({
    commit: commit.hash,
    subject: commit.subject,
    changes: changesOf(edit),
    tests: own.filter((test) => reaction.passed.includes(test)).map(({ check }) => check.id),
    skipped: reaction.unheard.flatMap(({ test, why }) =>
      own.includes(test) ? { test: test.check.id, why } : [],
    ),
    isLoaded: reaction.isLoaded,
  });
  return undefined;
}

/** A part may be caught where the whole only crashes, as when the whole takes away a name that the tests use. */
async function smallestCaught(
  { placed, own }: PlannedCommit,
  whole: TrialEdit,
  reaction: Reaction | undefined,
  suite: ProjectSuite,
): Promise<{ edit: TrialEdit; catches: Catch[] }> {
  const { sources } = suite.context;
  const parts = [...placed.keys()].filter(({ isDeclaration }) => !isDeclaration);
  const groups = new Set(parts.map(({ group }) => group).filter(({ length }) => length > 1));
  const sizeOf = (edits: PlacedEdit[]): number =>
    edits.reduce((sum, { start, end, replacement }) => sum + end - start + replacement.length, 0);
  const smaller = [...parts.filter(({ standsAlone }) => standsAlone).map((part) => [part]), ...groups]
    .filter((some) => some.length < placed.size && some.every((part) => placed.has(part)))
    .map((some) => some.map((part) => placed.get(part)!))
    .sort((a, b) => sizeOf(a) - sizeOf(b));
  const failed = reaction && [...reaction.catches, ...reaction.crashes].map(({ test }) => test);
  const tests = own.filter((test) => failed?.includes(test) ?? true);
  let best = { edit: whole, catches: reaction?.catches ?? [] };
  for (const edits of smaller.slice(0, MOST_PARTS_TRIED)) {
    const edit = editOf(edits, sources);
    const { catches } = (await compiles(edit, sources)) ? await suite.try(edit, tests) : { catches: [] };
    if (catches.some(({ blunt }) => !blunt)) return { edit, catches };
    if (best.catches.length === 0) best = { edit, catches };
  }
  return best;
}

function short({ hash }: Commit): string {
  return hash.slice(0, SHORT_HASH);
}
