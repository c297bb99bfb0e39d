// Takes contracts through mutation: the clean runs, then their falsifiers, then the search.
import { relative } from "node:path";
import pLimit from "p-limit";
import type { Declaration } from "../model/declaration.js";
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
import { contractVerdict, type ContractWork } from "./verdict.js";
import { checksByContract } from "./verifying/neighbours.js";
import { type FalsifiedGraph, FalsifierTrials } from "./verifying/trials.js";

/** So many contracts are tried in one copy, and share their controls. An interruption loses the groups under way. */
const MOST_IN_A_GROUP = 24;

export interface MutationJob {
  project: FalsifiedGraph;
  contracts: Declaration[];
  quick: boolean;
  /** No falsifier is then found blunt for failing the check of another contract. */
  skipsNeighbours: boolean;
  /** For suggestions: the search tries only so many mutants, so its score means nothing. */
  mostTried?: number | undefined;
  signal: AbortSignal;
  onProgress: (progress: MutationProgress) => void;
}

export interface ConcludedWork extends ContractWork {
  verdict: ContractMutation;
}

/** In the order given. An interruption leaves some out. */
export async function runMutation(job: MutationJob, context: JobContext): Promise<ConcludedWork[]> {
  const { project, contracts, quick } = job;
  const { config, copies, sources, notes } = context;
  const { minScore = 0 } = config.mutation;
  const jobs = copies.pool.size;
  const progress = new ProgressCounter(contracts.length, job.onProgress);
  const isQuick = quick && minScore === 0;
  if (quick && !isQuick) notes.add('"mutation.minScore" needs every mutant tried, so --quick searched too');
  const policy = { sources, waivers: config.waivers.mutants, jobs, progress, mostTried: job.mostTried };
  const searched = once((check: CleanCheck) => new SearchedCheck(check, context));
  const checksOf = checksByContract(project.graph.checks);
  const trials = new FalsifierTrials(project, context, checksOf, job.skipsNeighbours);

  async function begin(contract: Declaration, clean: Map<Check, CleanCheck>): Promise<ContractWork> {
    const own = checksOf(contract.id);
    const ran = own.flatMap((check) => clean.get(check) ?? []);
    const [checks, obstacle] = [ran.filter(({ passes }) => passes), obstacleIn(own, ran, config)];
    const isSearched = !obstacle && !isQuick;
    const search = isSearched ? new ContractSearch(contract, checks.map(searched), policy) : undefined;
    await search?.prepare();
    progress.surveyed();
    return { contract, cleanRuns: ran.map((each) => each.clean), checks, obstacle, search };
  }

  const finished = new Set<ContractWork>();
  async function finish(group: ContractWork[]): Promise<void> {
    const tried = await trials.tryAll(group);
    for (const [at, work] of group.entries()) {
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
    const checks = new Set(contracts.flatMap(({ id }) => checksOf(id).filter(({ target }) => target)));
    const shares = dealOut([...groupBy([...checks], ({ file }) => file).values()], jobs);
    const cleanRuns = await Promise.all(shares.map((share) => CleanCheck.runAll(share.flat(), context)));
    const clean = new Map(cleanRuns.flatMap((each) => [...each]));
    works = await Promise.all(contracts.map((contract) => begin(contract, clean)));
    const limit = pLimit(jobs);
    await Promise.all(groupsOf(works, jobs).map((group) => limit(finish, group)));
  } catch (error) {
    // Ctrl-C reaches the helper processes too, so anything may fail after it.
    if (!job.signal.aborted) throw error;
  }
  if (works.some(({ obstacle, search }) => obstacle ?? search?.obstacle))
    for (const path of copies.layout.tooLarge)
      notes.add(
        `${relative(copies.layout.root, path)} was left out of the scratch copy: git does not track it, and it is over ${MOST_IGNORED_MIB} MiB`,
      );
  // A check that a later contract found flaky takes its catches from the earlier ones.
  return works
    .filter((work) => finished.has(work))
    .map((work) => ({ ...work, verdict: contractVerdict(work, config) }));
}

/** Groups of about one size, enough for every worker. Contracts of one module stay together, since they are neighbours. */
function groupsOf(works: ContractWork[], jobs: number): ContractWork[][] {
  const count = Math.ceil(works.length / (MOST_IN_A_GROUP * jobs)) * jobs;
  return dealOut([...groupBy(works, ({ contract }) => contract.file).values()].flat(), count);
}

/** At most `count` runs of neighbouring items, of about one size. */
function dealOut<Item>(items: Item[], count: number): Item[][] {
  const size = Math.ceil(items.length / count);
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}
