// Picks the receipts to delete, so that storage stays bounded and no answer changes.
import { groupBy } from "../../model/lists/group-by.js";
import type { Receipt } from "./receipt.js";
import { isReceiptId } from "./id.js";
import type { Ledger } from "./store.js";
import { type Replaceable, hasSeen, type Held, replaces } from "./succession.js";

// === CONTRACTS ===
// id: eviction_changes_no_answer
//   given: a standing failure and a standing pass, then more narrow runs than receipts are kept
//   then: storage stays bounded, both still stand, and no older pass comes back
//   class: evidence
// === END CONTRACTS ===

const ALWAYS_KEPT = 20;

type HeldItem = Held<Replaceable> & { subject: string };

/** Files, in an order that is safe to stop at any point. */
export function evictable(ledger: Ledger, declared: Set<string>): string[] {
  const kept = new Map(ledger.receipts.map((receipt) => [receipt, itemsOf(receipt)]));
  const bySubject = groupBy([...kept.values()].flat(), ({ subject }) => subject);
  const isNeeded = (held: HeldItem): boolean => {
    const others = bySubject
      .get(held.subject)!
      .filter(({ receipt }) => receipt !== held.receipt && kept.has(receipt));
    const isReplaced = (one: HeldItem): boolean => others.some((other) => replaces(other, one));
    const stands = declared.has(held.item.id) && !isReplaced(held);
    return stands || others.some((other) => replaces(held, other) && !isReplaced(other));
  };
  const evicted: Receipt[] = [];
  for (const receipt of ledger.receipts.slice(ALWAYS_KEPT).reverse()) {
    if (kept.get(receipt)!.some(isNeeded)) continue;
    kept.delete(receipt);
    evicted.push(receipt);
  }
  return [...filesOf(ledger, evicted), ...spentFaults(ledger, [...kept.keys()])];
}

/** An unusable receipt holds back the passes of those that had not seen it. A newer format is a newer msdmd's to delete. */
function spentFaults({ unusable }: Ledger, kept: Receipt[]): string[] {
  const remaining = new Set(unusable);
  for (const fault of unusable.toReversed()) {
    if (fault.problem === "newer-format" || !isReceiptId(fault.id)) continue;
    remaining.delete(fault);
    const isHeldBack = (receipt: Receipt): boolean => [...remaining].some(({ id }) => !hasSeen(receipt, id));
    if (!kept.every((receipt) => hasSeen(receipt, fault.id) || isHeldBack(receipt))) remaining.add(fault);
  }
  return unusable.filter((fault) => !remaining.has(fault)).map(({ file }) => file);
}

function itemsOf(receipt: Receipt): HeldItem[] {
  return [
    ...receipt.results.map((item) => ({ item, receipt, subject: `result ${item.id}` })),
    ...receipt.mutations.map((item) => ({ item, receipt, subject: `mutation ${item.id}` })),
  ];
}

export function filesOf({ stored, unusable }: Ledger, receipts: Receipt[]): string[] {
  const files = receipts.flatMap(({ id }) => stored.filter((each) => each.id === id).map(({ file }) => file));
  return files.filter((file) => !unusable.some((fault) => fault.file === file));
}
