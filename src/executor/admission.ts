// Turns checks into jobs: one for each test that is named, unless the gate refuses it.
import { timeoutOf } from "../model/declaration.js";
import type { Attempt, ExecutionEvent } from "../model/execution.js";
import type { CallTarget, Check } from "../model/graph.js";
import { groupBy } from "../model/lists/group-by.js";
import type { Outcome } from "../model/outcome.js";
import { Capabilities } from "./capabilities.js";
import { type GateRules, refusal } from "./gate.js";
import type { Job, RunContext } from "./job.js";
import { seconds } from "./judge.js";
import type { Runtime } from "./runtime.js";
import type { Runtimes } from "./runtimes.js";
import { sharedSurfacesOf } from "./surfaces.js";

// === CONTRACTS ===
// id: same_function_runs_once
//   given: two checks that name the same function
//   then: it runs once, and both get its result
//   class: correctness
// === END CONTRACTS ===

/** A test, and what became of the checks that name it. */
export interface Admission {
  job: Job;
  /** A string is why there is none. */
  runtime: Runtime | string;
  admitted: Check[];
  refused: Map<Check, Outcome>;
}

export class Admissions {
  readonly #capabilities: Capabilities;
  #nextKey = 0;

  constructor(
    readonly context: RunContext,
    readonly runtimes: Runtimes,
  ) {
    this.#capabilities = new Capabilities(context);
  }

  /** Checks that do not resolve are left out, and after an interruption all are. */
  async of(
    checks: Check[],
    rules: GateRules,
    onEvent?: (event: ExecutionEvent) => void,
  ): Promise<Admission[]> {
    const admissions: Admission[] = [];
    for (const twins of groupBy(
      checks,
      ({ file, target }) => target && `${file}\0${identityOf(target)}`,
    ).values()) {
      const [file, target] = [twins[0]!.file, twins[0]!.target!];
      const runtime = await this.runtimes.for(file, target);
      const refused = new Map<Check, Outcome>();
      for (const check of twins) {
        const outcome = await refusal(check, twins, runtime, rules, this.#capabilities);
        if (this.context.signal.aborted) return [];
        if (outcome) refused.set(check, outcome);
      }
      const admitted = twins.filter((check) => !refused.has(check));
      const job: Job = {
        key: this.#nextKey++,
        file,
        target,
        timeoutMs: Math.max(
          ...(admitted.length > 0 ? admitted : twins).map((check) => this.timeoutMs(check)),
        ),
        surfaces: twins.flatMap(sharedSurfacesOf),
        onStart: () => admitted.forEach((check) => onEvent?.({ type: "started", check })),
        onOverdue: (step) => admitted.forEach((check) => onEvent?.({ type: "overdue", check, step })),
      };
      admissions.push({ job, runtime, admitted, refused });
    }
    return admissions;
  }

  timeoutMs(check: Check): number {
    return (timeoutOf(check) ?? this.context.config.timeout) * 1000 * this.context.timeoutScale;
  }

  /** A test that several checks name runs under the longest of their timeouts. */
  withinOwnTimeout(check: Check, attempt: Attempt): Attempt {
    const limitMs = this.timeoutMs(check);
    if (attempt.outcome.status !== "PASS" || attempt.durationMs <= limitMs) return attempt;
    const message = `took ${seconds(attempt.durationMs)}, over its timeout of ${seconds(limitMs)}`;
    return { ...attempt, outcome: { status: "ERROR", reason: "timeout", message } };
  }
}

/** The same for two targets of one file that name the same tests. */
export function identityOf(target: CallTarget): string {
  if (target.type === "function") return target.binding;
  return JSON.stringify(target.type === "suite" ? target.path : target.registration);
}
