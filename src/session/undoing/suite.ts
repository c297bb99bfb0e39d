// Tries edits on all of a project's tests, declared or not. `harvest`, `review` and `falsify` share it.
import type { FailedAssertion, FalsifierVerdict } from "../../model/mutation.js";
import type { Outcome } from "../../model/outcome.js";
import { CleanCheck, firstLine } from "../../mutation/clean-check.js";
import type { JobContext } from "../../mutation/context.js";
import { endingOf } from "../../mutation/failure.js";
import type { ScratchRun } from "../../mutation/scratch/runner.js";
import { judge } from "../../mutation/verifying/judge.js";
import { settleTrials } from "../../mutation/verifying/settle.js";
import type { Neighbour } from "../../mutation/verifying/trial.js";
import type { Project } from "../reading/project.js";
import type { TrialEdit } from "./edit.js";
import { type SuiteTest, testsOf } from "./tests.js";

/** An old bug may be a loop that never ends, so a run gets this many times its clean time, and a margin. */
const [SLOWEST_RATIO, MARGIN_MS] = [10, 30_000];

/** What one run of a test showed. It counts once `confirm` has held it to the whole rule. */
export interface Catch {
  test: SuiteTest;
  assertion: FailedAssertion;
  raises?: string;
  blunt?: string;
}

/** What some tests made of an edit. */
export interface Reaction {
  /** The narrowest first. */
  catches: Catch[];
  /** They pass without the edit and not with it, in a way that is no catch. */
  crashes: { test: SuiteTest; message: string }[];
  passed: SuiteTest[];
  /** They are skipped here, wholly or in part, or fail without the edit too. */
  unheard: { test: SuiteTest; why: string }[];
  /** A test that passed has loaded an edited file. */
  isLoaded: boolean;
}

/** Runs take turns, since an undeclared test does not say which database or port it shares. */
export class ProjectSuite {
  readonly tests: SuiteTest[];
  readonly #clean = new Map<SuiteTest, CleanCheck>();
  readonly #runs = new WeakMap<TrialEdit, Map<SuiteTest, ScratchRun>>();

  constructor(
    readonly project: Project,
    readonly context: JobContext,
  ) {
    this.tests = testsOf(project);
  }

