// Deletes old receipts after a job has written its own.
import type { Receipt } from "./receipt.js";
import { evictable, filesOf } from "./eviction.js";
import { abandonedDrafts, type Ledger, listReceipts, readLedger, removeFiles } from "./store.js";

/** Tidying reads every receipt, so it waits until there are several to delete. */
const TIDY_ABOVE = 30;

/** `declared` holds today's ids, of checks and contracts. `known` is what the job has read already, if anything. */
export function tidyReceipts(root: string, latest: Receipt, declared: Set<string>, known?: Ledger): void {
  if (isEmpty(latest)) {
    // A hook that finds nothing changed must not push the history out, nor lengthen the next one's reading.
    const ledger = known ?? readLedger(root, (receipt) => !isEmpty(receipt));
    const spent = ledger.receipts.filter((each) => isEmpty(each) && each.id < (latest.previous ?? ""));
    removeFiles(root, filesOf(ledger, spent));
  } else if (listReceipts(root).length > TIDY_ABOVE) {
    removeFiles(root, [...evictable(readLedger(root), declared), ...abandonedDrafts(root)]);
  }
}

function isEmpty({ results, mutations }: Receipt): boolean {
  return results.length + mutations.length === 0;
}
