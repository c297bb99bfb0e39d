// Tries one contract's checks on generated mutants: those of its own module, and behind a facade those of others.
import pLimit from "p-limit";
import type { Declaration } from "../../model/declaration.js";
import type { MutantStatus } from "../../model/mutation.js";
import type { ProgressCounter } from "../progress.js";
import { strongest } from "../report.js";
import type { SourceReader } from "../sources.js";
import type { Candidate, MutableFile } from "./mutable-file.js";
import { likeliestFirst } from "./order.js";
import type { SearchedCheck } from "./searched-check.js";

// === CONTRACTS ===
// id: mutants_need_leave_to_touch_a_surface
//   given: a check that mutates a shared surface or does not say, and no --allow for it
//   then: no generated mutant runs under that check, and the report counts those left out
//   class: safety
// === END CONTRACTS ===

export interface MutantFinding {
  candidate: Candidate;
  status: MutantStatus;
  /** The id of the check. */
  killedBy?: string;
}

export interface SearchPolicy {
  sources: SourceReader;
  /** Reasons, by mutant id. */
  waivers: Record<string, string>;
  /** How many of one contract's mutants may be under way at once. */
  jobs: number;
  progress: ProgressCounter;
  /** Only so many mutants are tried at a time, those likeliest to break the promise. */
  mostTried?: number | undefined;
}

export class ContractSearch {
  readonly findings: MutantFinding[] = [];
  readonly modules: MutableFile[] = [];
  /** Mutants that have no result, because a check that reaches them may not run on generated code. */
  readonly leftOut: Candidate[] = [];
  /** Mutants that a check reaches, beyond the policy's `mostTried`. */
  readonly unlikely: Candidate[] = [];
  /** Why no mutant could be tried. */
  obstacle: string | undefined;
  #waiting: Candidate[] = [];

  constructor(
    readonly contract: Declaration,
    readonly checks: SearchedCheck[],
    readonly policy: SearchPolicy,
  ) {}

  /** Shows that the declaring module is what the checks run, and finds which of its mutants they reach. */
  async prepare(): Promise<void> {
    const module = await this.policy.sources.module(this.contract.file);
    if (typeof module === "string") return void (this.obstacle = module);
    if (module.candidates.length === 0) return void this.modules.push(module);
    const noticed = await Promise.all(
      this.checks.map((searched) =>
        searched.survey([module]).then(() => searched.noticesForcedFailure(module)),
      ),
    );
    if (noticed.includes(true)) return this.#admit([module]);
    this.obstacle = this.checks.some((searched) => searched.readsAsText(module))
      ? `its checks fail at any edit to ${module.file}, even a new comment, so a failure says nothing about behaviour; add a check that runs the code`
      : `its checks still pass when ${module.file} is forced to fail, so they do not run it; have a check import and call it, or if they run a built copy, set "mutation.build" in msdmd.json`;
  }

  async pursue(): Promise<void> {
    if (this.obstacle) return;
    await this.#tryWaiting();
    if (!this.#isFacade()) return;
    this.#admit(await this.#modulesBehind());
    await this.#tryWaiting();
  }

  /** No mutant of the declaring module changed what the checks exercise, so the promise is kept somewhere else. */
  #isFacade(): boolean {
    const inFunctions = this.findings.filter(({ candidate }) => candidate.scope !== "");
    const isOnlyImported =
      inFunctions.length > 0 && inFunctions.every(({ status }) => status === "unreached");
    const mayDelegate = !isOnlyImported && this.modules.some(({ analysis }) => analysis.imports);
    const showsBehaviour = ({ status, candidate: { erases, scope, operator } }: MutantFinding): boolean =>
      status === "killed"
        ? !erases
        : status === "survived" &&
          (operator === "emptied-body" || (!erases && (scope !== "" || !mayDelegate)));
    return this.leftOut.length === 0 && !this.findings.some(showsBehaviour);
  }

  /** The other source files in which the checks reach a mutant. */
  async #modulesBehind(): Promise<MutableFile[]> {
    const { sources } = this.policy;
    const files = [...sources.products].filter(
      (file) => file !== this.contract.file && this.checks.some(({ base }) => base.mayRead(file)),
    );
    const modules = (await Promise.all(files.map(sources.module))).filter(
      (each): each is MutableFile => typeof each !== "string" && each.candidates.length > 0,
    );
    await Promise.all(
      this.checks.map((searched) =>
        searched.survey(modules.filter(({ file }) => searched.base.mayRead(file))),
      ),
    );
    return modules.filter(({ candidates }) => candidates.some((each) => this.#reaching(each).length > 0));
  }

  #admit(modules: MutableFile[]): void {
    const { waivers, progress, sources, mostTried = Infinity } = this.policy;
    this.modules.push(...modules);
    const reached: Candidate[] = [];
    for (const candidate of modules.flatMap(({ candidates }) => candidates)) {
      if (this.#reaching(candidate).length === 0) this.findings.push({ candidate, status: "unreached" });
      else if (Object.hasOwn(waivers, candidate.mutant.id))
        this.findings.push({ candidate, status: "waived" });
      else reached.push(candidate);
    }
    const checks = this.checks.map(({ check }) => check);
    const ordered =
      reached.length > mostTried
        ? likeliestFirst(reached, this.contract, checks, (file) => sources.text(file))
        : reached;
    for (const [at, candidate] of ordered.entries()) {
      (at < mostTried ? this.#waiting : this.unlikely).push(candidate);
      if (at < mostTried) progress.plan(this.#costOf(candidate));
    }
  }

  async #tryWaiting(): Promise<void> {
    const limit = pLimit(this.policy.jobs);
    await Promise.all(this.#waiting.splice(0).map((candidate) => limit(() => this.#try(candidate))));
  }

  async #try(candidate: Candidate): Promise<void> {
    const reaching = this.#reaching(candidate);
    const allowed = reaching.filter(({ forbiddenSurfaces }) => forbiddenSurfaces.length === 0);
    const finding: MutantFinding = { candidate, status: "unreached" };
    const isSettled = (): boolean => finding.status === "killed" || finding.status === "invalid";
    for (const searched of allowed) {
      finding.status = strongest([finding.status, await searched.statusOf(candidate)]);
      if (finding.status === "killed") finding.killedBy = searched.check.id;
      if (isSettled()) break;
    }
    if (isSettled() || allowed.length === reaching.length) this.findings.push(finding);
    else this.leftOut.push(candidate);
    this.policy.progress.finish(this.#costOf(candidate));
  }

  #reaching(candidate: Candidate): SearchedCheck[] {
    const { file } = candidate.module;
    return this.checks.filter(
      (searched) =>
        (file === this.contract.file || searched.base.mayRead(file)) && searched.reaches(candidate),
    );
  }

  #costOf(candidate: Candidate): number {
    return this.#reaching(candidate).reduce((sum, { base }) => sum + base.clean.wallMs, 0);
  }
}
