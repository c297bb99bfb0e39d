// Tries contracts against their falsifiers and mutants, recording nothing. `mutate` and `falsify` both build on it.
import { availableParallelism } from "node:os";
import { Evidence } from "../../evidence/evidence.js";
import { redacted, redactorFor } from "../../evidence/secrets.js";
import type { Declaration } from "../../model/declaration.js";
import type { Execution } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import { CleanCheck } from "../../mutation/clean-check.js";
import { type JobContext, openContext } from "../../mutation/context.js";
import { type ConcludedWork, runMutation } from "../../mutation/job.js";
import type { MutationProgress } from "../../mutation/report.js";
import { searchNotes } from "../../mutation/search/summary.js";
import { type CachedTrials, type InputDigest, TrialCache } from "../../mutation/trial-cache.js";
import { cacheFile } from "../../project/cache-file.js";
import type { Overlay } from "../../project/tree.js";
import type { Project } from "../reading/project.js";

// === CONTRACTS ===
// id: rerun_tries_only_what_changed
//   given: a second mutate after one module's check was weakened
//   then: that check's mutants are tried again, and the other module's are not
//   class: evidence
// === END CONTRACTS ===

export interface TrialOptions {
  jobs?: number | undefined;
  deny?: string[] | undefined;
  /** The shared surfaces that generated mutants may touch; `hmmm` for checks that do not say. */
  allow?: string[] | undefined;
  timeoutScale?: number | undefined;
  /** The report then holds the contracts that were finished. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: MutationProgress) => void) | undefined;
}

export interface TriedContracts extends Pick<JobContext, "trials" | "runs"> {
  concluded: ConcludedWork[];
  versions: Record<string, string>;
  notes: string[];
}

/** How a job differs from trying the project as it is on disk. */
export interface TreeOptions {
  /** The files that `project` holds otherwise than the disk does. Nothing is remembered of such a job. */
  overlay?: Overlay | undefined;
  /** False: no remembered trial is used, and none is kept. */
  remembers?: boolean | undefined;
}

export async function tryContracts(
  project: Project,
  contracts: Declaration[],
  options: TrialOptions &
    TreeOptions & { quick?: boolean | undefined; skipsNeighbours?: boolean | undefined; mostTried?: number },
): Promise<TriedContracts> {
  const { quick = false, skipsNeighbours = false, onProgress = () => {} } = options;
  return inCopies(project, options, async (context, signal) => {
    const concluded = await runMutation(
      { project, contracts, quick, skipsNeighbours, mostTried: options.mostTried, signal, onProgress },
      context,
    );
    const { trials, runs, copies } = context;
    const notes = [...context.notes, ...searchNotes(concluded.flatMap(({ search }) => search ?? []))];
    return { concluded, trials, runs, versions: copies.versions(), notes };
  });
}

/** Runs the checks that resolve as one batch, with no edit. After an interruption there are no results. */
export function runInCopy(
  project: Project,
  checks: Check[],
  options: TrialOptions & TreeOptions,
): Promise<Execution[]> {
  return inCopies(project, { ...options, remembers: false }, async (context, signal) => {
    try {
      const clean = await CleanCheck.runAll(
        checks.filter(({ target }) => target),
        context,
      );
      return [...clean.values()].map((each) => each.clean);
    } catch (error) {
      if (signal.aborted) return [];
      throw error;
    }
  });
}

/** Lends `work` the scratch copies of one job, and removes them afterwards. */
export async function inCopies<Result>(
  project: Project,
  options: TrialOptions & TreeOptions,
  work: (context: JobContext, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { jobs = availableParallelism(), deny = [], timeoutScale = 1, overlay, remembers = true } = options;
  const { signal = new AbortController().signal } = options;
  // The cache goes by the files on disk.
  const cache =
    remembers && !overlay && !process.env["MSDMD_NO_CACHE"]
      ? cacheOf(project, timeoutScale)
      : new TrialCache({ read: () => undefined, write() {}, look: () => () => "" });
  const allow = (options.allow ?? []).map((surface) => surface.toLowerCase());
  const hide = redactorFor(project.tree);
  const redact = <Value>(value: Value): Value => redacted(value, hide);
  const context = await openContext(project, {
    jobs,
    signal,
    cache,
    allow,
    overlay,
    deny,
    timeoutScale,
    redact,
  });
  const result = await work(context, signal).finally(() => context.copies.close());
  cache.save();
  return result;
}

function cacheOf(project: Project, timeoutScale: number): TrialCache {
  const look = (): InputDigest => {
    const evidence = new Evidence(project);
    // Hashed now, so that an edit made later is not taken for what was tried.
    for (const path of project.tree.paths) evidence.hashOf(path);
    evidence.saveHashes();
    return (checks, observed, files) => [evidence.digestOf(checks, [observed], files), timeoutScale].join();
  };
  return new TrialCache({ ...cacheFile<CachedTrials>(project.root, "mutants"), look });
}
