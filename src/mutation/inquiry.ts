// Finds out whether one contract's checks notice breakage: first in its own module, then in what else they run.
import pLimit from "p-limit";
import type { Declaration } from "../model/declaration.js";
import { strongest } from "./report.js";
import type { Earning, MutantStatus } from "../model/mutation.js";
import { likeliestFirst } from "./order.js";
import type { Verdict } from "./rule.js";
import type { Sources } from "./sources.js";
import type { Candidate, Subject } from "./subject.js";
import type { Tally } from "./tally.js";
import type { Witness } from "./witness.js";

export interface Finding {
  candidate: Candidate;
  status: MutantStatus;
  kills: { witness: Witness; verdict: Verdict & { status: "killed" } }[];
}

export interface Policy {
  sources: Sources;
  /** Reasons, by mutant id. */
  waivers: Record<string, string>;
  stopsAtFirstKill: boolean;
  /** How many of one contract's mutants may be under way at once. */
  width: number;
  tally: Tally;
}

export class Inquiry {
  readonly findings: Finding[] = [];
  readonly subjects: Subject[] = [];
  earnedBy: Earning | undefined;
  /** Why no mutant could be tried. */
  obstacle: string | undefined;
  isComplete = true;
  #waiting: Candidate[] = [];

  constructor(
    readonly contract: Declaration,
    readonly witnesses: Witness[],
    readonly policy: Policy,
  ) {}

  /** Shows that the declaring module is what the checks run, and finds which of its mutants they reach. */
  async prepare(): Promise<void> {
    const subject = await this.policy.sources.subject(this.contract.file);
    if (typeof subject === "string") return void (this.obstacle = subject);
    if (subject.candidates.length === 0) return void this.subjects.push(subject);
    const noticed = await Promise.all(
      this.witnesses.map((witness) =>
        witness.survey([subject]).then(() => witness.noticesForcedFailure(subject)),
      ),
    );
    if (noticed.includes(true)) return this.#admit([subject]);
    this.obstacle = this.witnesses.some((witness) => witness.readsAsText(subject))
      ? `its checks fail at any edit to ${subject.file}, even a new comment, so a failure says nothing about behaviour; add a check that runs the code`
      : `its checks still pass when ${subject.file} is forced to fail, so they do not run it; have a check import and call it, or if they run a built copy, set "mutation.build" in msdmd.json`;
  }

  async pursue(): Promise<void> {
    if (this.obstacle) return;
    await this.#tryWaiting();
    if (this.#hasVerdict()) return;
    const others = await this.#otherSubjects();
    await Promise.all(
      this.witnesses.map((witness) => witness.survey(others.filter((each) => mayRun(witness, each.file)))),
    );
    this.#admit(
      others.filter(({ candidates }) => candidates.some((each) => this.#reaching(each).length > 0)),
    );
    await this.#tryWaiting();
  }

  /** A change in behaviour that went unnoticed is a verdict too. A facade's own constants are not its behaviour. */
  #hasVerdict(): boolean {
    const inFunctions = this.findings.filter(({ candidate }) => candidate.scope !== "");
    const isOnlyImported =
      inFunctions.length > 0 && inFunctions.every(({ status }) => status === "unreached");
    const mayBeFacade = !isOnlyImported && this.subjects.some(({ analysis }) => analysis.imports);
    const isBehaviour = ({ erases, scope }: Candidate): boolean => !erases && (scope !== "" || !mayBeFacade);
    const isIgnored = ({ status, candidate }: Finding): boolean =>
      status === "survived" && (isBehaviour(candidate) || candidate.operator === "emptied-body");
    return !!this.earnedBy || this.witnesses.some(({ isFlaky }) => isFlaky) || this.findings.some(isIgnored);
  }

  async #otherSubjects(): Promise<Subject[]> {
    const { sources } = this.policy;
    const files = [...sources.products].filter(
      (file) => file !== this.contract.file && this.witnesses.some((each) => mayRun(each, file)),
    );
    const subjects = await Promise.all(files.map((file) => sources.subject(file)));
    return subjects.filter((each): each is Subject => typeof each !== "string" && each.candidates.length > 0);
  }

