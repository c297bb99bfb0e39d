// Flattens the executor's result for a check into the one that reports show.
import type { Config } from "../model/config.js";
import { type Declaration, provenBy } from "../model/declaration.js";
import type { Execution } from "../model/execution.js";
import type { Check } from "../model/graph.js";
import type { CheckResult } from "../model/reports/run.js";
import type { Tree } from "../project/tree.js";
import { redacted, redactorFor } from "./secrets.js";

export function resultOf(
  execution: Execution,
  { config, tree }: { config: Config; tree: Tree },
): CheckResult {
  return redacted(flattened(execution, config), redactorFor(tree));
}

function flattened(
  { check, outcome, durationMs, attempts, output, killed }: Execution,
  { waivers }: Config,
): CheckResult {
  const { id, file, line } = check;
  const result = { id, file, line, proves: provenBy(check), outcome: outcome.status, durationMs, attempts };
  if (outcome.status === "PASS") return { ...result, reason: "", message: outcome.note ?? "" };
  const kept = output === "" ? {} : { output };
  if (outcome.status === "FAIL") {
    const { message, frames, expected, actual } = outcome.assertion;
    return {
      ...result,
      reason: "assertion",
      message,
      ...(expected !== undefined && { expected }),
      ...(actual !== undefined && { actual }),
      frames,
      ...kept,
    };
  }
  const { reason, message } = outcome;
  if (outcome.status === "SKIP") {
    const waiver =
      reason === "skipped" && Object.hasOwn(waivers.skipped, id) ? waivers.skipped[id] : undefined;
    const remedy =
      reason === "skipped" && waiver === undefined
        ? `\na skip proves nothing: make it run, or give a reason under "waivers.skipped" in msdmd.json`
        : "";
    return { ...result, reason, message: message + remedy, ...(waiver !== undefined && { waiver }), ...kept };
  }
  const pendingCleanup = killed ? cleanupOf(check) : undefined;
  return {
    ...result,
    reason,
    message,
    ...(outcome.frames && { frames: outcome.frames }),
    ...(pendingCleanup && { pendingCleanup }),
    ...kept,
  };
}

export function cleanupOf({ fields }: Check): string | undefined {
  return fields["cleanup"]?.toLowerCase() === "none" ? undefined : fields["cleanup"];
}

export function provesOnly(check: Declaration, contractIds: Set<string>): boolean {
  const proves = provenBy(check);
  return proves.length > 0 && proves.every((id) => contractIds.has(id));
}
