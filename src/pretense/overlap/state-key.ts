// Spells a state out in full, to tell for certain that two orders of calls have led to the same one.
import { PretenseMap, PretenseSet } from "../domains/collections.js";
import { handles, isRecord } from "../values/data.js";

const DEEPEST = 20;
const UNREADABLE = new Error("it may hold more than can be seen");
const identities = new WeakMap<object, number>();
let identified = 0;

/** Nothing for a state with a function or an instance of a class in it, whose private parts could differ. */
export function keyOfState(state: object): string | undefined {
  try {
    return spelt(state, 0);
  } catch {
    return undefined;
  }
}

function spelt(value: unknown, depth: number): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function" || typeof value === "symbol" || depth > DEEPEST) throw UNREADABLE;
  if (typeof value !== "object" || value === null)
    return Object.is(value, -0) ? "-0" : `${typeof value}${value}`;
  if (handles.has(value)) {
    if (!identities.has(value)) identities.set(value, identified++);
    return `#${identities.get(value)}`;
  }
  const list = (items: Iterable<unknown>): string =>
    Array.from(items, (item) => spelt(item, depth + 1)).join();
  if (Array.isArray(value)) return `[${list(value)}]`;
  if (isRecord(value)) return `{${list(Object.entries(value))}}`;
  if (value instanceof PretenseMap || value instanceof PretenseSet)
    return `<${list(value)}-${list(value.removed)}>`;
  if (value.constructor === Map || value.constructor === Set) return `<${list(value as Set<unknown>)}>`;
  if (value.constructor === Date) return `@${(value as Date).getTime()}`;
  throw UNREADABLE;
}
