// Turns checks into jobs: one for each test that is named, unless its checks are refused.
import { timeoutOf } from "../model/declaration.js";
import type { ExecutionEvent, Result } from "../model/execution.js";
import type { CallTarget, Check } from "../model/graph.js";
import { groupBy } from "../model/lists/group-by.js";
import type { Outcome } from "../model/outcome.js";
import { Capabilities } from "./capabilities.js";
import type { Job, RunContext } from "./job.js";
import { refusal, type RefusalRules } from "./refusal.js";
import { resultOf } from "./results.js";
import type { Runner } from "./runner.js";
import type { Runners } from "./runners.js";
import { sharedSurfacesOf } from "./surfaces.js";
import { seconds } from "./wording.js";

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
  runner: Runner | string;
  /** Those that may run. */
  checks: Check[];
  refused: Map<Check, Outcome>;
}

export class Admissions {
  readonly #capabilities: Capabilities;

  constructor(
    readonly context: RunContext,
    readonly runners: Runners,
  ) {
    this.#capabilities = new Capabilities(context);
  }

  /** Checks that do not resolve are left out, and after an interruption all are. */
  async of(
    checks: Check[],
    rules: RefusalRules,
    onEvent?: (event: ExecutionEvent) => void,
  ): Promise<Admission[]> {
    const admissions: Admission[] = [];
    for (const twins of groupBy(
      checks,
      ({ file, target }) => target && `${file}\0${identityOf(target)}`,
    ).values()) {
      const [file, target] = [twins[0]!.file, twins[0]!.target!];
      const runner = await this.runners.for(file, target);
      const refused = new Map<Check, Outcome>();
      for (const check of twins) {
        const outcome = await refusal(check, twins, runner, rules, this.#capabilities);
        if (this.context.signal.aborted) return [];
        if (outcome) refused.set(check, outcome);
      }
      const admitted = twins.filter((check) => !refused.has(check));
      const job: Job = {
        file,
        target,
        timeoutMs: Math.max(
          ...(admitted.length > 0 ? admitted : twins).map((check) => this.timeoutMs(check)),
        ),
        surfaces: twins.flatMap(sharedSurfacesOf),
        onStart: () => admitted.forEach((check) => onEvent?.({ type: "started", check })),
        onOverdue: (step) => admitted.forEach((check) => onEvent?.({ type: "overdue", check, step })),
      };
      admissions.push({ job, runner, checks: admitted, refused });
    }
    return admissions;
  }

  timeoutMs(check: Check): number {
    return (timeoutOf(check) ?? this.context.config.timeout) * 1000 * this.context.timeoutScale;
  }

  /** A test that several checks name runs under the longest of their timeouts. */
  withinOwnTimeout(check: Check, result: Result): Result {
    const limitMs = this.timeoutMs(check);
    if (!result.environments.some(({ attempt }) => attempt && attempt.durationMs > limitMs)) return result;
    const environments = result.environments.map(({ environment, attempt }) => {
      if (attempt?.outcome.status !== "PASS" || attempt.durationMs <= limitMs)
        return { environment, attempt };
      const message = `took ${seconds(attempt.durationMs)}, over its timeout of ${seconds(limitMs)}`;
      const outcome: Outcome = { status: "ERROR", reason: "timeout", message };
      return { environment, attempt: { ...attempt, outcome } };
    });
    return { ...result, ...resultOf(environments) };
  }
}

/** The same for two targets of one file that name the same tests. */
export function identityOf(target: CallTarget): string {
  if (target.type === "function") return target.binding;
  return JSON.stringify(target.type === "suite" ? target.path : target.registration);
}
