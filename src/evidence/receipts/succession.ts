// Which results are the latest. Clocks differ between machines, so "later" means only "had seen the other's receipt".
import { type Environment, environmentText } from "../../model/environment.js";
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

/** A check's result, or a contract's mutation verdict. */
export interface Replaceable {
  id: string;
  outcome?: string;
  environment?: Environment;
}

/** By id, the items that nothing has replaced. There are several where environments differ, or jobs ran side by side. */
export function latestOf<Item extends Replaceable>(
  newestFirst: Receipt[],
  itemsOf: (receipt: Receipt) => Item[],
): Map<string, Held<Item>[]> {
  const all = newestFirst.flatMap((receipt) => itemsOf(receipt).map((item) => ({ item, receipt })));
  const byId = groupBy(all, ({ item }) => item.id);
  for (const [id, held] of byId) {
    const isLatest = (one: Held<Item>): boolean => !held.some((other) => replaces(other, one));
    byId.set(id, held.filter(isLatest));
  }
  return byId;
}

/** A check that was refused ran in no environment, so it replaces the results of all, but cannot clear a failure. */
export function replaces(later: Held<Replaceable>, earlier: Held<Replaceable>): boolean {
  if (!hasSeen(later.receipt, earlier.receipt.id)) return false;
  const [{ environment: here }, { environment: there, outcome }] = [later.item, earlier.item];
  if (!there) return true;
  return here ? environmentText(here) === environmentText(there) : outcome !== "FAIL" && outcome !== "ERROR";
}
