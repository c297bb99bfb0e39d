// Pairs today's gaps with the baseline's lines.
import { type Baseline, BASELINE_FILE, type BaselineEntry, type GapIdentity } from "../../model/baseline.js";
import type { Finding, Gap, GapKind } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import { finding } from "../finding.js";
import { keyOf } from "./format.js";

// === CONTRACTS ===
// id: baseline_excuses_only_what_it_records
//   given: a baseline, and a gap that it does not record, even one named like a recorded gap
//   then: the audit fails on that gap; recorded gaps fail nothing, and keep the graph from being called closed
//   class: evidence
//
// id: fixed_gap_must_leave_the_baseline
//   given: a baseline line whose gap is fixed
//   then: the audit fails, writing nothing, until the line is pruned
//   class: evidence
// === END CONTRACTS ===

export interface Match {
  /** Copies, in the same order, with `baselined` set on the recorded ones. */
  gaps: Gap[];
  /** Lines that record no gap of today's. */
  stale: BaselineEntry[];
}

/** One line excuses one gap, so a third test with the title of two recorded ones is new. */
export function matchBaseline(gaps: Gap[], { entries }: Baseline): Match {
  // Of two like lines, as a merge can leave, the one with a reason is used, and so kept.
  const unused = groupBy(
    entries.toSorted((a, b) => Number(!!a.reason) - Number(!!b.reason)),
    keyOf,
  );
  const marked = gaps.map((gap): Gap =>
    isRecordable(gap.kind) && unused.get(keyOf(identityOf(gap)))?.pop() ? { ...gap, baselined: true } : gap,
  );
  // A test that a syntax error hides is not fixed, and pruning would lose its line.
  const unread = new Set(
    gaps.filter(({ kind }) => kind === "unreadable-file").map(({ file }) => file.normalize()),
  );
  const stale = [...unused.values()]
    .flat()
    .filter(({ kind, names }) => kind !== "undeclared-check" || !unread.has(names[0]!.normalize()));
  return { gaps: marked, stale: stale.sort((a, b) => a.line - b.line) };
}

const UNRECORDABLE: GapKind[] = ["malformed-block", "duplicate-id", "stale-falsifier", "malformed-falsifier"];

/** With one of the others, what the files declare is itself in doubt. */
export function isRecordable(kind: GapKind): boolean {
  return !UNRECORDABLE.includes(kind);
}

/** A test's name is its own only within its file; an id is the project's. */
export function identityOf({ kind, id, file, detail }: Gap): GapIdentity {
  if (kind === "undeclared-check") return { kind, names: [file, id] };
  return { kind, names: detail === undefined ? [id] : [id, detail] };
}

export function staleViolation(entry: BaselineEntry): Finding<string> {
  return finding(
    "stale-baseline",
    { id: keyOf(entry), file: BASELINE_FILE, line: entry.line },
    isRecordable(entry.kind)
      ? "is in the baseline, but is a gap no longer"
      : "cannot be recorded in a baseline",
    entry.kind === "undeclared-check"
      ? "run `msdmd baseline --prune`, or `msdmd baseline` to carry the line over to a retitled or moved test"
      : "run `msdmd baseline --prune`",
  );
}
