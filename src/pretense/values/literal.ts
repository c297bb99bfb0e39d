// Writes a value as JavaScript source.
import { types } from "node:util";
import { ModelError } from "../errors.js";
import { isRecord } from "./data.js";
import { Reference } from "./reference.js";
import { show, Verbatim } from "./show.js";

export function literal(value: unknown, outer: readonly unknown[] = []): string {
  const inner = (part: unknown): string => literal(part, [...outer, value]);
  const list = (items: Iterable<unknown>): string => `[${Array.from(items, inner).join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (Object(value) !== value && typeof value !== "symbol") return show(value);
  if (value instanceof Reference) return value.source();
  if (value instanceof Verbatim) return value.text;
  if (!outer.includes(value)) {
    if (Array.isArray(value)) return list(value);
    if (isRecord(value)) {
      const fields = Object.entries(value).map(([key, field]) => `${keyOf(key)}: ${inner(field)}`);
      return fields.length === 0 ? "{}" : `{ ${fields.join(", ")} }`;
    }
    if (types.isMap(value)) return `new Map(${list(value)})`;
    if (types.isSet(value)) return `new Set(${list(value)})`;
    if (types.isDate(value)) return `new Date(${value.getTime()})`;
    if (types.isRegExp(value)) return String(value);
    if (types.isUint8Array(value))
      return `${Buffer.isBuffer(value) ? "Buffer.from" : "new Uint8Array"}(${list(value)})`;
  }
  throw new ModelError(`${show(value)} cannot be written as a literal`);
}

function keyOf(key: string): string {
  if (key === "__proto__") return '["__proto__"]';
  return /^[a-z_$][\w$]*$/i.test(key) ? key : JSON.stringify(key);
}
