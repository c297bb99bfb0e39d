// Splits a state into fields, so that one which is always new cannot hide progress in another.
import { types } from "node:util";
import { isCount, mix, type Fingerprints } from "./fingerprint.js";
import { View, type Trail } from "./view.js";

const MOST_FIELDS = 24;
/** A field with more values than this is noise, and so is one with more than `FEW_VALUES` that never comes back to any. */
const MANY_VALUES = 32;
const FEW_VALUES = 8;

export class Field {
  /** Its value while it has had few, and its magnitude from then on. */
  view = new View(1);
  /** For a collection, whose contents soon become noise. */
  readonly size = new View(1);
  isNoise = false;
  /** The keys that lead to it from the state. */
  readonly #path: readonly string[];

  constructor(path: readonly string[]) {
    this.#path = path;
  }

  /** Gives what the field adds to the state, once its noise is left out. */
  see(state: object, prints: Fingerprints, trail: Trail): number {
    let value: unknown = state;
    for (let at = 0; at < this.#path.length; at++)
      value = (value as Record<string, unknown> | undefined)?.[this.#path[at]!];
    const size = sizeOf(value);
    if (size !== undefined) this.size.see(size, trail);
    if (this.isNoise) {
      if (typeof value === "number") this.view.see(magnitudeOf(prints.of(value)), trail);
      return size !== undefined && !isNoisy(this.size) ? size : 0;
    }
    const print = prints.of(value);
    this.view.see(print, trail);
    if (isNoisy(this.view)) [this.isNoise, this.view] = [true, new View(1)];
    return print;
  }

  /** Changes whenever `see` starts to leave out more. */
  get noiseLevel(): number {
    return this.isNoise ? (isNoisy(this.size) ? 2 : 1) : 0;
  }
}

/** The fields of an initial state, and of the records in it. Getters are left unread. */
export function fieldsOf(state: object): Field[] {
  return pathsIn(state, [])
    .slice(0, MOST_FIELDS)
    .map((path) => new Field(path));
}

function pathsIn(value: unknown, path: string[]): string[][] {
  if (typeof value !== "object" || value === null || path.length > 2) return [path];
  const isTuple = Array.isArray(value) && value.length <= FEW_VALUES;
  if (sizeOf(value) !== undefined && !isTuple) return [path];
  const inner = Object.entries(Object.getOwnPropertyDescriptors(value))
    .filter(([, field]) => field.enumerable && "value" in field)
    .flatMap(([key, field]) => pathsIn(field.value, [...path, key]));
  return inner.length === 0 || isTuple ? [path, ...inner] : inner;
}

function isNoisy({ spots, returns }: View): boolean {
  return spots.length > (returns ? MANY_VALUES : FEW_VALUES);
}

function sizeOf(value: unknown): number | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (Array.isArray(value)) return value.length;
  const isKeyed = value instanceof Map || value instanceof Set || types.isMap(value) || types.isSet(value);
  return isKeyed ? value.size : undefined;
}

/** A count is itself. Other numbers are told apart by sign and by power of two. */
export function magnitudeOf(value: number): number {
  return isCount(value) ? value : mix(Math.sign(value), Math.clz32(Math.abs(value)));
}
