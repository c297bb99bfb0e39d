// One check under mutation: its clean run, which code it reaches, and what it makes of each mutant.
import { readFileSync } from "node:fs";
import { canRunWarm } from "../frameworks/node-test/warm.js";
import { sharedSurfacesOf } from "../executor/surfaces.js";
import { timeoutOf } from "../model/declaration.js";
import type { Check } from "../model/graph.js";
import { groupBy } from "../model/group-by.js";
import type { Outcome } from "../model/outcome.js";
import type { Memory, Recollection } from "./memory.js";
import { type Verdict, verdictOf } from "./rule.js";
import type { Laboratory } from "./scratch/laboratory.js";
import type { Order, Run } from "./scratch/station.js";
import type { Sources } from "./sources.js";
import type { Candidate, Planting, Subject } from "./subject.js";

/** A mutant may take this many times as long as the clean run, and a little more. */
const SLOWDOWN = 5;
const WARM_SLACK_MS = 1000;
/** A check in a process of its own may start others, and a mutant may lead it to do so where the clean code did not. */
const OWN_PROCESS_SLACK_MS = 3000;
const LOAD_SLACK_MS = 5000;

export interface Surroundings {
  laboratory: Laboratory;
  sources: Sources;
  memory: Memory;
  defaultTimeoutMs: number;
  trials: { run: number; reused: number };
}

export class Witness {
  /** It has given two answers to one question, so none of its answers is evidence. */
  isFlaky = false;
  readonly #pending = new Map<string, Promise<unknown>>();

  constructor(
    readonly check: Check,
    readonly clean: Run,
    readonly around: Surroundings,
  ) {}

