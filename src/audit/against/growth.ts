// Whether a baseline accepts more than an earlier one did.
import { type Baseline, BASELINE_FILE, type BaselineEntry } from "../../model/baseline.js";
import { isUnknown } from "../../model/declaration.js";
import type { Check, Finding } from "../../model/graph.js";
import { groupBy } from "../../model/group-by.js";
import { keyOf } from "../baseline/format.js";
import { debtOf } from "../baseline/revise.js";
import { finding } from "../finding.js";

/** A recorded test that moved to another file, or was scaffolded with `proves: hmmm`, is the same debt. */
export function baselineGrowth(
  before: Baseline,
  now: Baseline | undefined,
  checks: Check[],
): Finding<string>[] {
  const place = { id: BASELINE_FILE, file: BASELINE_FILE, line: 1 };
  // The next commit could otherwise bring any number of gaps in a "first" baseline.
  if (!now)
    return [finding("baseline-removed", place, "is gone", "keep it, even empty, so that it cannot grow")];

  const unmatched = groupBy(before.entries, keyOf);
  const added = now.entries.filter((entry) => !unmatched.get(keyOf(entry))?.pop());
  const paid = groupBy([...unmatched.values()].flat(), debtOf);
  const tests = new Map(checks.map(({ id, target }) => [id, target?.name]));
  const originalDebt = (entry: BaselineEntry): string => {
    const test = entry.kind === "unknown-contract" && isUnknown(entry.names[1]) && tests.get(entry.names[0]!);
    return debtOf(test ? { kind: "undeclared-check", names: ["", test] } : entry);
  };
  return added
    .filter((entry) => !paid.get(originalDebt(entry))?.pop())
    .map((entry) =>
      finding(
        "baseline-grew",
        { ...place, id: keyOf(entry), line: entry.line },
        "is new in the baseline",
        "fix the gap",
      ),
    );
}
