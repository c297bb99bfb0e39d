// Counts the work done and to do, and estimates the time left.
import type { MutationProgress } from "./report.js";

/** Too short a sample would make the estimate jump about. */
const LEAST_SAMPLE_MS = 1000;

export class ProgressCounter {
  readonly #progress: MutationProgress;
  /** Each mutant weighs as much as the clean runs of the checks that reach it. */
  readonly #weights = { done: 0, left: 0 };
  #startedAt: number | undefined;

  constructor(
    contracts: number,
    readonly onProgress: (progress: MutationProgress) => void,
  ) {
    this.#progress = { contracts, surveyed: 0, finished: 0, verified: 0, tried: 0, planned: 0 };
    this.#announce();
  }

  surveyed(): void {
    if (++this.#progress.surveyed === this.#progress.contracts) this.#startedAt = performance.now();
    this.#announce();
  }

  plan(weight: number): void {
    this.#progress.planned++;
    this.#weights.left += weight;
  }

  finish(weight: number): void {
    this.#progress.tried++;
    this.#weights.done += weight;
    this.#weights.left -= weight;
    this.#announce();
  }

  concluded(isVerified: boolean): void {
    this.#progress.finished++;
    if (isVerified) this.#progress.verified++;
    this.#announce();
  }

  #announce(): void {
    const { done, left } = this.#weights;
    const elapsedMs = performance.now() - (this.#startedAt ?? Infinity);
    const estimate = elapsedMs >= LEAST_SAMPLE_MS &&
      done > 0 && { remainingMs: Math.max(0, (elapsedMs * left) / done) };
    this.onProgress({ ...this.#progress, ...estimate });
  }
}
