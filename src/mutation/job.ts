// Takes contracts through mutation: the clean runs, then their falsifiers, then the search.
import pLimit from "p-limit";
import { type Declaration, provenBy } from "../model/declaration.js";
import type { Execution } from "../model/execution.js";
import type { Check } from "../model/graph.js";
import { groupBy } from "../model/lists/group-by.js";
import type { ContractMutation } from "../model/mutation.js";
import { CleanCheck, obstacleIn } from "./clean-check.js";
import type { JobContext } from "./context.js";
import { once } from "./once.js";
import { ProgressCounter } from "./progress.js";
import type { MutationProgress } from "./report.js";
import { MOST_IGNORED_MIB } from "./scratch/layout.js";
import { ContractSearch } from "./search/contract-search.js";
import { SearchedCheck } from "./search/searched-check.js";
import { contractVerdict } from "./verdict.js";
import { type FalsifiedGraph, FalsifierTrials, type TriedFalsifiers } from "./verifying/trials.js";

/** With `mutation.build`, this many contracts share one build for their comment-only control. */
const CONTRACTS_PER_CONTROL = 12;

export interface MutationJob {
  project: FalsifiedGraph;
  contracts: Declaration[];
  quick: boolean;
  signal: AbortSignal;
  onProgress: (progress: MutationProgress) => void;
}

/** One contract on its way through the job. */
export interface ContractWork {
  contract: Declaration;
  /** Of each of its checks, on the unedited copy. */
  cleanRuns: Execution[];
  /** Those that pass on the clean copy. */
  checks: CleanCheck[];
  /** Why no edit can be tried. */
  obstacle: string | undefined;
  search: ContractSearch | undefined;
  /** Absent where the contract has no file of falsifiers. */
  falsifiers?: TriedFalsifiers | undefined;
}

export interface ConcludedWork extends ContractWork {
  verdict: ContractMutation;
}

/** In the order given. An interruption leaves some out. */
export async function runMutation(job: MutationJob, context: JobContext): Promise<ConcludedWork[]> {
  const { project, contracts, quick } = job;
  const { config, copies, sources, notes } = context;
  const { minScore = 0, build } = config.mutation;
  const jobs = copies.pool.size;
  const progress = new ProgressCounter(contracts.length, job.onProgress);
  const isQuick = quick && minScore === 0;
  if (quick && !isQuick) notes.add('"mutation.minScore" needs every mutant tried, so --quick searched too');
  const policy = { sources, waivers: config.waivers.mutants, jobs, progress };
  const cleanRun = once((check: Check) => CleanCheck.run(check, context));
  const searched = once((check: CleanCheck) => new SearchedCheck(check, context));
  const claims = groupBy(
    project.graph.checks.flatMap((check) => provenBy(check).map((id) => ({ id, check }))),
    ({ id }) => id,
  );
  const checksOf = (id: string): Check[] => claims.get(id)?.map(({ check }) => check) ?? [];
  const trials = new FalsifierTrials(project, context, { checksOf, cleanRun, searched });

  async function begin(contract: Declaration): Promise<ContractWork> {
    const own = checksOf(contract.id);
    const ran = await Promise.all(own.filter(({ target }) => target).map(cleanRun));
    const [checks, obstacle] = [ran.filter(({ passes }) => passes), obstacleIn(own, ran, config)];
    const isSearched = !obstacle && !isQuick;
    const search = isSearched ? new ContractSearch(contract, checks.map(searched), policy) : undefined;
    await search?.prepare();
    progress.surveyed();
    return { contract, cleanRuns: ran.map(({ clean }) => clean), checks, obstacle, search };
  }

  const finished = new Set<ContractWork>();
  async function finish(lot: ContractWork[]): Promise<void> {
    const tried = await trials.tryAll(lot);
    for (const [at, work] of lot.entries()) {
      work.falsifiers = tried[at];
      await work.search?.pursue();
      copies.stopIfInterrupted();
      finished.add(work);
      progress.concluded(contractVerdict(work, config).verified);
    }
  }

  let works: ContractWork[] = [];
  try {
    trials.prepare(contracts);
    works = await Promise.all(contracts.map(begin));
    const size =
      build !== undefined && isQuick ? Math.min(CONTRACTS_PER_CONTROL, Math.ceil(works.length / jobs)) : 1;
    const lots = groupBy(works.keys(), (at) => Math.floor(at / size));
    // A few at a time, so that an interruption finds most of the work in finished contracts.
    const limit = pLimit(jobs);
    await Promise.all(
      [...lots.values()].map((lot) =>
        limit(
          finish,
          lot.map((at) => works[at]!),
        ),
      ),
    );
  } catch (error) {
    // Ctrl-C reaches the helper processes too, so anything may fail after it.
    if (!job.signal.aborted) throw error;
  }
  if (works.some(({ obstacle, search }) => obstacle ?? search?.obstacle))
    for (const path of copies.layout.tooLarge)
      notes.add(
        `${path} was left out of the scratch copy: git ignores it, and it is over ${MOST_IGNORED_MIB} MiB`,
      );
  // A check that a later contract found flaky takes its catches from the earlier ones.
  return works
    .filter((work) => finished.has(work))
    .map((work) => ({ ...work, verdict: contractVerdict(work, config) }));
}
