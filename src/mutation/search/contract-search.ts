// Finds out whether one contract's checks notice breakage: first in its own module, then in what else they run.
import pLimit from "p-limit";
import type { Declaration } from "../../model/declaration.js";
import { strongest } from "../report.js";
import type { Earning, MutantStatus } from "../../model/mutation.js";
import { isCondition, wholeConditionsFirst } from "./conditions.js";
import { hasVerdict, otherModules } from "./facade.js";
import { likeliestFirst } from "./order.js";
import type { MutantVerdict } from "./rule.js";
import type { SourceReader } from "../sources.js";
import type { Candidate, MutableFile } from "./mutable-file.js";
import type { ProgressCounter } from "../progress.js";
import type { SearchedCheck } from "./searched-check.js";

/** For one contract under `--quick`. A mutant costs one trial for each check that reaches it. */
export const MOST_QUICK_TRIALS = 30;

export interface MutantFinding {
  candidate: Candidate;
  status: MutantStatus;
  kills: { searched: SearchedCheck; verdict: MutantVerdict & { status: "killed" } }[];
}

export interface SearchPolicy {
  sources: SourceReader;
  /** Reasons, by mutant id. */
  waivers: Record<string, string>;
  /** After the first qualifying kill only conditions are tried, and there is a limit of trials. */
  isQuick: boolean;
  /** How many of one contract's mutants may be under way at once. */
  width: number;
  progress: ProgressCounter;
}

export class ContractSearch {
  readonly findings: MutantFinding[] = [];
  readonly modules: MutableFile[] = [];
  earnedBy: Earning | undefined;
  /** Why no mutant could be tried. */
  obstacle: string | undefined;
  /** Mutants that the checks reach and that have not been tried, likeliest first. */
  untried: Candidate[] = [];
  /** `--quick` had its kill before every mutant had been tried. */
  stoppedEarly = false;
  #trialsLeft = MOST_QUICK_TRIALS;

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
    await this.#tryUntilEarned();
    if (!hasVerdict(this) && this.untried.length === 0) await this.#followFacade();
    this.stoppedEarly = this.untried.length > 0;
    if (this.earnedBy) await this.#tryConditions();
    for (const candidate of this.untried) this.policy.progress.drop(this.#costOf(candidate));
  }

  async #followFacade(): Promise<void> {
    const others = await otherModules(this);
    await Promise.all(
      this.checks.map((searched) =>
        searched.survey(others.filter((each) => searched.base.mayRead(each.file))),
      ),
    );
    this.#admit(
      others.filter(({ candidates }) => candidates.some((each) => this.#reaching(each).length > 0)),
    );
    await this.#tryUntilEarned();
  }

  #admit(modules: MutableFile[]): void {
    const { waivers, sources, progress } = this.policy;
    this.modules.push(...modules);
    const reached: Candidate[] = [];
    for (const candidate of modules.flatMap(({ candidates }) => candidates)) {
      if (this.#reaching(candidate).length === 0)
        this.findings.push({ candidate, status: "unreached", kills: [] });
      else if (Object.hasOwn(waivers, candidate.mutant.id))
        this.findings.push({ candidate, status: "waived", kills: [] });
      else reached.push(candidate);
    }
    const checks = this.checks.map(({ check }) => check);
    this.untried = likeliestFirst(reached, this.contract, checks, (file) => sources.text(file));
    for (const candidate of reached) progress.plan(this.#costOf(candidate));
  }

  /** Mutants run side by side but are heard in order, so the one that earns the rung does not depend on timing. */
  async #tryUntilEarned(): Promise<void> {
    const { width, isQuick } = this.policy;
    const waiting = this.#affordable(this.untried);
    const limit = pLimit(width);
    const started: Promise<MutantFinding>[] = [];
    let heard = 0;
    for (const candidate of waiting) {
      for (const next of waiting.slice(started.length, isQuick ? heard + width : undefined)) {
        started.push(limit(() => this.#try(next, "verdict")));
        // An interruption is heard from the first one awaited.
        started.at(-1)!.catch(() => {});
      }
      const finding = await started[heard++]!;
      this.findings.push(finding);
      this.#trialsLeft -= this.#reaching(candidate).length;
      this.earnedBy ??= await this.#earning(finding, candidate);
      if (this.earnedBy && isQuick) break;
    }
    await Promise.all(started);
    this.untried = this.untried.slice(heard);
  }

  /** One kill says little, so a reader is shown which decisions could change unnoticed. */
  async #tryConditions(): Promise<void> {
    const conditions = this.untried.filter((each) => isCondition(each) && each.scope !== "");
    const chosen = this.#affordable(conditions.sort(wholeConditionsFirst));
    this.findings.push(...(await Promise.all(chosen.map((each) => this.#try(each, "conditions")))));
    this.untried = this.untried.filter((each) => !chosen.includes(each));
  }

  /** The first of these that the limit of `--quick` allows. */
  #affordable(candidates: Candidate[]): Candidate[] {
    if (!this.policy.isQuick) return candidates;
    let left = this.#trialsLeft;
    return candidates.filter((each) => {
      const isAllowed = left > 0;
      left -= this.#reaching(each).length;
      return isAllowed;
    });
  }

  async #try(candidate: Candidate, purpose: "verdict" | "conditions"): Promise<MutantFinding> {
    const finding: MutantFinding = { candidate, status: "unreached", kills: [] };
    for (const searched of this.#reaching(candidate)) {
      const verdict = await searched.verdict(candidate, purpose);
      finding.status = strongest([finding.status, verdict.status]);
      if (verdict.status === "killed") finding.kills.push({ searched, verdict });
      // Another check may yet kill it, or kill it in a way that qualifies.
      if (
        verdict.status === "invalid" ||
        (verdict.status === "killed" && (!verdict.flaw || candidate.erases))
      )
        break;
    }
    this.policy.progress.finish(this.#costOf(candidate));
    return finding;
  }

  async #earning({ kills }: MutantFinding, candidate: Candidate): Promise<Earning | undefined> {
    const kill = kills.find(({ verdict, searched }) => !verdict.flaw && !searched.isFlaky);
    const confirmed = await kill?.searched.confirm(candidate);
    if (!kill || confirmed?.status !== "killed") return undefined;
    const { check } = kill.searched;
    const { assertion } = confirmed;
    // A model's counterexample may have no frame in the project.
    const place = assertion.file ? {} : { file: check.file, line: check.line };
    return { mutant: candidate.mutant, check: check.id, assertion: { ...assertion, ...place } };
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
