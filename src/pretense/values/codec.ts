// Turns values into JSON and back. What JSON lacks is an object tagged with "$".
import { types } from "node:util";
import { isRecord } from "./data.js";
import { Reference, type Edit } from "./reference.js";
import type { Censor } from "./secrets.js";
import { className, isError, show, Verbatim } from "./show.js";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type ErrorClass = abstract new (...args: never[]) => Error;

/** Stands for a value that cannot be stored, such as a function or an instance of a class. */
export class Opaque extends Verbatim {}

const BUILT_IN_ERRORS = [Error, TypeError, RangeError, SyntaxError, ReferenceError, URIError, EvalError];

export function encode(value: unknown, censor: Censor, outer: readonly unknown[] = []): Json {
  const inner = (part: unknown): Json => encode(part, censor, [...outer, value]);
  const pairs = (entries: Iterable<[unknown, unknown]>): Json[][] =>
    [...entries].map((pair) => pair.map(inner));
  if (value === null || typeof value === "boolean") return value;
  if (value === undefined) return { $: "undefined" };
  if (typeof value === "string") return censor.redact(value);
  if (typeof value === "bigint") return { $: "bigint", value: String(value) };
  if (typeof value === "number") {
    return Number.isFinite(value) && !Object.is(value, -0) ? value : { $: "number", value: show(value) };
  }
  if (outer.includes(value)) return { $: "opaque", value: "[Circular]" };
  if (value instanceof Reference) {
    return {
      $: "result",
      value: inner({ step: value.step + 1, path: value.path, edit: value.edit ?? null }),
    };
  }
  if (Array.isArray(value)) return Array.from(value, inner);
  if (isRecord(value)) {
    const entries = pairs(Object.entries(value));
    const record = Object.fromEntries(entries) as Record<string, Json>;
    // Two keys may have been redacted to the same text.
    const fits = !("$" in record) && Object.keys(record).length === entries.length;
    return fits ? record : { $: "record", value: entries };
  }
  if (types.isMap(value)) return { $: "map", value: pairs(value) };
  if (types.isSet(value)) return { $: "set", value: [...value].map(inner) };
  if (types.isDate(value)) return { $: "date", value: inner(value.getTime()) };
  if (types.isUint8Array(value)) {
    const text = censor.redact(Buffer.from(value).toString("latin1"));
    return { $: Buffer.isBuffer(value) ? "buffer" : "bytes", value: text };
  }
  if (isError(value)) {
    const fields = { ...value, name: value.name, message: value.message };
    const cause = "cause" in value ? { cause: value.cause } : {};
    return { $: "error", value: [className(value), inner({ ...fields, ...cause })] };
  }
  return { $: "opaque", value: censor.redact(show(value)) };
}

export function decode(json: Json, censor: Censor, errors: readonly ErrorClass[] = []): unknown {
  const inner = (part: Json): unknown => decode(part, censor, errors);
  if (typeof json === "string") return censor.restore(json);
  if (typeof json !== "object" || json === null) return json;
  if (Array.isArray(json)) return json.map(inner);
  if (!("$" in json)) return Object.fromEntries(Object.entries(json).map((pair) => pair.map(inner)));
  const value = inner(json["value"] ?? null) as never;
  switch (json["$"]) {
    case "undefined":
      return undefined;
    case "bigint":
      return BigInt(value);
    case "number":
      return Number(value);
    case "record":
      return Object.fromEntries(value);
    case "map":
      return new Map(value);
    case "set":
      return new Set(value);
    case "date":
      return new Date(value);
    case "buffer":
      return Buffer.from(value, "latin1");
    case "bytes":
      return new Uint8Array(Buffer.from(value, "latin1"));
    case "opaque":
      return new Opaque(value);
    case "result": {
      const { step, path, edit } = value as { step: number; path: string[]; edit: Edit | null };
      return new Reference(step - 1, path, edit ?? undefined);
    }
    case "error": {
      const [name, fields] = value as [string, Error];
      const known = [...errors, ...BUILT_IN_ERRORS].find((candidate) => candidate.name === name);
      return errorOf(known ?? Error, fields);
    }
    default:
      throw new SyntaxError(`unknown tag ${show(json["$"])}`);
  }
}

/** An instance made without running the class's constructor, whose arguments nobody here can know. */
export function errorOf(errorClass: ErrorClass, { name, message, ...fields }: Omit<Error, "stack">): Error {
  const error = Reflect.construct(Error, [message], errorClass) as Error;
  if (error.name !== name)
    Object.defineProperty(error, "name", { value: name, writable: true, configurable: true });
  return Object.defineProperties(error, Object.getOwnPropertyDescriptors(fields));
}
