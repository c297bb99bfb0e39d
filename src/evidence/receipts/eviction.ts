// Picks the receipts to delete, so that storage stays bounded and no answer changes.
import type { Receipt } from "./receipt.js";
import { isReceiptId } from "./id.js";
import type { Ledger } from "./store.js";
import { hasSeen } from "./succession.js";

// === CONTRACTS ===
// id: eviction_changes_no_answer
//   given: a standing failure and a standing pass, then more narrow runs than receipts are kept
//   then: storage stays bounded, both still stand, and no older pass comes back
//   class: evidence
// === END CONTRACTS ===

const ALWAYS_KEPT = 20;

/** Files, in an order that is safe to stop at any point. */
export function evictable(ledger: Ledger, declared: Set<string>): string[] {
  const kept = new Map(ledger.receipts.map((receipt) => [receipt, subjectsOf(receipt)]));
  const holders = new Map<string, Set<Receipt>>();
  for (const [receipt, subjects] of kept) {
    for (const subject of subjects) holders.set(subject, (holders.get(subject) ?? new Set()).add(receipt));
  }
  const isNeeded = (receipt: Receipt, subject: string): boolean => {
    const others = [...holders.get(subject)!].filter((other) => other !== receipt);
    const isReplaced = ({ id }: Receipt): boolean => others.some((other) => hasSeen(other, id));
    const stands = declared.has(subject.slice(subject.indexOf(" ") + 1)) && !isReplaced(receipt);
    return stands || others.some((other) => hasSeen(receipt, other.id) && !isReplaced(other));
  };
  const evicted: Receipt[] = [];
  for (const receipt of ledger.receipts.slice(ALWAYS_KEPT).reverse()) {
    const subjects = kept.get(receipt)!;
    if (subjects.some((subject) => isNeeded(receipt, subject))) continue;
    for (const subject of subjects) holders.get(subject)!.delete(receipt);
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

function subjectsOf({ results, mutations }: Receipt): string[] {
  return [...results.map(({ id }) => `result ${id}`), ...mutations.map(({ id }) => `mutation ${id}`)];
}

export function filesOf({ stored, unusable }: Ledger, receipts: Receipt[]): string[] {
  const files = receipts.flatMap(({ id }) => stored.filter((each) => each.id === id).map(({ file }) => file));
  return files.filter((file) => !unusable.some((fault) => fault.file === file));
}
