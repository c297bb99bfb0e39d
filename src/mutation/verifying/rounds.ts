// Makes the runs of several trials in one scratch copy: each batch of edits, its repeat, and the controls that they share.
import type { Check } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { FalsifierVerdict } from "../../model/mutation.js";
import type { CleanCheck } from "../clean-check.js";
import type { JobContext } from "../context.js";
import { ProbeLog } from "../probe-log.js";
import type { ScratchRun, ScratchRunner } from "../scratch/runner.js";
import { judge } from "./judge.js";
import { checksOf, dealIntoBatches, type Trial } from "./trial.js";
import { controlOf, repeatOf, type Variant, type SlipWatch } from "./variants.js";

/** All that was seen of one trial. */
export interface TrialAttempt {
  trial: Trial;
  /** The other trials whose edits were in place at the same time. */
  company: Trial[];
  /** Of its checks and neighbours, with the edits exactly as they are written. */
  first: Map<Check, ScratchRun>;
  /** The most that one of its checks made of that run. */
  verdict: FalsifierVerdict;
  catcher?: CleanCheck;
  /** Absent where the first run was inconclusive. */
  repeat?: VariantRun;
  /** Absent unless the first run was a catch. */
  control?: VariantRun;
}

export interface VariantRun {
  variant: Variant;
  runs: Map<Check, ScratchRun>;
  log: ProbeLog;
}

export class Round {
  /** Without `isWatched`, the variants hold only comments: no probe, and no watcher of slips. */
  constructor(
    readonly runner: ScratchRunner,
    readonly context: JobContext,
    readonly isWatched: boolean,
  ) {}

  /** The controls come last, so they also show up a check that has started to fail for good. */
  async run(trials: Trial[]): Promise<TrialAttempt[]> {
    const batches: TrialAttempt[][] = [];
    for (const batch of dealIntoBatches(trials)) batches.push(await this.#tryBatch(batch));
    await this.#runControls(batches.filter((batch) => batch.some(({ catcher }) => catcher)));
    return batches.flat();
  }

  async #tryBatch(trials: Trial[]): Promise<TrialAttempt[]> {
    const { sources, runs } = this.context;
    const checks = [...new Set(trials.flatMap(checksOf))];
    const own = new Set(trials.flatMap((trial) => trial.checks.map(({ check }) => check)));
    const first = await this.runner.run({ checks, edits: trials.flatMap(({ edits }) => edits) });
    for (const [check, { durationMs }] of first) {
      runs[own.has(check) ? "falsifiers" : "neighbours"]++;
      if (!own.has(check)) runs.neighbourMs += Math.round(durationMs);
    }
    const attempts = trials.map((trial): TrialAttempt => {
      const [best] = trial.checks
        .map((each) => ({ each, verdict: judge(first.get(each.check)!, each.check, trial, sources) }))
        .sort((a, b) => weightOf(b.verdict) - weightOf(a.verdict));
      const { each, verdict } = best!;
      const company = trials.filter((other) => other !== trial);
      return { trial, company, first, verdict, ...(verdict.status === "caught" && { catcher: each }) };
    });

    // A missed edit is run again too, since its probes tell whether the checks came near it.
    const open = attempts.filter(({ verdict }) => verdict.status !== "inconclusive");
    if (open.length === 0) return attempts;
    const log = this.context.copies.newLog();
    const variant = await repeatOf(
      open.map(({ trial }) => trial),
      sources,
      this.#watch(log),
    );
    const repeated = await this.runner.run({ checks: repeatedIn(open), edits: variant.edits });
    runs.falsifiers += repeated.size;
    const repeat = { variant, runs: repeated, log: new ProbeLog(log) };
    for (const attempt of open) attempt.repeat = repeat;
    return attempts;
  }

  /**
   * A test may pass only after another, so a control selects the very tests of a run that failed: those of the first
   * run where a neighbour failed or other batches ran the same, and otherwise the fewer of the repeat.
   */
  async #runControls(batches: TrialAttempt[][]): Promise<void> {
    if (batches.length === 0) return;
    const caught = batches.flat().flatMap(({ trial, catcher }) => (catcher ? trial : []));
    const log = this.context.copies.newLog();
    const variant = await controlOf(caught, this.context.sources, this.#watch(log));
    const keyOf = (checks: Check[]): string =>
      checks
        .map(({ file, id }) => `${file} ${id}`)
        .sort()
        .join("\n");
    const firstOf = (batch: TrialAttempt[]): Check[] => [...batch[0]!.first.keys()];
    const alike = groupBy(batches, (batch) => keyOf(firstOf(batch)));
    const selectionOf = (batch: TrialAttempt[]): Check[] =>
      alike.get(keyOf(firstOf(batch)))!.length > 1 || batch.some(hasFailedNeighbour)
        ? firstOf(batch)
        : repeatedIn(batch.filter(({ repeat }) => repeat));
    const results = new Map<TrialAttempt[], Map<Check, ScratchRun>>();
    for (const sharing of groupBy(batches, (batch) => keyOf(selectionOf(batch))).values()) {
      const runs = await this.runner.run({ checks: selectionOf(sharing[0]!), edits: variant.edits });
      this.context.runs.controls += runs.size;
      results.set(sharing.flat(), runs);
    }
    const shared = new ProbeLog(log);
    for (const [attempts, runs] of results)
      for (const attempt of attempts) if (attempt.catcher) attempt.control = { variant, runs, log: shared };
  }

  #watch(log: string): SlipWatch | undefined {
    const { home, layout } = this.runner.copy;
    return this.isWatched ? { log, folder: home + layout.top } : undefined;
  }
}

/** Only the check that caught an edit is repeated, so that the probes speak of it and of no other. */
function repeatedIn(attempts: TrialAttempt[]): Check[] {
  const checks = attempts.flatMap(({ catcher, trial }) => (catcher ? [catcher] : trial.checks));
  return [...new Set(checks.map(({ check }) => check))];
}

function hasFailedNeighbour({ trial, first, catcher }: TrialAttempt): boolean {
  return !!catcher && trial.neighbours.some(({ check }) => first.get(check)!.outcome.status !== "PASS");
}

function weightOf(verdict: FalsifierVerdict): number {
  if (verdict.status === "caught") return verdict.blunt ? 2 : 3;
  return verdict.status === "inconclusive" ? 1 : 0;
}
