// One round of `msdmd watch`: audit, run the checks that are due, and take stock.
import type { Finding } from "../../model/graph.js";
import type { CheckResult } from "../../model/reports/run.js";
import type { CheckState, StatusReport } from "../../model/reports/status.js";
import type { RunOptions } from "../../session/run/options.js";
import type { Session } from "../../session/session.js";

const BAD_STATES: CheckState[] = ["failed", "errored", "skipped", "waived"];

export interface Stock {
  status: StatusReport;
  /** What fails the audit: gaps that the baseline does not record, and violations. */
  findings: Finding<string>[];
}

export interface RoundResults {
  results: CheckResult[];
  notes: string[];
}

/** At the start every check without a fresh PASS is due. Later, a failure that still stands is not run again. */
export async function runDueChecks(
  session: Session,
  saved: string[],
  before: Stock | undefined,
  options: RunOptions,
): Promise<RoundResults> {
  // With no such failure the two rules agree, and the first spares a reading of the evidence.
  if (!before?.status.checks.some(({ state }) => BAD_STATES.includes(state)))
    return session.run({ ...options, changed: true });
  // `changed` judges more inputs than `status` does, such as installed packages, so it is offered the passes too.
  const select = (await session.status()).checks
    .filter(({ state, file }) => ["passed", "stale", "not-run"].includes(state) || saved.includes(file))
    .map(({ id }) => id);
  return select.length === 0
    ? { results: [], notes: [] }
    : session.run({ ...options, select, changed: true });
}

export async function takeStock(session: Session): Promise<Stock> {
  const { gaps, violations } = await session.audit();
  return {
    status: await session.status(),
    findings: [...gaps.filter(({ baselined }) => !baselined), ...violations],
  };
}

/** Equal for two stocks that would be shown alike. */
export function gistOf({ status, findings }: Stock): string {
  return JSON.stringify([
    findings,
    status.checks.map(({ state }) => state),
    status.contracts.map(({ rung }) => rung),
  ]);
}
