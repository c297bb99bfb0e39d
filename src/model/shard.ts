// Splits work over a CI matrix, the same way on every machine.
import { UsageError } from "./usage-error.js";

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** The items of one shard, in their given order. Items with one key stay together; keys are dealt out in turn. */
export function shardOf<Item>(
  items: Item[],
  shard: Shard | undefined,
  keyOf: (item: Item) => string,
): Item[] {
  if (!shard) return items;
  const { index, count } = checked(shard, shardName(shard));
  const keys = [...new Set(items.map(keyOf))].sort();
  const dealt = new Set(keys.filter((_, at) => at % count === index - 1));
  return items.filter((item) => dealt.has(keyOf(item)));
}

/** Reads the value of `--shard`. */
export function parseShard(text: string | undefined): Shard | undefined {
  if (text === undefined) return undefined;
  const [, index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text) ?? [];
  return checked({ index: Number(index), count: Number(count) }, text);
}

export function shardName({ index, count }: Shard): string {
  return `${index}/${count}`;
}

function checked({ index, count }: Shard, given: string): Shard {
  if (Number.isInteger(index) && Number.isSafeInteger(count) && index >= 1 && index <= count)
    return { index, count };
  throw new UsageError(`--shard must be i/n with i from 1 to n, as in 2/4, not "${given}"`);
}
