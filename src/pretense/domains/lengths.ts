// The lengths of arrays, strings and subsets: checking, drawing and shortening them.
import { ModelError, refuseUnknownKeys } from "../errors.js";
import type { Stream } from "../random.js";
import { show } from "../values/show.js";

/** Without `maxLength` any length is accepted, and short ones are drawn. */
export interface Lengths {
  minLength?: number;
  maxLength?: number;
}

export function checkedLengths(name: string, lengths: Lengths): [min: number, max: number] {
  refuseUnknownKeys(name, lengths, ["minLength", "maxLength"]);
  const { minLength: min = 0, maxLength: max = Infinity } = lengths;
  if (Number.isSafeInteger(min) && min >= 0 && (max === Infinity || Number.isSafeInteger(max)))
    return [min, max];
  throw new ModelError(`${name} needs whole numbers from 0 as lengths, not ${show(lengths)}`);
}

export function drawLength(random: Stream, min: number, max: number): number {
  const longest = max === Infinity ? min + 8 : max;
  if (random.chance(0.08)) return longest;
  return random.integer(min, Math.min(longest, min + (random.chance(random.brevity) ? 2 : 16)));
}

/** The list without a run of its items, the longest runs first. */
export function* shorterLists<T>(list: readonly T[], minLength: number): Generator<T[]> {
  for (let size = list.length - minLength; size > 0; size = size === 3 ? 2 : size >> 1) {
    for (let at = 0; at + size <= list.length; at += size) yield list.toSpliced(at, size);
  }
}
