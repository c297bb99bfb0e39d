// Remembers what each check made of each file's mutants, for as long as nothing that it depends on changes.
import type { Execution } from "../model/execution.js";
import type { Check } from "../model/graph.js";
import type { Verdict } from "./rule.js";

const SAVE_EVERY_MS = 10_000;

/** What is known of one check and one file. */
export interface Recollection {
  digest: string;
  /** The probes that fired; or `anywhere` where probes disturb the check, and `text` where any edit does. */
  reach?: number[] | "anywhere" | "text";
  runsIt?: boolean;
  needsOwnProcess?: boolean;
  /** By mutant id. */
  verdicts: Record<string, Verdict>;
  confirmed: string[];
}

/** By check id and file. */
export type Recollections = Record<string, Recollection>;

export interface Store {
  read(): Recollections | undefined;
  write(value: Recollections): void;
  /** Looks at the project as it is now. A digest changes whenever a run of the check against a mutant of the file might. */
  look(): (clean: Execution, file: string) => string;
}

export class Memory {
  readonly #earlier: Recollections;
  readonly #current = new Map<string, { known: Recollection; clean: Execution; file: string }>();
  readonly #digestAtStart: ReturnType<Store["look"]>;
  readonly #forgotten = new Set<string>();
  #savedAt = performance.now();

  constructor(readonly store: Store) {
    this.#earlier = store.read() ?? {};
    this.#digestAtStart = store.look();
  }

  about(clean: Execution, file: string): Recollection {
    const key = `${clean.check.id}\n${file}`;
    if (!this.#current.has(key)) {
      const digest = this.#digestAtStart(clean, file);
      const earlier = this.#earlier[key];
      const known = earlier?.digest === digest ? earlier : { digest, verdicts: {}, confirmed: [] };
      this.#current.set(key, { known, clean, file });
    }
    return this.#current.get(key)!.known;
  }

  forget({ id }: Check): void {
    this.#forgotten.add(id);
  }

  /** So that even kill -9 loses little. */
  saveSoon(): void {
    if (performance.now() - this.#savedAt > SAVE_EVERY_MS) this.save();
  }

  /** What was learnt while its inputs were being edited is not kept. */
  save(): void {
    const [all, digestNow] = [{ ...this.#earlier }, this.store.look()];
    for (const [key, { known, clean, file }] of this.#current) {
      if (this.#forgotten.has(clean.check.id) || digestNow(clean, file) !== known.digest) delete all[key];
      else all[key] = known;
    }
    this.store.write(all);
    this.#savedAt = performance.now();
  }
}
