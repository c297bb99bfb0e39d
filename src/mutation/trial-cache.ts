// Remembers what checks made of mutants and falsifiers, for as long as nothing that they depend on changes.
import type { Execution } from "../model/execution.js";
import type { Check } from "../model/graph.js";
import type { FalsifierVerdict, MutantStatus } from "../model/mutation.js";
import type { Observed } from "../model/outcome.js";

const SAVE_EVERY_MS = 10_000;

/** What is known of one check and one file's mutants. */
export interface CachedSearch {
  digest: string;
  /** The probes that fired; or `anywhere` where probes disturb the check, and `text` where any edit does. */
  reach?: number[] | "anywhere" | "text";
  runsIt?: boolean;
  needsOwnProcess?: boolean;
  /** By mutant id. */
  statuses: Record<string, MutantStatus>;
}

export interface CachedFalsifier {
  digest: string;
  verdict: FalsifierVerdict;
  /** By every run that the verdict rests on. */
  observed: Observed;
}

export type CachedTrials = Record<string, CachedSearch | CachedFalsifier>;

/** Changes whenever a run of these checks against an edit to these files might. */
export type InputDigest = (checks: Check[], observed: Observed, files: string[]) => string;

export interface TrialStore {
  read(): CachedTrials | undefined;
  write(value: CachedTrials): void;
  /** Looks at the project as it is at this moment. */
  look(): InputDigest;
}

export class TrialCache {
  readonly #earlier: CachedTrials;
  readonly #current = new Map<string, { known: CachedTrials[string]; inputs: Parameters<InputDigest> }>();
  readonly #digestAtStart: InputDigest;
  readonly #forgotten = new Set<Check>();
  #nextSaveAt = performance.now() + SAVE_EVERY_MS;

  constructor(readonly store: TrialStore) {
    this.#earlier = store.read() ?? {};
    this.#digestAtStart = store.look();
  }

  about({ check, observed }: Execution, file: string): CachedSearch {
    const key = `${check.id}\n${file}`;
    if (!this.#current.has(key)) {
      const inputs: Parameters<InputDigest> = [[check], observed, [file]];
      const digest = this.#digestAtStart(...inputs);
      const earlier = this.#earlier[key];
      const known = earlier?.digest === digest ? earlier : { digest, statuses: {} };
      this.#current.set(key, { known, inputs });
    }
    return this.#current.get(key)!.known as CachedSearch;
  }

  /** `key` must tell the falsifier from any that makes other edits. */
  falsifier(key: string, checks: Check[], files: string[]): CachedFalsifier | undefined {
    const earlier = this.#earlier[key] as CachedFalsifier | undefined;
    return earlier && earlier.digest === this.#digestAtStart(checks, earlier.observed, files)
      ? earlier
      : undefined;
  }

  keepFalsifier(key: string, checks: Check[], files: string[], found: Omit<CachedFalsifier, "digest">): void {
    const inputs: Parameters<InputDigest> = [checks, found.observed, files];
    this.#current.set(key, { known: { ...found, digest: this.#digestAtStart(...inputs) }, inputs });
    this.saveSoon();
  }

  forget(check: Check): void {
    this.#forgotten.add(check);
  }

  /** So that even kill -9 loses little. */
  saveSoon(): void {
    if (performance.now() > this.#nextSaveAt) this.save();
  }

  /** What was learnt while its inputs were being edited is not kept. */
  save(): void {
    if (this.#current.size === 0) return;
    const startedAt = performance.now();
    const [all, digestNow] = [{ ...this.#earlier }, this.store.look()];
    for (const [key, { known, inputs }] of this.#current) {
      const isForgotten = inputs[0].some((check) => this.#forgotten.has(check));
      if (isForgotten || digestNow(...inputs) !== known.digest) delete all[key];
      else all[key] = known;
    }
    this.store.write(all);
    // Each save looks at every file, which in a large repository must not become most of the work.
    this.#nextSaveAt = performance.now() + Math.max(SAVE_EVERY_MS, 20 * (performance.now() - startedAt));
  }
}
