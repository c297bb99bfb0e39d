// Shares out runs over the stations, one for each worker, and removes them all at the end.
import { setMaxListeners } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { Locks } from "../../executor/locks.js";
import { Groups } from "../../executor/process/groups.js";
import { sharedSurfacesOf } from "../../executor/surfaces.js";
import type { Check } from "../../model/graph.js";
import type { Outcome } from "../../model/outcome.js";
import { UsageError } from "../../model/usage-error.js";
import { ScratchCopy } from "./copy.js";
import type { Layout } from "./layout.js";
import { type Order, type Run, Station, type StationSettings } from "./station.js";

export class Laboratory {
  readonly #home: string;
  readonly #settings: StationSettings;
  readonly #stations: Station[] = [];
  readonly #idle: Station[] = [];
  readonly #workers: LimitFunction;
  readonly #surfaces = new Locks();
  readonly #closing = new AbortController();
  #logs = 0;

  constructor(
    readonly layout: Layout,
    jobs: number,
    settings: Omit<StationSettings, "groups">,
  ) {
    if (process.platform === "win32")
      throw new UsageError("mutate needs POSIX process groups; on Windows, use WSL");
    this.#home = mkdtempSync(join(realpathSync(tmpdir()), "msdmd-mutate-"));
    const signal = AbortSignal.any([this.#closing.signal, settings.signal]);
    setMaxListeners(0, signal);
    this.#settings = { ...settings, signal, groups: new Groups(this.#home) };
    this.#workers = pLimit(jobs);
  }

  run(order: Order): Promise<Run> {
    return this.#atStation(order.check, async (station) => (await station.run(order))!);
  }

  rehearse(order: Order): Promise<Outcome | undefined> {
    return this.#atStation(order.check, (station) => station.rehearse(order));
  }

  /** Unwinds whatever was waiting for a run that will never be made. */
  stopIfInterrupted(): void {
    this.#settings.signal.throwIfAborted();
  }

  /** An empty file outside every copy. */
  newLog(): string {
    const path = join(this.#home, `probes-${this.#logs++}`);
    writeFileSync(path, "");
    return path;
  }

  versions(): Record<string, string> {
    return Object.assign({}, ...this.#stations.map((station) => station.versions())) as Record<
      string,
      string
    >;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#stations.map((station) => station.close()));
    try {
      rmSync(this.#home, { recursive: true, force: true });
    } catch {
      // A check left something that cannot be removed.
    }
    this.#settings.groups.close();
  }

  /** A database or a port is the same one from every copy, so checks that share a surface take turns. */
  #atStation<Result>(check: Check, work: (station: Station) => Promise<Result>): Promise<Result> {
    return this.#surfaces.hold(sharedSurfacesOf(check), () =>
      this.#workers(async () => {
        this.stopIfInterrupted();
        const station = this.#idle.pop() ?? this.#newStation();
        const result = await work(station);
        this.stopIfInterrupted();
        this.#idle.push(station);
        return result;
      }),
    );
  }

  #newStation(): Station {
    const copy = new ScratchCopy(this.layout, join(this.#home, String(this.#stations.length)));
    this.#stations.push(new Station(copy, this.#settings));
    return this.#stations.at(-1)!;
  }
}
