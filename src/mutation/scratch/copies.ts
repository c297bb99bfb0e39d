// Lends scratch copies, one for each worker of the pool, and removes them all at the end.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Pool } from "../../executor/pool.js";
import { sharedSurfacesOf } from "../../executor/surfaces.js";
import type { Check } from "../../model/graph.js";
import type { Outcome } from "../../model/outcome.js";
import type { EditedFile } from "../text-edits.js";
import { ScratchCopy } from "./copy.js";
import type { CopyLayout } from "./layout.js";
import { type ScratchSettings, type RunRequest, type ScratchRun, ScratchRunner } from "./runner.js";

export class ScratchCopies {
  readonly pool: Pool;
  readonly #closing = new AbortController();
  readonly #all: ScratchRunner[] = [];
  readonly #idle: ScratchRunner[] = [];
  #logs = 0;

  constructor(
    readonly layout: CopyLayout,
    readonly settings: ScratchSettings,
    jobs: number,
    signal: AbortSignal,
  ) {
    this.pool = new Pool(jobs, AbortSignal.any([signal, this.#closing.signal]), "msdmd-mutate");
  }

  run(request: RunRequest): Promise<ScratchRun> {
    return this.lend([request.check], request.edits, (runner) => runner.run(request));
  }

  rehearse(request: RunRequest): Promise<Outcome | undefined> {
    return this.lend([request.check], [], (runner) => runner.rehearse(request));
  }

  /**
   * Gives `work` one copy for several runs of `checks`, if possible one that holds these edits already.
   * A database or a port is the same one from every copy, so checks that share a surface take turns.
   */
  lend<Result>(
    checks: Check[],
    edits: EditedFile[],
    work: (runner: ScratchRunner) => Promise<Result>,
  ): Promise<Result> {
    return this.pool.schedule(checks.flatMap(sharedSurfacesOf), async () => {
      this.stopIfInterrupted();
      const suited = this.#idle.findLastIndex(({ copy }) => copy.holds(edits));
      const runner = this.#idle.splice(suited, 1)[0] ?? this.#newRunner();
      const result = await work(runner);
      this.stopIfInterrupted();
      this.#idle.push(runner);
      return result;
    });
  }

  /** Unwinds whatever was waiting for a run that will never be made. */
  stopIfInterrupted(): void {
    this.pool.signal.throwIfAborted();
  }

  /** An empty file outside every copy. */
  newLog(): string {
    const path = join(this.pool.scratch, `probes-${this.#logs++}`);
    writeFileSync(path, "");
    return path;
  }

  versions(): Record<string, string> {
    return Object.fromEntries(this.#all.flatMap((runner) => Object.entries(runner.versions())));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#all.map((runner) => runner.close())).finally(() => this.pool.close());
  }

  #newRunner(): ScratchRunner {
    const copy = new ScratchCopy(this.layout, join(this.pool.scratch, String(this.#all.length)));
    this.#all.push(new ScratchRunner(copy, this.pool, this.settings));
    return this.#all.at(-1)!;
  }
}
