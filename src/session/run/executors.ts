// Lends a session's runs their executor: a new one each time, or the last one again where the session stays warm.
import type { Executor, ExecutorOptions } from "../../executor/executor.js";

export class Executors {
  #idle: { settings: string; executor: Executor } | undefined;
  readonly #live = new Set<Executor>();
  #isClosed = false;

  constructor(readonly staysWarm: boolean) {}

  async lend<Result>(
    { signal, ...options }: ExecutorOptions,
    work: (executor: Executor) => Promise<Result>,
  ): Promise<Result> {
    const settings = JSON.stringify(options);
    const executor = await this.#take(settings, options);
    const interrupt = (): void => executor.interrupt();
    signal?.addEventListener("abort", interrupt);
    if (signal?.aborted) interrupt();
    try {
      return await work(executor);
    } finally {
      signal?.removeEventListener("abort", interrupt);
      if (!this.staysWarm || this.#isClosed || signal?.aborted || this.#idle) await this.#end(executor);
      else this.#idle = { settings, executor };
    }
  }

  invalidate(files: readonly string[]): void {
    for (const executor of this.#live) executor.invalidate(files);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#idle = undefined;
    await Promise.all([...this.#live].map((executor) => this.#end(executor)));
  }

  async #take(settings: string, options: ExecutorOptions): Promise<Executor> {
    const idle = this.#idle;
    this.#idle = undefined;
    if (idle?.settings === settings) return idle.executor;
    if (idle) await this.#end(idle.executor);
    // Loaded late, so that a run with nothing to do costs little more than an audit.
    const { Executor } = await import("../../executor/executor.js");
    const { RUNNERS } = await import("../../frameworks/runners.js");
    const executor = new Executor(RUNNERS, { ...options, staysWarm: this.staysWarm });
    this.#live.add(executor);
    return executor;
  }

  #end(executor: Executor): Promise<void> {
    this.#live.delete(executor);
    return executor.close();
  }
}
