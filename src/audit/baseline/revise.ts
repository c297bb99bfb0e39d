// Brings a baseline up to date, keeping what people wrote in it.
import type { Baseline, BaselineEntry, GapIdentity } from "../../model/baseline.js";
import type { Gap } from "../../model/graph.js";
import { groupBy } from "../../model/group-by.js";
import { keyOf } from "./format.js";
import { identityOf, isRecordable, matchBaseline } from "./match.js";

export interface Revision {
  baseline: Baseline;
  added: BaselineEntry[];
  removed: BaselineEntry[];
  unrecorded: Gap[];
}

export type Revising = { prune: true } | { prune: false; reason: string };

export function reviseBaseline(today: Gap[], old: Baseline, how: Revising): Revision {
  const { gaps, stale } = matchBaseline(today, old);
  const fresh = gaps.filter(({ baselined }) => !baselined);
  const remaining = without(old, new Set(stale));
  if (how.prune) return { baseline: remaining, added: [], removed: stale, unrecorded: fresh };

  const left = groupBy(stale, debtOf);
  const added = fresh
    .filter(({ kind }) => isRecordable(kind))
    .map(identityOf)
    .map((identity) => {
      const reason = left.get(debtOf(identity))?.pop()?.reason || how.reason;
      return { ...identity, reason, comments: [], line: 0 };
    });
  return {
    baseline: { ...remaining, entries: remaining.entries.concat(added) },
    added,
    removed: stale,
    unrecorded: fresh.filter(({ kind }) => !isRecordable(kind)),
  };
}

/** Like the key, but the same for an undeclared test after it moves to another file. */
export function debtOf({ kind, names }: GapIdentity): string {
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
