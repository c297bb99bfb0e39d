// Runs a server's long jobs one after another, and ends them when the server stops.
export class JobQueue {
  readonly #stopping = new AbortController();
  #last: Promise<unknown> = Promise.resolve();

  /** A job that is cancelled before its turn never starts. */
  add<Result>(cancelled: AbortSignal, job: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const signal = AbortSignal.any([cancelled, this.#stopping.signal]);
    const result = this.#last.then(() => {
      signal.throwIfAborted();
      return job(signal);
    });
    this.#last = result.catch(() => undefined);
    return result;
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#last;
  }
}
