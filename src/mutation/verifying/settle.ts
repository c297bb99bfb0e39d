// Takes trials to their verdicts. They are tried together first, and one that this leaves in doubt is tried again alone.
import type { FalsifierVerdict } from "../../model/mutation.js";
import type { JobContext } from "../context.js";
import type { ScratchRunner } from "../scratch/runner.js";
import { withBluntness } from "./bluntness.js";
import { refusalOf } from "./confirm.js";
import { type TrialAttempt, Round } from "./rounds.js";
import { checksOf, type Trial, type TrialResult } from "./trial.js";
import { hasFired } from "./variants.js";

/** The results are in the order given. */
export async function settleTrials(trials: Trial[], context: JobContext): Promise<TrialResult[]> {
  if (trials.length === 0) return [];
  return context.copies.lend(trials.flatMap(checksOf), [], (runner) => settle(trials, runner, context, true));
}

async function settle(
  trials: Trial[],
  runner: ScratchRunner,
  context: JobContext,
  isWatched: boolean,
): Promise<TrialResult[]> {
  const alone = async (trial: Trial, watched: boolean): Promise<TrialResult> =>
    (await settle([trial], runner, context, watched))[0]!;

  async function resultOf(attempt: TrialAttempt): Promise<TrialResult> {
    const { trial, verdict, catcher } = attempt;
    if (isEntangled(attempt)) return alone(trial, isWatched);
    const observed = checksOf(trial).map((check) => attempt.first.get(check)!.observed);
    if (verdict.status === "missed")
      return { verdict: { ...verdict, message: whyMissed(attempt) }, observed, isLasting: true };
    if (!catcher) return { verdict, observed, isLasting: false };

    const confirmed = attempt as Required<TrialAttempt>;
    const refusal = refusalOf(confirmed, context.sources, runner.copy.root);
    if (!refusal) {
      const { needsOwnControl, ...result } = withBluntness(confirmed, context);
      return needsOwnControl && trials.length > 1 ? alone(trial, isWatched) : { ...result, observed };
    }
    if (refusal.isFlaky) {
      catcher.isFlaky = true;
      context.cache.forget(catcher.check);
    } else {
      const wasDamaged = refusal.suspect === "probes-or-copy" && runner.copy.findsDamagedPackages();
      // The control and the watcher's log are shared, so the fault may be another trial's.
      if (trials.length > 1 || wasDamaged) return alone(trial, isWatched);
      if (refusal.suspect && confirmed.repeat.variant.probed.size > 0) return alone(trial, false);
    }
    const others = trial.checks.filter(
      (each) => each !== catcher && attempt.first.get(each.check)!.outcome.status !== "PASS",
    );
    const next = others.length > 0 ? await alone({ ...trial, checks: others }, true) : undefined;
    const best: FalsifierVerdict = next?.verdict.status === "caught" ? next.verdict : refusal.verdict;
    return { verdict: best, observed: [...observed, ...(next?.observed ?? [])], isLasting: false };
  }

  const results = new Map<Trial, TrialResult>();
  for (const attempt of await new Round(runner, context, isWatched).run(trials))
    results.set(attempt.trial, await resultOf(attempt));
  return trials.map((trial) => results.get(trial)!);
}

/** Batches are dealt by what the clean code reads. Broken code may read more, or take down the process that it shares. */
function isEntangled({ trial, company, first, verdict }: TrialAttempt): boolean {
  if (company.length === 0) return false;
  if (verdict.status === "inconclusive" && verdict.cause !== "timeout") return true;
  const foreign = company.flatMap(({ edits }) => edits.map(({ file }) => file));
  return checksOf(trial).some((check) => {
    const { outcome, observed } = first.get(check)!;
    return (
      outcome.status !== "PASS" &&
      (observed.everything || foreign.some((file) => observed.read.includes(file)))
    );
  });
}

/** Each cause has its own remedy. */
function whyMissed({ trial: { edits, checks }, repeat }: TrialAttempt): string {
  const { variant, log, runs } = repeat!;
  const files = edits.map(({ file }) => file);
  const areProbesSound = checks.every(({ check }) => runs.get(check)!.outcome.status === "PASS");
  const fired = (file: string, which: "loaded" | "reached"): boolean | undefined =>
    areProbesSound ? hasFired(variant, log, file, which) : undefined;
  if (!files.some((file) => fired(file, "loaded") ?? checks.some((check) => check.mayRead(file))))
    return `its checks never load ${files.join(" or ")}; have one use it, or if they run a built copy, set "mutation.build" in msdmd.json`;
  if (files.every((file) => fired(file, "reached") === false))
    return `its checks never run the edited code; add an input that meets the contract's "given"`;
  return `no assertion notices it: either no input meets the contract's "given" in a way that the edit changes, or nothing asserts its "then"`;
}
