// Builds a job's result from its attempts, one for each environment.
import type { Attempt, Environment, EnvironmentAttempt, Result } from "../model/execution.js";
import { groupBy } from "../model/lists/group-by.js";
import { mergeObserved, worstOf } from "../model/outcome.js";

/** The first of `versions` is the runtime's. `names` are those that the tools gave, outermost first. */
export function environmentOf(
  versions: Record<string, string>,
  names: (string | undefined)[] = [],
): Environment {
  const [runtime = "unknown", version = ""] = Object.entries(versions)[0] ?? [];
  const name = names.filter(Boolean).join("/");
  return {
    runtime: `${runtime} ${version.split(".", 2).join(".")}`.trim(),
    platform: process.platform,
    ...(name && { name }),
  };
}

/** Where a test ran several times, the worst stands. At least one of `all` must have an attempt. */
export function resultOf(all: EnvironmentAttempt[]): Result {
  const environments = [...groupBy(all, ({ environment }) => JSON.stringify(environment)).values()].map(
    (same) => ({ environment: same[0]!.environment, attempt: worstAttempt(same) }),
  );
  return { ...worstAttempt(environments)!, environments };
}

/** The result with `change` made to its own attempt and to that of each environment. */
export function withEachAttempt(result: Result, change: (attempt: Attempt) => Partial<Attempt>): Result {
  return {
    ...result,
    ...change(result),
    environments: result.environments.map(({ environment, attempt }) => ({
      environment,
      attempt: attempt && { ...attempt, ...change(attempt) },
    })),
  };
}

function worstAttempt(all: EnvironmentAttempt[]): Attempt | undefined {
  const attempts = all.flatMap(({ attempt }) => attempt ?? []);
  // Merging would copy the observations that all the checks of a file share.
  if (attempts.length <= 1) return attempts[0];
  const worst = worstOf(attempts.map(({ outcome }) => outcome));
  return {
    ...attempts.find(({ outcome }) => outcome === worst)!,
    observed: mergeObserved(attempts.map(({ observed }) => observed)),
  };
}
