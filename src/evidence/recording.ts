// Makes one job's receipt: looks at the project before the job, and binds the results after it.
import { getSystemErrorMap } from "node:util";
import { Binder } from "./inputs/binder.js";
import { fileKey } from "./inputs/dependencies.js";
import { outputFiles } from "./inputs/outputs.js";
import { CurrentInputs, withoutTools } from "./inputs/current.js";
import { Snapshot } from "./inputs/snapshot.js";
import { tidyReceipts } from "./receipts/tidy.js";
import { isReceiptId, nextReceiptId } from "./receipts/id.js";
import { keptMutation, keptResult } from "./receipts/kept-text.js";
import {
  type Ledger,
  listReceipts,
  markUnrecorded,
  RECEIPTS_FOLDER,
  writeReceipt,
} from "./receipts/store.js";
import { redacted, redactorFor } from "./secrets.js";
import type { Config, Isolation } from "../model/config.js";
import type { Execution } from "../model/execution.js";
import { groupBy } from "../model/lists/group-by.js";
import type { ContractMutation } from "../model/mutation.js";
import { mergeObserved, type Observed } from "../model/outcome.js";
import type { InputKey, Receipt, StoredResult } from "./receipts/receipt.js";
import { failsRun, totalsOf } from "../model/reports/run.js";
import { type Shard, shardName } from "../model/shard.js";
import { repositoryOf } from "../project/git/repository.js";
import type { Tree } from "../project/tree.js";
import { productsOf } from "./inputs/file-sets.js";
import type { HashCache } from "./inputs/hash-cache.js";
import { checkoutOf } from "./machine/key.js";
import type { Machine } from "./machine/machine.js";
import type { EvidenceGraph } from "../model/graph.js";
import { VERSION } from "../model/version.js";
import { resultOf } from "./results.js";

// === CONTRACTS ===
// id: lost_failure_revives_no_pass
//   given: a pass, then a failing run on a disk with no room for its receipt
//   then: the run says so, nothing half-written is left, and the pass no longer counts
//   class: evidence
//
// id: interrupted_run_says_nothing_more
//   given: a run that is interrupted
//   then: its receipt holds the checks that had finished, and no other
//   class: evidence
// === END CONTRACTS ===

export interface RecordedProject {
  root: string;
  tree: Tree;
  config: Config;
  graph: EvidenceGraph;
}

export interface RecordedJob {
  kind: Receipt["kind"];
  shard?: Shard | undefined;
  isolation?: Isolation | undefined;
  seed?: number | undefined;
  /** Files that the job's caller writes, from the working directory. */
  outputs?: string[] | undefined;
  /** Nothing will run, so there is no need to look at the files. */
  idle?: boolean;
}

export interface JobResults {
  executions?: Execution[] | undefined;
  /** `restsOn` names the other contracts whose checks had a say in the verdict. */
  mutations?: { verdict: ContractMutation; observed: Observed[]; restsOn?: string[] }[];
  versions: Record<string, string>;
  interrupted: boolean;
}

export class Recording {
  readonly #startedAt = new Date().toISOString();
  readonly #seen: string[];
  readonly #commit: string | null;
  readonly #before: Snapshot | undefined;

  constructor(
    readonly project: RecordedProject,
    readonly hashes: HashCache,
    readonly machine: Machine,
    readonly job: RecordedJob,
    readonly known: Ledger | undefined,
  ) {
    const { root, tree } = project;
    this.#seen = [...new Set(listReceipts(root).map(({ id }) => id))];
    this.#commit = commitOf(root);
    this.#before = job.idle ? undefined : new Snapshot(hashes.look(), withoutTools(tree.paths));
  }

  /**
   * `voided` says, by id, why a result does not count.
   * A receipt that cannot be written costs the job its evidence, not its verdict.
   */
  finish(results: JobResults): { receipt?: string; notes: string[]; voided: Map<string, string> } {
    const { root, graph } = this.project;
    const receipt = this.#receiptOf(results);
    const voided = new Map(
      [...receipt.results, ...receipt.mutations].flatMap(({ id, voided: why }) => (why ? [[id, why]] : [])),
    );
    this.hashes.save();
    try {
      writeReceipt(root, receipt);
    } catch (error) {
      const { errno = 0, message } = error as NodeJS.ErrnoException;
      const isBadNews = receipt.results.some(failsRun) || receipt.mutations.some(({ verified }) => !verified);
      const effect =
        isBadNews && markUnrecorded(root, receipt.id)
          ? "no earlier pass counts until its check runs again"
          : "`msdmd status` will not know of these results";
      const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
      return { voided, notes: [`no receipt was written to ${RECEIPTS_FOLDER} (${cause}): ${effect}`] };
    }
    tidyReceipts(
      root,
      receipt,
      new Set([...graph.contracts, ...graph.checks].map(({ id }) => id)),
      this.known,
    );
    const notes = [...groupBy(voided.keys(), (id) => voided.get(id))].map(([why, [first, ...rest]]) => {
      return `void as evidence: ${first}${rest.length > 0 ? ` and ${rest.length} more` : ""}, since ${why}`;
    });
    return { receipt: receipt.id, notes, voided };
  }

