// Pairs the tokens of two versions of some code, and reads the renamed names from the pairs.
import { diffArrays } from "diff";
import { groupBy } from "../../../model/lists/group-by.js";
import type { CodeToken } from "./tokens.js";

/** Versions that differ in more tokens than this are not paired, since the time grows with its square. */
const MOST_DIFFERENCES = 2000;

/** From each index of `old` whose key is kept to its index in `now`. */
export function aligned(old: string[], now: string[]): Map<number, number> {
  const pairs = new Map<number, number>();
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(old, now, { maxEditLength: MOST_DIFFERENCES }) ?? []) {
    if (!added && !removed) for (let step = 0; step < count; step++) pairs.set(left + step, right + step);
    if (!added) left += count;
    if (!removed) right += count;
  }
  return pairs;
}

/**
 * From old key to new key, for each name that left a function while one new name took its places. A name that changed in
 * one place and is still in `file` is no rename: the code uses something else there.
 */
export function renamesBetween(old: CodeToken[], now: CodeToken[], file: CodeToken[]): Map<string, string> {
  const masked = (tokens: CodeToken[], other: Set<string>): string[] =>
    tokens.map(({ key, kind }) => (kind === "name" && !other.has(key) ? maskOf(key) : key));
  const before = masked(old, keysOf(now));
  const pairs = [...aligned(before, masked(now, keysOf(old)))].filter(([at]) => before[at] !== old[at]!.key);
  const inFile = keysOf(file);
  const renames = new Map<string, string>();
  for (const [key, places] of groupBy(pairs, ([at]) => old[at]!.key)) {
    const [name, other] = new Set(places.map(([, at]) => now[at]!.key));
    if (other === undefined && (places.length > 1 || !inFile.has(key))) renames.set(key, name!);
  }
  return renames;
}

/** A variable can only become a variable, a member a member, and a label a label. */
function maskOf(key: string): string {
  return `${/^[.=]?/.exec(key)![0]} `;
}

export function keysOf(tokens: CodeToken[]): Set<string> {
  return new Set(tokens.map(({ key }) => key));
}
