// Says what one round of `msdmd watch` changed. With `--format json`, each of these is one line.
import type { Finding } from "../../model/graph.js";
import type { Rung } from "../../model/rung.js";
import type { CheckResult } from "../../model/reports/run.js";
import type { CheckState, StatusReport } from "../../model/reports/status.js";
import type { RoundEnd } from "../../servers/watch/watch.js";

const BLOCKS_NOTHING: CheckState[] = ["passed", "waived", "denied", "deprecated"];

export interface RoundChanges {
  /** The audit passes, and every check has a fresh result that would not fail a run. */
  ok: boolean;
  results: CheckResult[];
  /** Those whose state is another than after the round before. */
  checks: { id: string; was: CheckState; now: CheckState }[];
  rungs: { id: string; was: Rung; now: Rung }[];
  /** What fails the audit. Those that this round brought come first. */
  findings: (Finding<string> & { isNew: boolean })[];
  mended: Finding<string>[];
  rung: Rung;
  totals: StatusReport["totals"];
  notes: string[];
}

export function changesOf({
  now,
  before,
  results,
  notes,
}: Exclude<RoundEnd, { fault: string }>): RoundChanges {
  const keyOf = ({ kind, id, file, detail }: Finding<string>): string =>
    JSON.stringify([kind, id, file, detail]);
  const [earlier, present] = [new Set(before?.findings.map(keyOf)), new Set(now.findings.map(keyOf))];
  const { checks, contracts, rung, totals } = now.status;
  return {
    ok:
      now.findings.length === 0 &&
      totals.checks.passed > 0 &&
      checks.every(({ state }) => BLOCKS_NOTHING.includes(state)),
    results,
    checks: differences(before?.status.checks, checks, ({ state }) => state),
    rungs: differences(before?.status.contracts, contracts, (each) => each.rung),
    findings: now.findings
      .map((each) => ({ ...each, isNew: !!before && !earlier.has(keyOf(each)) }))
      .sort((a, b) => Number(b.isNew) - Number(a.isNew)),
    mended: before?.findings.filter((each) => !present.has(keyOf(each))) ?? [],
    rung,
    totals,
    notes,
  };
}

function differences<Entry extends { id: string }, Value>(
  before: Entry[] | undefined,
  after: Entry[],
  valueOf: (entry: Entry) => Value,
): { id: string; was: Value; now: Value }[] {
  const earlier = new Map(before?.map((each) => [each.id, valueOf(each)]));
  return after.flatMap((each) => {
    const [was, now] = [earlier.get(each.id), valueOf(each)];
    return was === undefined || was === now ? [] : { id: each.id, was, now };
  });
}