  #receiptOf(results: JobResults): Receipt {
    const { config, graph } = this.project;
    const { kind, shard, seed, isolation = config.isolation } = this.job;
    const previous = this.#seen.find(isReceiptId) ?? null;
    const bound = this.#bind(results);
    return {
      schemaVersion: 1,
      id: nextReceiptId(previous),
      kind,
      previous,
      seen: this.#seen,
      startedAt: this.#startedAt,
      finishedAt: new Date().toISOString(),
      commit: this.#commit,
      versions: { msdmd: VERSION, ...results.versions },
      platform: `${process.platform}-${process.arch}`,
      checkout: checkoutOf(this.machine.hash),
      isolation,
      ...(shard && { shard: shardName(shard) }),
      ...(seed !== undefined && { seed }),
      interrupted: results.interrupted,
      waivers: config.waivers,
      totals: totalsOf(bound.results),
      declared: {
        contracts: graph.contracts,
        checks: graph.checks.map(({ id }) => id),
      },
      ...bound,
    };
  }

  #bind({
    executions = [],
    mutations = [],
  }: JobResults): Pick<Receipt, "results" | "mutations" | "inputs" | "outputs" | "products"> {
    const { root, tree, config, graph } = this.project;
    const outputs = outputFiles(root, tree.paths, this.job.outputs);
    if (!this.#before) return { results: [], mutations: [], inputs: [], outputs };
    const after = new CurrentInputs(this.hashes.look(), tree.paths, graph, config);
    const observations = [
      ...executions.map(({ observed }) => observed),
      ...mutations.flatMap(({ observed }) => observed),
    ];
    const products = productsOf(
      this.#before,
      after,
      [...new Set(observations)],
      this.job.isolation === "session",
    );
    outputs.push(...products);
    const binder = new Binder(this.#before, after, outputs, this.machine);
    // A trial reads the files of a copy, whose times say nothing about these.
    const here = (observed: Observed): Observed =>
      this.job.kind === "mutate" ? { ...observed, stamps: {} } : observed;
    const bound = {
      results: executions.flatMap((execution) => {
        const { check, environments } = execution;
        const notRunIn = environments.flatMap(({ environment, attempt }) =>
          attempt ? [] : (environment.name ?? []),
        );
        const ran = environments.flatMap(({ environment, attempt }) =>
          attempt ? { environment, attempt } : [],
        );
        return (ran.length > 0 ? ran : [{ environment: undefined, attempt: execution }]).map(
          ({ environment, attempt }): StoredResult => ({
            ...keptResult(resultOf({ ...execution, ...attempt }, this.project)),
            ...(attempt.exit && { exit: attempt.exit }),
            ...(environment && { environment }),
            ...(notRunIn.length > 0 && { notRunIn }),
            ...binder.bindResult(check, here(execution.observed), {
              observed: attempt.observed,
              environment,
            }),
          }),
        );
      }),
      mutations: mutations.map(({ verdict, observed, restsOn = [] }) => ({
        ...keptMutation(redacted(verdict, redactorFor(tree))),
        ...binder.bindVerdict(after.checksOf(verdict.id), here(mergeObserved(observed)), [
          ...[verdict.id, ...restsOn].flatMap((id): InputKey[] => [`declaration:${id}`, `witnesses:${id}`]),
          ...[verdict.file, ...verdict.files].map(fileKey),
        ]),
      })),
    };
    binder.buildAge.save();
    return { ...bound, inputs: binder.groups, outputs, ...(products.length > 0 && { products }) };
  }
}

function commitOf(root: string): string | null {
  try {
    return repositoryOf(root)?.ask(["rev-parse", "--verify", "--quiet", "HEAD"]) ?? null;
  } catch {
    // Git is not installed.
    return null;
  }
}
