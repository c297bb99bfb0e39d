// A project's receipts beside its files of today: what still counts, and where a job records more.
import { hashOfValue } from "./hash.js";
import { Dependencies, fileKey } from "./inputs/dependencies.js";
import { Disk, type KnownHashes } from "./inputs/disk.js";
import { Freshness } from "./inputs/freshness.js";
import { outputFiles } from "./inputs/outputs.js";
import { Present } from "./inputs/present.js";
import { type Ledger, readLedger } from "./receipts/store.js";
import { hasSeen } from "./receipts/succession.js";
import { Standing } from "./standing.js";
import type { Check } from "../model/graph.js";
import type { ContractMutation } from "../model/mutation.js";
import { mergeObserved, type Observed } from "../model/outcome.js";
import { cacheFile } from "../project/cache-file.js";
import type { Project } from "../session/reading/project.js";
import { type Job, Recording } from "./recording.js";

type StoredHashes = [path: string, known: [stamp: string, hash: string]][];

export class Evidence {
  readonly #known: KnownHashes;
  readonly #present: Present;
  #saved: KnownHashes;
  #read: Ledger | undefined;
  #dependencies: Dependencies | undefined;

  constructor(readonly project: Project) {
    this.#saved = new Map(cacheFile<StoredHashes>(project.root, "hashes").read());
    this.#known = new Map(this.#saved);
    this.#present = new Present(this.look(), project.tree.paths, project.graph);
  }

  /** `outputs` are files that the caller is about to write, from the working directory. */
  standing(ledger: Ledger = readLedger(this.project.root), outputs: string[] = []): Standing {
    const { root, config } = this.project;
    const recorded = new Set(ledger.receipts.flatMap((receipt) => receipt.outputs));
    const isOutput = (path: string): boolean =>
      recorded.has(path) || outputFiles(root, [path], outputs).includes(path);
    return new Standing(ledger, new Freshness(this.#present, isOutput), config.waivers);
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
    const standing = this.standing(ledger, outputs);
    return checks.filter((check) => {
      const { state, last } = standing.resultOf(check);
      // Where two checks share an id, one's pass is not the other's.
      return state === "passed" && last?.file === check.file && last.line === check.line;
    });
  }

  /** By contract id. */
  freshMutations(): Map<string, ContractMutation> {
    const standing = this.standing();
    const fresh = new Map<string, ContractMutation>();
    for (const { id } of this.project.graph.contracts) {
      const found = standing.mutationOf(id);
      if (!found || found.stale !== undefined) continue;
      const { receipt: _receipt, recordedAt: _at, isolation: _isolation, ...verdict } = found;
      fresh.set(id, verdict);
    }
    return fresh;
  }

  hashOf(path: string): string {
    return this.#present.disk.hashOf(path);
  }

  /** One hash over all that these checks depend on, and `files` besides. */
  digestOf(checks: Check[], observed: Observed[], files: string[] = []): string {
    const dependencies = (this.#dependencies ??= new Dependencies(this.#present, []));
    const seen = mergeObserved(observed);
    const keys = [
      ...dependencies.declared(checks),
      ...dependencies.used(checks, seen),
      ...[...files, ...(seen.everything ? this.#present.everyFile() : [])].map(fileKey),
    ];
    return hashOfValue([...new Set(keys)].sort().map((key) => [key, this.#present.hashOf(key, [])]));
  }

  /** Call it before anything runs. */
  begin(job: Job): Recording {
    return new Recording(this, job, this.#read);
  }

  /** The files as they are from now on. */
  look(): Disk {
    return new Disk(this.project.root, this.#known);
  }

  /** Keeps the hashes that were computed, for the next command. */
  saveHashes(): void {
    const isNew = ([path, known]: StoredHashes[number]): boolean => this.#saved.get(path) !== known;
    const all = [...this.#known];
    if (!all.some(isNew)) return;
    const listed = new Set(this.project.tree.paths);
    const worthKeeping =
      all.length > 2 * listed.size ? all.filter((each) => listed.has(each[0]) || isNew(each)) : all;
    cacheFile<StoredHashes>(this.project.root, "hashes").write(worthKeeping);
    this.#saved = new Map(this.#known);
  }
}