  /** Learns, in one run, which parts of these files the check executes. */
  async survey(subjects: Subject[]): Promise<void> {
    const unknown = subjects.filter((subject) => !this.#about(subject).reach);
    if (unknown.length === 0) return;
    await this.#once(`survey ${unknown.map(({ file }) => file).join()}`, async () => {
      const { laboratory } = this.around;
      const log = laboratory.newLog();
      const plantings = unknown.map((subject, tag) => subject.probed(log, tag));
      const order = { check: this.check, plantings, timeoutMs: this.#ownTimeoutMs() * SLOWDOWN };
      const rehearsed = await this.#rehearse(order);
      const outcome = rehearsed?.status === "PASS" ? rehearsed : (await laboratory.run(order)).outcome;
      const fired = groupBy(readFileSync(log, "utf8").split("\n"), (line) => Number.parseInt(line));
      if (outcome.status === "PASS") {
        for (const [tag, subject] of unknown.entries())
          this.#about(subject).reach = [
            ...new Set(fired.get(tag)?.map((line) => Number(line.split(" ")[1]))),
          ];
      } else if (unknown.length > 1) await Promise.all(unknown.map((subject) => this.survey([subject])));
      else
        this.#about(unknown[0]!).reach = (await this.#passes(unknown[0]!.commented())) ? "anywhere" : "text";
    });
  }

  /** Where the probes disturb the check, any mutant may be reached. */
  reaches({ subject, probes: [first, last] }: Candidate): boolean {
    const { reach } = this.#about(subject);
    return (
      reach === "anywhere" || (Array.isArray(reach) && reach.some((probe) => first <= probe && probe <= last))
    );
  }

  /** It fails at any edit to the file, as one that compares a checksum does, so its failures say nothing of behaviour. */
  readsAsText(subject: Subject): boolean {
    return this.#about(subject).reach === "text";
  }

  /** Whether the planted file is the code that the check runs. */
  async noticesForcedFailure(subject: Subject): Promise<boolean> {
    const known = this.#about(subject);
    known.runsIt ??= await this.#once(`force ${subject.file}`, async () => {
      if (this.readsAsText(subject)) return false;
      const rehearsed = await this.#rehearse({ check: this.check, plantings: [subject.forcedToFail()] });
      if (rehearsed && rehearsed.status !== "PASS") return true;
      const isNoticed = !(await this.#passes(subject.forcedToFail()));
      // It reaches the file by a way that the warm process does not see.
      if (rehearsed && isNoticed) known.needsOwnProcess = true;
      return isNoticed;
    });
    return known.runsIt;
  }

  verdict(candidate: Candidate): Promise<Verdict> {
    return this.#once(candidate.mutant.id, async () => {
      const { verdicts } = this.#about(candidate.subject);
      const known = verdicts[candidate.mutant.id];
      if (!(await this.noticesForcedFailure(candidate.subject))) return { status: "unreached" };
      const verdict = known ?? (await this.#try(candidate));
      this.around.laboratory.stopIfInterrupted();
      this.around.trials[known ? "reused" : "run"]++;
      verdicts[candidate.mutant.id] = verdict;
      this.around.memory.saveSoon();
      return verdict;
    });
  }

  /** Repeats a kill in a fresh process, then a run with a harmless edit. Returns the kill if both come out as before. */
  confirm(candidate: Candidate): Promise<Verdict | undefined> {
    return this.#once(`confirm ${candidate.mutant.id}`, async () => {
      const known = this.#about(candidate.subject);
      const { id } = candidate.mutant;
      if (known.confirmed.includes(id)) return known.verdicts[id];
      const { laboratory, sources } = this.around;
      const again = await laboratory.run({
        check: this.check,
        plantings: [candidate.subject.mutated(candidate)],
      });
      const verdict = await verdictOf(again.outcome, candidate.erases, sources);
      this.isFlaky ||= verdict.status === "survived" || !(await this.#passes(candidate.subject.commented()));
      if (this.isFlaky) this.around.memory.forget(this.check);
      if (this.isFlaky || verdict.status !== "killed" || verdict.flaw) return undefined;
      known.confirmed.push(id);
      return (known.verdicts[id] = verdict);
    });
  }

  async #try(candidate: Candidate): Promise<Verdict> {
    const { subject, erases } = candidate;
    const planting = subject.mutated(candidate);
    const rehearsed = this.#about(subject).needsOwnProcess
      ? undefined
      : await this.#rehearse(this.#bounded(planting, WARM_SLACK_MS));
    const { outcome, isBuildFailure } = rehearsed
      ? { outcome: rehearsed, isBuildFailure: false }
      : await this.around.laboratory.run(this.#bounded(planting, OWN_PROCESS_SLACK_MS));
    const failedToLoad = outcome.status === "ERROR" && outcome.reason === "load";
    if (failedToLoad && (isBuildFailure || !(await subject.dialect.compiles(subject.file, planting.text))))
      return { status: "invalid" };
    return verdictOf(outcome, erases, this.around.sources);
  }

  /** A warm process serves a check that touches nothing outside its memory, and passes there as it does alone. */
  async #rehearse(order: Order): Promise<Outcome | undefined> {
    const { check, clean, around } = this;
    const isSuited = await this.#once("warm", async () => {
      const isContained =
        !clean.observed.everything &&
        clean.observed.written.length === 0 &&
        sharedSurfacesOf(check).length === 0;
      return (
        isContained &&
        canRunWarm(check) &&
        (await around.laboratory.rehearse({ check, plantings: [] }))?.status === "PASS"
      );
    });
    // A rehearsal's time includes the imports.
    const timeoutMs = order.timeoutMs && order.timeoutMs + clean.wallMs;
    return isSuited ? around.laboratory.rehearse({ ...order, ...(timeoutMs && { timeoutMs }) }) : undefined;
  }

  #bounded(planting: Planting, slackMs: number): Order {
    const { durationMs, wallMs } = this.clean;
    const timeoutMs = Math.min(this.#ownTimeoutMs(), durationMs * SLOWDOWN + slackMs);
    return {
      check: this.check,
      plantings: [planting],
      timeoutMs,
      wallMs: wallMs * SLOWDOWN + slackMs + LOAD_SLACK_MS,
    };
  }

  async #passes(...plantings: Planting[]): Promise<boolean> {
    return (await this.around.laboratory.run({ check: this.check, plantings })).outcome.status === "PASS";
  }

  #ownTimeoutMs(): number {
    return (timeoutOf(this.check) ?? 0) * 1000 || this.around.defaultTimeoutMs;
  }

  #about({ file }: Subject): Recollection {
    return this.around.memory.about(this.clean, file);
  }

  /** Contracts that share a check share its answers. */
  #once<Answer>(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!this.#pending.has(question)) this.#pending.set(question, ask());
    return this.#pending.get(question) as Promise<Answer>;
  }
}
