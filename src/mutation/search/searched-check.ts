// One check in the search: which code it reaches, and what it makes of each mutant.
import { sharedSurfacesOf } from "../../executor/surfaces.js";
import { timeoutOf } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import type { MutantStatus } from "../../model/mutation.js";
import type { Outcome } from "../../model/outcome.js";
import type { CleanCheck } from "../clean-check.js";
import type { JobContext } from "../context.js";
import { endingOf } from "../failure.js";
import { ProbeLog } from "../probe-log.js";
import type { RunRequest, ScratchRun } from "../scratch/runner.js";
import type { EditedFile } from "../text-edits.js";
import type { CachedSearch } from "../trial-cache.js";
import type { Candidate, MutableFile } from "./mutable-file.js";

/** A mutant may take this many times as long as the clean run, and a little more. */
const SLOWDOWN = 5;
const WARM_SLACK_MS = 1000;
/** A check in a process of its own may start others, and a mutant may lead it to do so where the clean code did not. */
const OWN_PROCESS_SLACK_MS = 3000;
const LOAD_SLACK_MS = 5000;
const STATUSES: Record<string, MutantStatus> = {
  passed: "survived",
  noticed: "killed",
  timeout: "timed-out",
};

export class SearchedCheck {
  readonly check: Check;
  /** What it mutates, or may, that `--allow` does not name. Nobody chose a mutant, so none runs under such a check. */
  readonly forbiddenSurfaces: string[];
  readonly #pending = new Map<string, Promise<unknown>>();

  constructor(
    readonly base: CleanCheck,
    readonly context: JobContext,
  ) {
    this.check = base.check;
    this.forbiddenSurfaces = sharedSurfacesOf(base.check).filter((each) => !context.allow.includes(each));
  }

  /** Learns, in one run, which parts of these files the check executes. */
  async survey(modules: MutableFile[]): Promise<void> {
    const unknown = modules.filter((module) => !this.#about(module).reach);
    if (unknown.length === 0) return;
    await this.#once(`survey ${unknown.map(({ file }) => file).join()}`, async () => {
      const { copies } = this.context;
      const log = copies.newLog();
      const edits = unknown.map((module, tag) => module.probed(log, tag));
      const request = { ...this.base.against(edits), timeoutMs: this.#ownTimeoutMs() * SLOWDOWN };
      const rehearsed = await this.#rehearse(request);
      const outcome = rehearsed?.status === "PASS" ? rehearsed : (await this.#run(request)).outcome;
      const probes = new ProbeLog(log);
      if (outcome.status === "PASS") {
        for (const [tag, module] of unknown.entries()) this.#about(module).reach = [...probes.fired(tag)];
      } else if (unknown.length > 1) await Promise.all(unknown.map((module) => this.survey([module])));
      else this.#about(unknown[0]!).reach = (await this.#passesCommented(unknown[0]!)) ? "anywhere" : "text";
    });
  }

  /** Where the probes disturb the check, any mutant may be reached. */
  reaches({ module, probes: [first, last] }: Candidate): boolean {
    const { reach } = this.#about(module);
    return (
      reach === "anywhere" || (Array.isArray(reach) && reach.some((probe) => first <= probe && probe <= last))
    );
  }

  /** It fails at any edit to the file, as one that compares a checksum does, so its failures say nothing of behaviour. */
  readsAsText(module: MutableFile): boolean {
    return this.#about(module).reach === "text";
  }

  /** Whether the planted file is the code that the check runs. */
  async noticesForcedFailure(module: MutableFile): Promise<boolean> {
    const known = this.#about(module);
    if (this.forbiddenSurfaces.length > 0)
      return known.reach === "anywhere" || typeof known.reach?.[0] === "number";
    known.runsIt ??= await this.#once(`force ${module.file}`, async () => {
      if (this.readsAsText(module)) return false;
      const rehearsed = await this.#rehearse(this.base.against([module.forcedToFail()]));
      if (rehearsed && rehearsed.status !== "PASS") return true;
      const isNoticed = !(await this.#passes(module.forcedToFail()));
      // It reaches the file by a way that the warm process does not see.
      if (rehearsed && isNoticed) known.needsOwnProcess = true;
      return isNoticed;
    });
    return known.runsIt;
  }

  statusOf(candidate: Candidate): Promise<MutantStatus> {
    return this.#once(candidate.mutant.id, async () => {
      const { statuses } = this.#about(candidate.module);
      const known = statuses[candidate.mutant.id];
      if (!(await this.noticesForcedFailure(candidate.module))) return "unreached";
      const status = known ?? (await this.#try(candidate));
      this.context.copies.stopIfInterrupted();
      this.context.trials[known ? "reused" : "run"]++;
      statuses[candidate.mutant.id] = status;
      this.context.cache.saveSoon();
      return status;
    });
  }

  async #try(candidate: Candidate): Promise<MutantStatus> {
    const { module } = candidate;
    const edited = module.mutated(candidate);
    const rehearsed = this.#about(module).needsOwnProcess
      ? undefined
      : await this.#rehearse(this.#bounded(edited, WARM_SLACK_MS));
    const { outcome, isBuildFailure } = rehearsed
      ? { outcome: rehearsed, isBuildFailure: false }
      : await this.#run(this.#bounded(edited, OWN_PROCESS_SLACK_MS));
    const failedToLoad = outcome.status === "ERROR" && outcome.reason === "load";
    if (failedToLoad && (isBuildFailure || !(await module.reader.compiles(module.file, edited.text))))
      return "invalid";
    return STATUSES[endingOf(outcome, this.context.sources).kind] ?? "crashed";
  }

  /** A warm process serves a check that touches nothing outside its memory, and passes there as it does alone. */
  async #rehearse(request: RunRequest): Promise<Outcome | undefined> {
    const { base, context } = this;
    const isSuited = await this.#once(
      "warm",
      async () => base.isContained && (await context.copies.rehearse(this.check, []))?.status === "PASS",
    );
    // A rehearsal's time includes the imports.
    const timeoutMs = request.timeoutMs && request.timeoutMs + base.clean.wallMs;
    return isSuited ? context.copies.rehearse(this.check, request.edits, timeoutMs) : undefined;
  }

  #bounded(edited: EditedFile, slackMs: number): RunRequest {
    const { durationMs, wallMs } = this.base.clean;
    const timeoutMs = Math.min(this.#ownTimeoutMs(), durationMs * SLOWDOWN + slackMs);
    return {
      ...this.base.against([edited]),
      timeoutMs,
      wallMs: wallMs * SLOWDOWN + slackMs + LOAD_SLACK_MS,
    };
  }

  async #run(request: RunRequest): Promise<ScratchRun> {
    return (await this.context.copies.run(request)).get(this.check)!;
  }

  async #passes(...edits: EditedFile[]): Promise<boolean> {
    return (await this.#run(this.base.against(edits))).outcome.status === "PASS";
  }

  #passesCommented(module: MutableFile): Promise<boolean> {
    return this.#passes(module.commented());
  }

  #ownTimeoutMs(): number {
    return (timeoutOf(this.check) ?? this.context.config.timeout) * 1000;
  }

  #about({ file }: MutableFile): CachedSearch {
    return this.context.cache.about(this.base.clean, file);
  }

  /** Contracts that share a check share its answers. */
  #once<Answer>(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (!this.#pending.has(question)) this.#pending.set(question, ask());
    return this.#pending.get(question) as Promise<Answer>;
  }
}