  /** Optional: with a clean run, later runs leave out the tests that cannot reach an edit. */
  async runClean(tests: SuiteTest[]): Promise<void> {
    if (tests.every((test) => this.#clean.has(test))) return;
    const results = await CleanCheck.runAll(checksOf(tests), this.context);
    for (const test of tests) this.#clean.set(test, results.get(test.check)!);
  }

  /** A test is run once for each edit, however often it is asked about. */
  async try(edit: TrialEdit, tests: SuiteTest[]): Promise<Reaction> {
    const runs = this.#runs.get(edit) ?? new Map<SuiteTest, ScratchRun>();
    this.#runs.set(edit, runs);
    const due = tests.filter((test) => !runs.has(test) && this.#mayNotice(test, edit));
    if (due.length > 0) {
      const request = { checks: checksOf(due), edits: edit.edits, wallMs: this.#limitMs(due) };
      const results = await this.context.copies.run(request);
      for (const test of due) runs.set(test, results.get(test.check)!);
      // A test may depend on those before it, so its clean run takes the same tests of its file.
      const unexplained = due.filter((test) => !this.#clean.has(test) && hasFailed(runs.get(test)!));
      const files = new Set(unexplained.map(({ check }) => check.file));
      await this.runClean(due.filter(({ check }) => files.has(check.file)));
    }
    return this.#reactionOf(edit, tests, runs);
  }

  /** The verdict that `mutate` would give, were the test a check and the edit its falsifier. */
  async confirm(
    edit: TrialEdit,
    { test, raises }: Catch,
    neighbours: Neighbour[] = [],
  ): Promise<FalsifierVerdict> {
    const checks = [this.#clean.get(test)!];
    const trial = { ...edit, ...(raises && { raises }), checks, neighbours, module: edit.files[0]!.file };
    return (await settleTrials([trial], this.context))[0]!.verdict;
  }

  /** What the clean runs leave unknown, for a report. */
  notes(): string[] {
    if (this.tests.length === 0) return ["msdmd finds no test in this project; see `tests` in msdmd.json"];
    const unheard = [...this.#clean].filter(([, { passes }]) => !passes);
    const [test, example] = unheard.find(([, { clean }]) => hasFailed(clean)) ?? unheard[0] ?? [];
    if (!test || !example) return [];
    return [
      `${unheard.length} of ${this.tests.length} tests are skipped or do not pass here, so they can catch nothing; such as ${test.check.id}: ${saidBy(example.clean.outcome)}`,
    ];
  }

  #mayNotice(test: SuiteTest, { files }: TrialEdit): boolean {
    const clean = this.#clean.get(test);
    return !clean || (hasPass(clean.clean) && files.some(({ file }) => clean.mayRead(file)));
  }

  #limitMs(tests: SuiteTest[]): number {
    const runs = tests.flatMap((test) => this.#clean.get(test)?.clean ?? []);
    if (runs.length < tests.length) return Infinity;
    const startMs = Math.max(...runs.map(({ wallMs, durationMs }) => wallMs - durationMs));
    return MARGIN_MS + SLOWEST_RATIO * runs.reduce((sum, { durationMs }) => sum + durationMs, startMs);
  }

  #reactionOf(edit: TrialEdit, tests: SuiteTest[], runs: Map<SuiteTest, ScratchRun>): Reaction {
    const reaction: Reaction = { catches: [], crashes: [], passed: [], unheard: [], isLoaded: false };
    for (const test of tests) {
      const clean = this.#clean.get(test)?.clean;
      const run = runs.get(test) ?? clean!;
      const { outcome, observed } = run;
      if (clean?.outcome.status === "PASS" && outcome.status !== "PASS") {
        const verdict = this.#judge(edit, test, run);
        if (typeof verdict === "string") reaction.crashes.push({ test, message: verdict });
        else reaction.catches.push(verdict);
      } else if (clean && outcome.status !== "PASS" && losesPass(clean, run)) {
        const message = `${test.check.id} fails with it, but does not pass whole without it either`;
        reaction.crashes.push({ test, message });
      } else {
        if (outcome.status !== "PASS" || outcome.note) reaction.unheard.push({ test, why: saidBy(outcome) });
        if (!hasPass(run)) continue;
        reaction.passed.push(test);
        reaction.isLoaded ||=
          observed.everything || edit.files.some(({ file }) => observed.read.includes(file));
      }
    }
    const breadth = ({ test, raises, blunt }: Catch): number[] => [
      Number(!test.call),
      Number(!!blunt),
      Number(!!raises),
      Number(test.check.target!.type === "suite"),
      this.#clean.get(test)!.clean.observed.read.length,
    ];
    reaction.catches.sort((a, b) => compare(breadth(a), breadth(b)));
    return reaction;
  }

  /** A string is why the failure is no catch. */
  #judge({ files }: TrialEdit, test: SuiteTest, run: ScratchRun): Catch | string {
    const { sources } = this.context;
    const ending = endingOf(run.outcome, sources);
    const raises = ending.kind === "thrown" && { raises: ending.exception.name };
    const verdict = judge(run, test.check, { files, ...raises }, sources);
    if (verdict.status !== "caught") return verdict.message;
    return { test, assertion: verdict.assertion, ...raises, ...(verdict.blunt && { blunt: verdict.blunt }) };
  }
}

export function isNoticed({ catches, crashes }: Reaction): boolean {
  return catches.length + crashes.length > 0;
}

function checksOf(tests: SuiteTest[]): SuiteTest["check"][] {
  return tests.map(({ check }) => check);
}

function hasFailed({ outcome }: ScratchRun): boolean {
  return outcome.status === "FAIL" || outcome.status === "ERROR";
}

/** A suite that does not pass whole may still hold tests that do. */
function hasPass({ outcome, tests = [] }: ScratchRun): boolean {
  return outcome.status === "PASS" || tests.some((test) => test.outcome.status === "PASS");
}

function losesPass(clean: ScratchRun, run: ScratchRun): boolean {
  const passes = ({ tests = [] }: ScratchRun): string[] =>
    tests.flatMap(({ key, outcome }) => (outcome.status === "PASS" ? key : []));
  const kept = new Set(passes(run));
  return passes(clean).some((key) => !kept.has(key));
}

function saidBy(outcome: Outcome): string {
  if (outcome.status === "PASS") return outcome.note ?? "";
  if (outcome.status === "FAIL") return `it fails (${firstLine(outcome.assertion.message)})`;
  return `${outcome.status === "SKIP" ? "it is skipped" : "it does not pass"} (${firstLine(outcome.message)})`;
}

function compare(a: number[], b: number[]): number {
  return a.map((each, at) => each - b[at]!).find(Boolean) ?? 0;
}
