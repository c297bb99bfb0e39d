// Brings a baseline up to date, keeping what people wrote in it.
import type { Baseline, BaselineEntry, GapIdentity } from "../../model/baseline.js";
import type { Gap } from "../../model/graph.js";
import { pairUp } from "../../model/lists/pair-up.js";
import { keyOf } from "./format.js";
import { identityOf, isRecordable, matchBaseline } from "./match.js";

export interface BaselineRevision {
  baseline: Baseline;
  added: BaselineEntry[];
  removed: BaselineEntry[];
  /** From each added line that takes the place of a removed one, to that one. */
  carried: Map<BaselineEntry, BaselineEntry>;
  unrecorded: Gap[];
}

/** `formerLines` gives, by the key of a test's line, the key that it had before the test was retitled or moved. */
export type RevisionOptions =
  { prune: true } | { prune: false; reason: string; formerLines?: Map<string, string> };

export function reviseBaseline(today: Gap[], old: Baseline, how: RevisionOptions): BaselineRevision {
  const { gaps, stale } = matchBaseline(today, old);
  const fresh = gaps.filter(({ baselined }) => !baselined);
  if (how.prune)
    return {
      baseline: without(old, new Set(stale)),
      added: [],
      removed: stale,
      carried: new Map(),
      unrecorded: fresh,
    };

  const added: BaselineEntry[] = fresh
    .filter(({ kind }) => isRecordable(kind))
    .map((gap) => ({ ...identityOf(gap), reason: how.reason, comments: [], line: 0 }));
  const carried = pairUp(stale, added, [
    (entry) => how.formerLines?.get(keyOf(entry)) ?? keyOf(entry),
    withoutFile,
  ]);
  for (const [entry, { reason, comments }] of carried)
    Object.assign(entry, { reason: reason || how.reason, comments });
  const moved = new Set(carried.values());
  const remaining = without(
    { ...old, entries: old.entries.filter((entry) => !moved.has(entry)) },
    new Set(stale),
  );
  return {
    baseline: { ...remaining, entries: remaining.entries.concat(added) },
    added,
    removed: stale,
    carried,
    unrecorded: fresh.filter(({ kind }) => !isRecordable(kind)),
  };
}

/** Like the key, but the same for an undeclared test after it moves to another file. */
function withoutFile({ kind, names }: GapIdentity): string {
  return keyOf({ kind, names: kind === "undeclared-check" ? names.slice(1) : names });
}

/** The comments above a line that goes pass to the next line that stays. */
function without(baseline: Baseline, going: Set<BaselineEntry>): Baseline {
  let orphans: string[] = [];
  const entries = baseline.entries.flatMap((entry) => {
    const comments = [...orphans, ...entry.comments];
    orphans = going.has(entry) ? comments : [];
    return going.has(entry) ? [] : { ...entry, comments };
  });
  return { ...baseline, entries, footing: [...orphans, ...baseline.footing] };
}
