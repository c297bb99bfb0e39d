// A project's receipts beside its files of today: what still counts, and where a job records more.
import { hashOfValue } from "./hash.js";
import { Dependencies, fileKey } from "./inputs/dependencies.js";
import { HashCache } from "./inputs/hash-cache.js";
import { Freshness } from "./inputs/freshness.js";
import { Machine } from "./inputs/machine.js";
import { outputFiles } from "./inputs/outputs.js";
import { CurrentInputs } from "./inputs/current.js";
import { type Ledger, readLedger } from "./receipts/store.js";
import { hasSeen } from "./receipts/succession.js";
import { LatestResults } from "./latest-results.js";
import type { Check } from "../model/graph.js";
import { mergeObserved, type Observed } from "../model/outcome.js";
import { type RecordedJob, type RecordedProject, Recording } from "./recording.js";

export class Evidence {
  readonly #hashes: HashCache;
  readonly #current: CurrentInputs;
  #read: Ledger | undefined;
  #dependencies: Dependencies | undefined;

  constructor(readonly project: RecordedProject) {
    this.#hashes = new HashCache(project.tree);
    this.#current = new CurrentInputs(this.#hashes.look(), project.tree.paths, project.graph, project.config);
  }

  /** `outputs` are files that the caller is about to write, from the working directory. */
  latestResults(
    ledger: Ledger = readLedger(this.project.root),
    outputs: string[] = [],
    machine?: Machine,
  ): LatestResults {
    const { root, config } = this.project;
    const isTracked = (path: string): boolean => !!this.#current.unobserved.trackedPaths()?.includes(path);
    const recorded = new Set(
      ledger.receipts.flatMap(({ outputs: all, products }) =>
        all.filter((path) => !(products?.includes(path) && isTracked(path))),
      ),
    );
    const isOutput = (path: string): boolean =>
      recorded.has(path) || outputFiles(root, [path], outputs).includes(path);
    return new LatestResults(ledger, new Freshness(this.#current, isOutput, machine), config.waivers);
  }

  /** Reads no more receipts than it takes to know these checks' latest results. */
  withFreshPass(checks: Check[], outputs?: string[]): Check[] {
    const unsettled = new Set(checks.map(({ id }) => id));
    const ledger = readLedger(this.project.root, (receipt, left) => {
      if (left.every(({ id }) => hasSeen(receipt, id)))
        for (const { id } of receipt.results) unsettled.delete(id);
      return unsettled.size === 0;
    });
    this.#read = ledger;
    const latest = this.latestResults(ledger, outputs, new Machine(this.project.root, this.project.config));
    return checks.filter((check) => {
      const { state, last } = latest.resultOf(check);
      // Where two checks share an id, one's pass is not the other's.
      return state === "passed" && last?.file === check.file && last.line === check.line;
    });
  }

  hashOf(path: string): string {
    return this.#current.disk.hashOf(path);
  }

  /** One hash over all that these checks depend on, and `files` besides. */
  digestOf(checks: Check[], observed: Observed[], files: string[] = []): string {
    const dependencies = (this.#dependencies ??= new Dependencies(this.#current, []));
    const seen = mergeObserved(observed);
    const { unobserved } = this.#current;
    const keys = [
      ...dependencies.declared(checks),
      ...dependencies.used(checks, seen),
      ...[
        ...files,
        ...(seen.everything
          ? this.#current.everyFile()
          : this.#current.paths.filter((path) => unobserved.counts(path))),
      ].map(fileKey),
      ...unobserved
        .setsFor(seen.read, seen.everything)
        .flatMap((set) => unobserved.trackedIn(set).map(fileKey)),
    ];
    const variables = seen.variables?.map((name) => [name, process.env[name]]);
    return hashOfValue([
      variables,
      [...new Set(keys)].sort().map((key) => [key, this.#current.hashOf(key, [])]),
    ]);
  }

  /** Call it before anything runs. */
  begin(job: RecordedJob): Recording {
    return new Recording(this.project, this.#hashes, job, this.#read);
  }

  saveHashes(): void {
    this.#hashes.save();
  }
}
