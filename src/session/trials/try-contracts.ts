// Tries contracts against their falsifiers and mutants, recording nothing. `mutate` and `falsify` both build on it.
import { availableParallelism } from "node:os";
import { Evidence } from "../../evidence/evidence.js";
import { redactor } from "../../evidence/secrets.js";
import type { Declaration } from "../../model/declaration.js";
import { type JobContext, openContext } from "../../mutation/context.js";
import { type ConcludedWork, runMutation } from "../../mutation/job.js";
import type { MutationProgress } from "../../mutation/report.js";
import { searchNotes } from "../../mutation/search/summary.js";
import { type CachedTrials, type InputDigest, TrialCache } from "../../mutation/trial-cache.js";
import { cacheFile } from "../../project/cache-file.js";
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

/** `overlay` has the files that `project` holds otherwise than the disk does. */
export async function tryContracts(
  project: Project,
  contracts: Declaration[],
  options: TrialOptions & { quick?: boolean | undefined; overlay?: ReadonlyMap<string, Buffer> },
): Promise<TriedContracts> {
  const { jobs = availableParallelism(), deny = [], timeoutScale = 1, quick = false, overlay } = options;
  const { signal = new AbortController().signal, onProgress = () => {} } = options;
  // The cache goes by the files on disk.
  const cache = overlay
    ? new TrialCache({ read: () => undefined, write() {}, look: () => () => "" })
    : cacheOf(project, timeoutScale);
  const redact = redactor(process.env);
  const allow = (options.allow ?? []).map((surface) => surface.toLowerCase());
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
  const { copies, trials, runs, notes } = context;
  const concluded = await runMutation({ project, contracts, quick, signal, onProgress }, context).finally(
    () => copies.close(),
  );
  cache.save();
  for (const note of searchNotes(concluded.flatMap(({ search }) => search ?? []))) notes.add(note);
  return { concluded, trials, runs, versions: copies.versions(), notes: [...notes] };
}

function cacheOf(project: Project, timeoutScale: number): TrialCache {
  const look = (): InputDigest => {
    const evidence = new Evidence(project);
    // Hashed now, so that an edit made later is not taken for what was tried.
    for (const path of project.tree.paths) evidence.hashOf(path);
    evidence.saveHashes();
    return (checks, observed, files) =>
      [evidence.digestOf(checks, [observed], files), process.version, timeoutScale].join();
  };
  return new TrialCache({ ...cacheFile<CachedTrials>(project.root, "mutants"), look });
}
