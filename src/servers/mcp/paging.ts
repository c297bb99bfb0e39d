// Cuts a long list, worst first, into pages that fit an agent's context.
import { UsageError } from "../../model/usage-error.js";

export const USUAL_LIMIT = 20;
/** A page ends early once its items take this many characters. */
const PAGE_CHARACTERS = 16_000;
/** For the lists inside an item, which are not paged. */
export const MOST_NESTED = 5;

export interface PageRequest {
  cursor?: string | undefined;
  limit?: number | undefined;
}

export interface ResultPage<Item> {
  total: number;
  items: Item[];
  nextCursor?: string;
}

export function pageOf<Item>(
  all: Item[],
  { cursor = "0", limit = USUAL_LIMIT }: PageRequest,
): ResultPage<Item> {
  if (!/^\d+$/.test(cursor))
    throw new UsageError("the cursor is not one that this tool gave; leave it out to start again");
  const start = Number(cursor);
  let room = PAGE_CHARACTERS;
  const items = all
    .slice(start, start + limit)
    .filter((item, at) => (room -= JSON.stringify(item).length) > 0 || at === 0);
  const end = start + items.length;
  return { total: all.length, items, ...(end < all.length && { nextCursor: String(end) }) };
}

/** Sorts by where each item's key stands in `order`. Items that rank alike keep their order. */
export function worstFirst<Item, Key>(
  items: readonly Item[],
  order: readonly Key[],
  keyOf: (item: Item) => Key,
): Item[] {
  return items.toSorted((a, b) => order.indexOf(keyOf(a)) - order.indexOf(keyOf(b)));
}
