// Walks and copies plain data. Instances of classes are left as they are: they may be handles.
import { isDeepStrictEqual, types } from "node:util";

export type Path = readonly (string | number)[];

/** Asks for no particular Object.prototype, because test runners load code in realms of their own. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && typeof (value as PromiseLike<unknown> | null)?.then === "function";
}

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === "object" ? isDeepStrictEqual(a, b) : Object.is(a, b));
}

/** A copy in which `replace` had its say on every part, outermost first. A replaced part is not entered. */
export function rewrite(value: unknown, replace: (part: unknown) => { with: unknown } | undefined): unknown {
  const copies = new Map<unknown, unknown>();
  const visit = (part: unknown): unknown => {
    const replacement = replace(part);
    if (replacement) return replacement.with;
    if (typeof part !== "object" || part === null) return part;
    if (copies.has(part)) return copies.get(part);
    const start = <T>(empty: T): T => (copies.set(part, empty), empty);
    if (Array.isArray(part)) {
      const list = start<unknown[]>([]);
      for (const item of part) list.push(visit(item));
      return list;
    }
    if (isRecord(part)) {
      const record = start({ ...part });
      for (const key of Object.keys(record)) record[key] = visit(record[key]);
      return record;
    }
    if (types.isMap(part)) {
      const map = start(new Map());
      for (const [key, item] of part) map.set(visit(key), visit(item));
      return map;
    }
    if (types.isSet(part)) {
      const set = start(new Set());
      for (const item of part) set.add(visit(item));
      return set;
    }
    if (types.isDate(part)) return new Date(part.getTime());
    return types.isUint8Array(part) ? Uint8Array.prototype.slice.call(part) : part;
  };
  return visit(value);
}

/** Objects that a system made up. They are known by identity, so no copy may stand in for one. */
export const handles = new WeakSet<object>();

/** Keeps the model, the system and the trace from changing one another's values. */
export function copy<T>(value: T): T {
  return typeof value !== "object" || value === null ? value : (copyObject(value, 0) as T);
}

/** The very same list when it holds only primitives, which is the usual case. */
export function copyEach(values: readonly unknown[]): readonly unknown[] {
  for (let at = 0; at < values.length; at++) if (typeof values[at] === "object") return values.map(copy);
  return values;
}

/** Small arrays and records are most of what is copied, and need none of `rewrite`'s care for cycles. */
function copyObject(value: object, depth: number): unknown {
  if (handles.has(value)) return value;
  const isList = Array.isArray(value);
  if (depth > 2 || !(isList || isRecord(value))) {
    return rewrite(value, (part) => (handles.has(part as object) ? { with: part } : undefined));
  }
  const copied = (isList ? [...value] : { ...value }) as Record<string | number, unknown>;
  for (const key of isList ? value.keys() : Object.keys(value)) {
    const part = copied[key];
    if (typeof part === "object" && part !== null) copied[key] = copyObject(part, depth + 1);
  }
  return copied;
}

export function replaceAt(value: unknown, [key, ...rest]: Path, part: unknown): unknown {
  if (key === undefined) return part;
  const inner = replaceAt((value as Record<string, unknown>)[key], rest, part);
  return Array.isArray(value) ? value.with(key as number, inner) : { ...(value as object), [key]: inner };
}

/** Every part of nested arrays and records, with the way to it. */
export function* partsOf(value: unknown, path: Path = []): Generator<[Path, unknown]> {
  if (path.length > 0) yield [path, value];
  if (path.length > 8) return;
  const entries = Array.isArray(value) ? value.entries() : isRecord(value) ? Object.entries(value) : [];
  for (const [key, part] of entries) yield* partsOf(part, [...path, key]);
}
