// Records what one child said, as it says it.
import type { Observed, Outcome, Thrown } from "../model/outcome.js";
import type { ChildMessage } from "../model/protocol.js";
import { projectPath } from "./frames.js";
import type { Child } from "./process/child.js";

const MOST_STEPS = 50;

export interface Progress {
  /** Started and not yet ended. */
  open: number;
  startedAt?: number;
  durationMs: number;
  /** The worst so far. */
  outcome?: Outcome;
}

export class Transcript {
  readonly progress = new Map<number, Progress>();
  loadFailure: Thrown | undefined;
  trouble: Thrown | undefined;
  /** The model that is running, if one is. */
  model: { label: string; steps: string[]; taken: number } | undefined;
  readonly #paths = { read: new Set<string>(), listed: new Set<string>(), written: new Set<string>() };
  readonly #variables = new Set<string>();
  #everything = false;

  /** A forked child depends on all that its `parent` had loaded. */
  constructor(
    readonly child: Child,
    readonly root: string,
    readonly parent?: Transcript,
  ) {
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
      if (!progress.outcome || severity(message.outcome) > severity(progress.outcome))
        progress.outcome = message.outcome;
    } else if (message.type === "load-failed") this.loadFailure ??= message.thrown;
    else if (message.type === "trouble") this.trouble ??= message.thrown;
    else if (message.type === "sequence") this.model = { label: message.label, steps: [], taken: 0 };
    else if (message.type === "step" && this.model) {
      this.model.taken++;
      if (this.model.steps.push(message.description) > MOST_STEPS) this.model.steps.shift();
    } else if (message.type === "observed") {
      if (message.how === "everything") return void (this.#everything = true);
      if (message.how === "variable") return void this.#variables.add(message.name);
      const path = projectPath(this.root, message.path);
      if (path !== undefined) this.#paths[message.how].add(path);
    }
  }

  observed(): Observed {
    const inherited = this.parent?.observed();
    const all = (how: "read" | "listed" | "written"): string[] =>
      [...new Set([...(inherited?.[how] ?? []), ...this.#paths[how]])].sort();
    return {
      read: all("read"),
      listed: all("listed"),
      written: all("written"),
      variables: [...new Set([...(inherited?.variables ?? []), ...this.#variables])].sort(),
      everything: this.#everything || !!inherited?.everything,
    };
  }

  #progressOf(key: number): Progress {
    if (!this.progress.has(key)) this.progress.set(key, { open: 0, durationMs: 0 });
    return this.progress.get(key)!;
  }
}

function severity({ status }: Outcome): number {
  return ["PASS", "SKIP", "ERROR", "FAIL"].indexOf(status);
}
