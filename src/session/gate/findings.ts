// What each part of the gate finds, and the one digest by which a reviewer approves it.
import { createHash } from "node:crypto";
import type { GateItem } from "../../model/reports/gate.js";

// === CONTRACTS ===
// id: approval_covers_only_what_was_shown
//   given: a change that removes a promise and waives that itself, is approved, and then gains a harmless commit and a further weakening
//   then: only its digest lets it pass, also after the harmless commit, and not after the weakening
//   class: evidence
// === END CONTRACTS ===

const DIGEST_LENGTH = 16;

export type GateFinding = Omit<GateItem, "promises">;

export interface Weakening extends GateFinding {
  /** What it changes to. It holds no line number and no commit, so a harmless commit leaves it as it is. */
  state: unknown;
}

export interface GateFindings {
  failures: GateFinding[];
  weakenings: Weakening[];
  listed: GateFinding[];
}

export function noFindings(): GateFindings {
  return { failures: [], weakenings: [], listed: [] };
}

export function digestOf(weakenings: Weakening[]): string {
  const items = weakenings.map(({ kind, id, state }) => JSON.stringify([kind, id, state])).sort();
  return createHash("sha256").update(items.join("\n")).digest("hex").slice(0, DIGEST_LENGTH);
}
