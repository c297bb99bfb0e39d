// Lends scratch copies, at most one for each worker of the pool, and removes them all at the end.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Pool } from "../../executor/pool.js";
import { sharedSurfacesOf } from "../../executor/surfaces.js";
import type { Check } from "../../model/graph.js";
import type { Outcome } from "../../model/outcome.js";
import type { EditedFile } from "../text-edits.js";
import { ScratchCopy } from "./copy.js";
import type { CopyLayout } from "./layout.js";
import { type RunRequest, type ScratchRun, ScratchRunner, type ScratchSettings } from "./runner.js";

export class ScratchCopies {
  readonly pool: Pool;
  readonly #closing = new AbortController();
  readonly #all: ScratchRunner[] = [];
  readonly #idle: ScratchRunner[] = [];
  readonly #waiting: ((runner: ScratchRunner | undefined) => void)[] = [];
  /** How long work has waited for a copy since the last one was made. */
  #waitedMs = 0;
  #logs = 0;

  constructor(
    readonly layout: CopyLayout,
    readonly settings: ScratchSettings,
    jobs: number,
    signal: AbortSignal,
  ) {
    this.pool = new Pool(jobs, AbortSignal.any([signal, this.#closing.signal]), "msdmd-mutate", layout.top);
  }

  /** The checks run as one batch. */
  run(request: RunRequest): Promise<Map<Check, ScratchRun>> {
    return this.lend(request.checks, request.edits, (runner) => runner.run(request));
  }

  rehearse(check: Check, edits: EditedFile[], timeoutMs?: number): Promise<Outcome | undefined> {
    return this.lend([check], [], (runner) => runner.rehearse(check, edits, timeoutMs));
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
      const runner = this.#idle.splice(suited, 1)[0] ?? (await this.#nextFree()) ?? this.#newRunner();
      const result = await work(runner);
      this.stopIfInterrupted();
      const next = this.#waiting.shift();
      if (next) next(runner);
      else this.#idle.push(runner);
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
    for (const wake of this.#waiting.splice(0)) wake(undefined);
    try {
      await Promise.all(this.#all.map((runner) => runner.close()));
      for (const { copy } of this.#all) copy.mirror.keepPackages();
      // rm is several times quicker than Node, and takes the copies side by side. The pool removes what it leaves.
      await Promise.allSettled(this.#all.map(({ copy }) => promisify(execFile)("rm", ["-rf", copy.home])));
    } finally {
      this.pool.close();
    }
  }

  /** Undefined once the waiting has cost as much as another copy would, so a short job in a large repository has one. */
  #nextFree(): Promise<ScratchRunner | undefined> | undefined {
    if (this.#all.length === 0) return undefined;
    const startedAt = performance.now();
    return new Promise((resolve) => {
      const wake = (runner: ScratchRunner | undefined): void => {
        clearTimeout(timer);
        this.#waitedMs += performance.now() - startedAt;
        resolve(runner);
      };
      const giveUp = (): void => this.#waiting.splice(this.#waiting.indexOf(wake), 1)[0]!(undefined);
      const timer = setTimeout(giveUp, Math.max(0, this.#all[0]!.copy.mirror.costMs - this.#waitedMs));
      this.#waiting.push(wake);
    });
  }

  #newRunner(): ScratchRunner {
    this.stopIfInterrupted();
    const home = join(this.pool.scratch, String(this.#all.length));
    const copy = new ScratchCopy(this.layout, home, this.settings.overlay);
    // The first copy has the processors to itself for the clean run, and for as long as it is the only one.
    this.#all.push(
      new ScratchRunner(copy, this.pool, this.settings, this.#all.length === 0 ? this.pool.size : 1),
    );
    this.#waitedMs = 0;
    return this.#all.at(-1)!;
  }
}
