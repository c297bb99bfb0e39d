// Measures how alike two runs of tokens are.
import type { CodeToken } from "./tokens.js";

/** Two runs must be more alike than this for one to count as an edit of the other. */
export const ALIKE = 0.5;

/** From 0 to 1. Code that has only grown counts as more alike than code that has lost as much. */
export function likeness(old: CodeToken[], now: CodeToken[]): number {
  const [before, after] = [weightsByKey(old), weightsByKey(now)];
  const shared = sum([...before].map(([key, weight]) => Math.min(weight, after.get(key) ?? 0)));
  const [oldTotal, newTotal] = [sum(before.values()), sum(after.values())];
  return shared === 0 ? 0 : (shared / oldTotal + (2 * shared) / (oldTotal + newTotal)) / 2;
}

/** The names that a statement calls or tests say most about it, and its arguments, keywords and signs less. */
function weightsByKey(tokens: CodeToken[]): Map<string, number> {
  const weights = new Map<string, number>();
  for (const { key, kind, isArgument } of tokens) {
    const weight = /^[()[\]{},.:]$/.test(key) ? 0.1 : kind === "name" && !isArgument ? 3 : 1;
    weights.set(key, (weights.get(key) ?? 0) + weight);
  }
  return weights;
}

function sum(numbers: Iterable<number>): number {
  return [...numbers].reduce((a, b) => a + b, 0);
}
