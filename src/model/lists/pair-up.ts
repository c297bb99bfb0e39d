// Pairs the items of two lists, by keys that are tried from the strictest to the loosest.
import { groupBy } from "./group-by.js";

/** From each item of `now` to its earlier self. No item is in two pairs, and an undefined key pairs nothing. */
export function pairUp<Item>(
  before: readonly Item[],
  now: readonly Item[],
  keys: ((item: Item) => string | undefined)[],
): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  const unpaired = new Set(before);
  for (const keyOf of keys) {
    const candidates = groupBy([...unpaired].reverse(), keyOf);
    for (const item of now) {
      const key = pairs.has(item) ? undefined : keyOf(item);
      const earlier = key === undefined ? undefined : candidates.get(key)?.pop();
      if (earlier === undefined) continue;
      pairs.set(item, earlier);
      unpaired.delete(earlier);
    }
  }
  return pairs;
}
