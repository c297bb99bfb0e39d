// A project's receipts beside its files of today: what still counts, and where a job records more.
import type { Check } from "../model/graph.js";
import { mergeObserved, type Observed } from "../model/outcome.js";
import { CodeThatRan } from "./code/code-that-ran.js";
import { hashOfValue } from "./hash.js";
import { CurrentInputs } from "./inputs/current.js";
import { Dependencies, fileKey } from "./inputs/dependencies.js";
import { Freshness } from "./inputs/freshness.js";
import { HashCache } from "./inputs/hash-cache.js";
import { ignoredFileKey } from "./inputs/local-files.js";
import { outputFiles } from "./inputs/outputs.js";
import { type JudgedResult, LatestResults, standingOf } from "./latest-results.js";
import { Machine } from "./machine/machine.js";
import type { InputKey } from "./receipts/receipt.js";
import { type Ledger, readLedger } from "./receipts/store.js";
import { hasSeen } from "./receipts/succession.js";
import { type RecordedJob, type RecordedProject, Recording } from "./recording.js";

/** Which checks need not run again on this machine. */
export interface Reuse {
  fresh: Check[];
  /** For each check whose PASS holds for today's files, and not for this machine: why not. */
  differences: string[];
}

export class Evidence {
  readonly machine: Machine;
  readonly #hashes: HashCache;
  readonly #current: CurrentInputs;
  readonly #setDigests = new Map<InputKey, string>();
  #read: Ledger | undefined;
  #finders: { dependencies: Dependencies; code: CodeThatRan } | undefined;

  constructor(readonly project: RecordedProject) {
    this.#hashes = new HashCache(project.tree);
    this.#current = new CurrentInputs(this.#hashes.look(), project.tree.paths, project.graph, project.config);
    this.machine = new Machine(project.root, project.config, () => this.#current.repositoryPaths);
  }

  /** `outputs` are files that the caller is about to write, from the working directory. */
  latestResults(
    ledger: Ledger = readLedger(this.project.root),
    outputs: string[] = [],
    skipsWork = false,
  ): LatestResults {
    const { root, config } = this.project;
    let tracked: Set<string> | undefined;
    const isTracked = (path: string): boolean =>
      (tracked ??= new Set(this.#current.unobserved.trackedPaths())).has(path);
    const recorded = new Set(
      ledger.receipts.flatMap(({ outputs: all, products }) =>
        all.filter((path) => !(products && isTracked(path) && products.includes(path))),
      ),
    );
    const isOutput = (path: string): boolean =>
      recorded.has(path) || outputFiles(root, [path], outputs).includes(path);
    return new LatestResults(ledger, new Freshness(this.#current, isOutput, skipsWork), config.waivers);
  }

  /** The checks that have passed on today's files, with this machine's runtime, packages and variables. */
  withFreshPass(checks: Check[], outputs?: string[]): Check[] {
    return this.reuseOf(checks, outputs).fresh;
  }

  /** It reads no more receipts than it takes to know these checks' latest results. */
  reuseOf(checks: Check[], outputs?: string[]): Reuse {
    const unsettled = new Set(checks.map(({ id }) => id));
    this.#read = readLedger(this.project.root, (receipt, left) => {
      if (left.every(({ id }) => hasSeen(receipt, id)))
        for (const { id, notRunIn } of receipt.results) if (!notRunIn) unsettled.delete(id);
      return unsettled.size === 0;
    });
    const latest = this.latestResults(this.#read, outputs, true);
    const differenceOf = ({ item, receipt }: JudgedResult): string | undefined =>
      this.machine.differenceFrom(item.inputs.map((index) => receipt.inputs[index]!));
    const reuse: Reuse = { fresh: [], differences: [] };
    for (const check of checks) {
      const results = latest
        .resultsOf(check)
        // Where two checks share an id, one's pass is not the other's.
        .filter(
          ({ last, state }) => state !== "stale" && last.file === check.file && last.line === check.line,
        );
      // A run here cannot mend a failure under another runtime or on another platform.
      const here = results.filter(
        ({ item }) => !item.environment || this.machine.offers(item.environment, check.file),
      );
      const counted = here.filter((each) => each.state !== "passed" || differenceOf(each) === undefined);
      if (standingOf(counted).state === "passed") reuse.fresh.push(check);
      else
        reuse.differences.push(
          ...results.flatMap((each) => (each.state === "passed" && differenceOf(each)) || []).slice(0, 1),
        );
    }
    return reuse;
  }

  hashOf(path: string): string {
    return this.#current.disk.hashOf(path);
  }

  /** One hash over all that these checks depend on, this machine included, and `files` besides. */
  digestOf(checks: Check[], observed: Observed[], files: string[] = []): string {
    const current = this.#current;
    const { dependencies, code } = (this.#finders ??= {
      dependencies: new Dependencies(current, []),
      code: new CodeThatRan(current),
    });
    const own = checks.map(({ file }) => file);
    const merged = mergeObserved(observed);
    const seen = { ...merged, read: [...merged.read, ...code.behind(own, merged).sources] };
    const keys = [
      ...dependencies.declared(checks),
      ...dependencies.used(checks, seen),
      ...[...files, ...dependencies.quoted(checks)].map(fileKey),
    ];
    const variables = dependencies.variables(checks, seen);
    return hashOfValue([
      this.#digestOfKeys(keys),
      current.unobserved.setsFor(seen.read, seen.everything).map((set) => this.#digestOfSet(set)),
      this.machine.groupsFor({ files: own, observed: { everything: seen.everything }, variables }),
    ]);
  }

  /** Equal for as long as these checks would get the same runtime, installed packages and variables. */
  machineDigest(checks: Check[]): string {
    const files = checks.map(({ file }) => file);
    return hashOfValue(this.machine.groupsFor({ files, observed: { everything: false }, variables: [] }));
  }

  /** Call it before anything runs. */
  begin(job: RecordedJob): Recording {
    return new Recording(this.project, this.#hashes, this.machine, job, this.#read);
  }

  saveHashes(): void {
    this.#hashes.save();
  }

  #digestOfSet(set: InputKey): string {
    const current = this.#current;
    if (!this.#setDigests.has(set)) {
      const untracked =
        set === "tracked:." ? current.paths.filter((path) => current.unobserved.counts(path)) : [];
      const keys =
        set === "ignored:"
          ? current.ignoredFiles().map((path) => ignoredFileKey(path, current.disk))
          : [...current.filesIn(set), ...untracked].map(fileKey);
      this.#setDigests.set(set, this.#digestOfKeys(keys));
    }
    return this.#setDigests.get(set)!;
  }

  #digestOfKeys(keys: InputKey[]): string {
    return hashOfValue([...new Set(keys)].sort().map((key) => [key, this.#current.hashOf(key, [])]));
  }
}
