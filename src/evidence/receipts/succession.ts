// Which results are the latest. Clocks differ between machines, so "later" means only "had seen the other's receipt".
import { groupBy } from "../../model/lists/group-by.js";
import type { Receipt } from "./receipt.js";

export interface Held<Item> {
  item: Item;
  receipt: Receipt;
}

const seenSets = new WeakMap<Receipt, Set<string>>();

export function hasSeen(receipt: Receipt, id: string): boolean {
  if (!seenSets.has(receipt)) seenSets.set(receipt, new Set(receipt.seen));
  return seenSets.get(receipt)!.has(id);
}

/** By id, the items that nothing has replaced. There are several where jobs ran side by side. */
export function latestOf<Item extends { id: string }>(
  newestFirst: Receipt[],
  itemsOf: (receipt: Receipt) => Item[],
): Map<string, Held<Item>[]> {
  const all = newestFirst.flatMap((receipt) => itemsOf(receipt).map((item) => ({ item, receipt })));
  const byId = groupBy(all, ({ item }) => item.id);
  for (const [id, held] of byId) {
    const isLatest = (one: Held<Item>): boolean =>
      !held.some(({ receipt }) => hasSeen(receipt, one.receipt.id));
    byId.set(id, held.filter(isLatest));
  }
  return byId;
}