  #admit(subjects: Subject[]): void {
    const { waivers, sources, tally } = this.policy;
    this.subjects.push(...subjects);
    const reached: Candidate[] = [];
    for (const candidate of subjects.flatMap(({ candidates }) => candidates)) {
      if (this.#reaching(candidate).length === 0)
        this.findings.push({ candidate, status: "unreached", kills: [] });
      else if (Object.hasOwn(waivers, candidate.mutant.id))
        this.findings.push({ candidate, status: "waived", kills: [] });
      else reached.push(candidate);
    }
    const checks = this.witnesses.map(({ check }) => check);
    this.#waiting = likeliestFirst(reached, this.contract, checks, (file) => sources.text(file));
    for (const candidate of reached) tally.plan(this.#costOf(candidate));
  }

  /** Mutants run side by side but are heard in order, so the one that earns the rung does not depend on timing. */
  async #tryWaiting(): Promise<void> {
    const { width, stopsAtFirstKill, tally } = this.policy;
    const waiting = this.#waiting.splice(0);
    const limit = pLimit(width);
    const started: Promise<Finding>[] = [];
    for (const [at, candidate] of waiting.entries()) {
      for (const next of waiting.slice(started.length, stopsAtFirstKill ? at + width : undefined)) {
        started.push(limit(() => this.#try(next)));
        // An interruption is heard from the first one awaited.
        started.at(-1)!.catch(() => {});
      }
      const finding = await started[at]!;
      this.findings.push(finding);
      this.earnedBy ??= await this.#earning(finding, candidate);
      if (!this.earnedBy || !stopsAtFirstKill) continue;
      this.isComplete &&= at === waiting.length - 1;
      for (const spared of waiting.slice(started.length)) tally.drop(this.#costOf(spared));
      await Promise.all(started);
      return;
    }
  }

  async #try(candidate: Candidate): Promise<Finding> {
    const finding: Finding = { candidate, status: "unreached", kills: [] };
    for (const witness of this.#reaching(candidate)) {
      const verdict = await witness.verdict(candidate);
      finding.status = strongest([finding.status, verdict.status]);
      if (verdict.status === "killed") finding.kills.push({ witness, verdict });
      // Another check may yet kill it, or kill it in a way that qualifies.
      if (
        verdict.status === "invalid" ||
        (verdict.status === "killed" && (!verdict.flaw || candidate.erases))
      )
        break;
    }
    this.policy.tally.finish(this.#costOf(candidate));
    return finding;
  }

  async #earning({ kills }: Finding, candidate: Candidate): Promise<Earning | undefined> {
    const kill = kills.find(({ verdict, witness }) => !verdict.flaw && !witness.isFlaky);
    const confirmed = await kill?.witness.confirm(candidate);
    if (!kill || confirmed?.status !== "killed") return undefined;
    const { check } = kill.witness;
    const { assertion } = confirmed;
    // A model's counterexample may have no frame in the project.
    const place = assertion.file ? {} : { file: check.file, line: check.line };
    return { mutant: candidate.mutant, check: check.id, assertion: { ...assertion, ...place } };
  }

  #reaching(candidate: Candidate): Witness[] {
    const { file } = candidate.subject;
    return this.witnesses.filter(
      (witness) => (file === this.contract.file || mayRun(witness, file)) && witness.reaches(candidate),
    );
  }

  #costOf(candidate: Candidate): number {
    return this.#reaching(candidate).reduce((sum, { clean }) => sum + clean.wallMs, 0);
  }
}

function mayRun({ clean: { observed } }: Witness, file: string): boolean {
  return observed.everything || observed.read.includes(file);
}
