// Runs a contract's checks against one falsifier in one scratch copy, and after a catch, the neighbouring checks.
import { languageOf } from "../../languages/index.js";
import type { Check } from "../../model/graph.js";
import type { FalsifierVerdict } from "../../model/mutation.js";
import type { Observed, Outcome } from "../../model/outcome.js";
import type { CleanCheck } from "../clean-check.js";
import type { JobContext } from "../context.js";
import type { ScratchRun, ScratchRunner } from "../scratch/runner.js";
import { judge } from "./judge.js";
import type { PreparedFalsifier } from "./prepare.js";

/** A rehearsal that takes longer than this is given up for a real run, which has the check's own timeout. */
const REHEARSAL_MS = 5000;

/** A check of contracts that are unrelated to the one being verified. */
export interface Neighbour {
  check: Check;
  contracts: string[];
}

export interface FalsifierTrial {
  prepared: PreparedFalsifier;
  neighbours: Neighbour[];
  /** The file that declares the contract. */
  module: string;
  context: JobContext;
}

export interface FalsifierAttempt {
  trial: FalsifierTrial;
  /** A catch still has to pass its control. */
  verdict: FalsifierVerdict;
  catcher?: CleanCheck;
  /** The neighbours that did not pass. */
  upset: (Neighbour & { outcome: Outcome })[];
  observed: Observed[];
}

export function attempt(trial: FalsifierTrial, checks: CleanCheck[]): Promise<FalsifierAttempt> {
  const { prepared, neighbours, context } = trial;
  const { edits } = prepared;
  const everyCheck = [...checks, ...neighbours].map(({ check }) => check);
  return context.copies.lend(everyCheck, edits, async (runner) => {
    const result: FalsifierAttempt = {
      trial,
      verdict: { status: "missed", message: "" },
      upset: [],
      observed: [],
    };
    for (const own of checks) {
      const verdict = await tryCheck(own, trial, runner, result.observed);
      if (weightOf(verdict) > weightOf(result.verdict))
        Object.assign(result, { verdict }, verdict.status === "caught" && { catcher: own });
      if (verdict.status !== "caught" || verdict.blunt) continue;
      for (const neighbour of neighbours) {
        const startedAt = performance.now();
        const { outcome, observed } = await runner.run({ ...neighbour, edits });
        context.runs.neighbours++;
        context.runs.neighbourMs += Math.round(performance.now() - startedAt);
        result.observed.push(observed);
        if (outcome.status !== "PASS") result.upset.push({ ...neighbour, outcome });
      }
      break;
    }
    return result;
  });
}

/** A catch counts when it comes twice, and the second time always in a real run. */
async function tryCheck(
  own: CleanCheck,
  trial: FalsifierTrial,
  runner: ScratchRunner,
  observed: Observed[],
): Promise<FalsifierVerdict> {
  const { prepared, context } = trial;
  const request = own.against(prepared.edits);
  const judged = (run: Pick<ScratchRun, "outcome" | "isBuildFailure">): Promise<FalsifierVerdict> => {
    context.runs.falsifiers++;
    return judge(run, own.check, prepared, context.sources);
  };
  const real = async (): Promise<FalsifierVerdict> => {
    const run = await runner.run(request);
    observed.push(run.observed);
    return judged(run);
  };
  // A warm process can swap only modules, and not the data that they read.
  const canRehearse =
    own.isContained && prepared.files.every(({ file }) => languageOf(file) === languageOf(own.check.file));
  const outcome = canRehearse ? await runner.rehearse({ ...request, timeoutMs: REHEARSAL_MS }) : undefined;
  const rehearsed = outcome && (await judged({ outcome, isBuildFailure: false }));
  const first = rehearsed?.status === "caught" ? rehearsed : await real();
  if (first.status !== "caught") return first;
  const second = await real();
  if (second.status === "caught") return second;
  // A rehearsal may differ from a real run for reasons of its own, which are not the check's fault.
  if (first === rehearsed) return second;
  if (second.status === "missed") {
    own.isFlaky = true;
    context.cache.forget(own.check);
  }
  const message = `${own.check.id} failed with it once, and not in the same way again; make the check deterministic`;
  return { status: "inconclusive", cause: "not-repeatable", message };
}

function weightOf(verdict: FalsifierVerdict): number {
  if (verdict.status === "caught") return verdict.blunt ? 2 : 3;
  return verdict.status === "inconclusive" ? 1 : 0;
}
