// Records what one child said, as it says it.
import { mergeObserved, type Observed, type Outcome, type Thrown, worstOf } from "../model/outcome.js";
import type { ChildMessage } from "../model/protocol/child.js";
import { Observations } from "./observations.js";
import type { Child } from "./process/child.js";

const MOST_STEPS = 50;

export interface JobProgress {
  /** Started and not yet ended. */
  open: number;
  startedAt?: number;
  durationMs: number;
  /** The worst so far. */
  outcome?: Outcome;
}

export class Transcript {
  readonly progress = new Map<number, JobProgress>();
  loadFailure: Thrown | undefined;
  trouble: Thrown | undefined;
  /** The model that is running, if one is. */
  model: { label: string; steps: string[]; taken: number } | undefined;
  readonly #observations: Observations;

  /** A forked child depends on all that its `parent` had loaded. */
  constructor(
    readonly child: Child,
    readonly root: string,
    readonly parent?: Transcript,
  ) {
    this.#observations = new Observations(root);
    child.listen((message) => this.record(message));
  }

  record(message: ChildMessage): void {
    if (message.type === "start") {
      const progress = this.#progressOf(message.key);
      progress.open++;
      progress.startedAt ??= performance.now();
      this.model = undefined;
    } else if (message.type === "end") {
      const progress = this.#progressOf(message.key);
      progress.open = Math.max(0, progress.open - 1);
      progress.durationMs = progress.startedAt === undefined ? 0 : performance.now() - progress.startedAt;
      progress.outcome = worstOf([progress.outcome ?? message.outcome, message.outcome]);
    } else if (message.type === "load-failed") this.loadFailure ??= message.thrown;
    else if (message.type === "trouble") this.trouble ??= message.thrown;
    else if (message.type === "sequence") this.model = { label: message.label, steps: [], taken: 0 };
    else if (message.type === "step" && this.model) {
      this.model.taken++;
      if (this.model.steps.push(message.description) > MOST_STEPS) this.model.steps.shift();
    } else if (message.type === "observed") this.#observations.add(message);
  }

  observed(): Observed {
    return mergeObserved([this.#observations.observed(), ...(this.parent ? [this.parent.observed()] : [])]);
  }

  #progressOf(key: number): JobProgress {
    if (!this.progress.has(key)) this.progress.set(key, { open: 0, durationMs: 0 });
    return this.progress.get(key)!;
  }
}
