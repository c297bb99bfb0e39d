// Deletes old receipts after a job has written its own.
import type { Receipt } from "../../model/receipt.js";
import { evictable, filesOf } from "./eviction.js";
import { abandonedDrafts, listReceipts, readLedger, removeFiles } from "./store.js";

/** Tidying reads every receipt, so it waits until there are several to delete. */
const TIDY_ABOVE = 30;
const EMPTY_KEPT = 3;

/** `declared` holds today's ids, of checks and contracts. */
export function tidyReceipts(root: string, latest: Receipt, declared: Set<string>): void {
  if (isEmpty(latest)) {
    // A hook that finds nothing changed must not push the history out, nor lengthen the next one's reading.
    const ledger = readLedger(root, (receipt) => !isEmpty(receipt));
    removeFiles(root, filesOf(ledger, ledger.receipts.filter(isEmpty).slice(EMPTY_KEPT)));
  } else if (listReceipts(root).length > TIDY_ABOVE) {
    removeFiles(root, [...evictable(readLedger(root), declared), ...abandonedDrafts(root)]);
  }
}

function isEmpty({ results, mutations }: Receipt): boolean {
  return results.length + mutations.length === 0;
}
