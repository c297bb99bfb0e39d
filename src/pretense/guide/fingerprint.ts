// Boils a value down to a number. What the system made up all counts as one value, so that random ids steer nothing.
import { types } from "node:util";
import { Fresh } from "../model/fresh.js";
import { scramble } from "../random.js";
import type { PerformedStep } from "../sequence/sequence.js";
import { handles, partsOf } from "../values/data.js";

const MADE_UP = 0x51ed270b;
/** Values that differ only beyond so many parts count as one. */
const MOST_PARTS = 400;
const DEEPEST = 8;
/** A shorter id could be part of another string by chance. */
const UNMISTAKABLE_LENGTH = 6;
/** Small numbers are left alone even where one is an id, since they are every count and index too. */
const LARGEST_COUNT = 64;
const WORD = /^[a-z_ -]{0,24}\d{0,2}$/i;

export function mix(hash: number, part: number): number {
  const product = Math.imul(hash ^ part, 0x9e3779b1);
  return ((product ^ (product >>> 15)) + 0x7f4a7c15) | 0;
}

/** One for each sequence, since each has made-up values of its own. */
export class Fingerprints {
  /** In the order in which the system gave them. */
  readonly madeUp: unknown[] = [];
  readonly #strings = new Map<string, number>();
  /** Those that can be recognised inside another string, or in a near miss. */
  readonly #longIds: string[] = [];
  #numbers: Set<number> | undefined;
  #partsLeft = 0;

  /** Call it before the state that the step left is fingerprinted. */
  learn({ madeUp, expected, outcome }: PerformedStep): void {
    for (let at = 0; at < madeUp.length; at++) {
      const { by, value } = madeUp[at]!;
      if (by instanceof Fresh) this.#disregard(value);
      else this.#learnUnspecified(value);
    }
    if (expected?.kind === "anything" && outcome?.kind === "returned" && outcome.value !== undefined)
      this.#learnUnspecified(outcome.value);
  }

  of(value: unknown): number {
    this.#partsLeft = MOST_PARTS;
    try {
      return this.#any(value, 0);
    } catch {
      // A getter may throw in a state in which the model itself never reads it.
      return 0;
    }
  }

  /** A word or a count tells how the system is doing. Anything else may be a time or a token. */
  #learnUnspecified(result: unknown): void {
    const parts = typeof result === "object" ? Array.from(partsOf([result]), ([, part]) => part) : [result];
    for (const part of parts) {
      if (typeof part === "string" ? !WORD.test(part) : typeof part === "number" && !isCount(part))
        this.#disregard(part);
    }
  }

  #disregard(value: unknown): void {
    this.madeUp.push(value);
    if (typeof value === "number" && !isCount(value)) (this.#numbers ??= new Set()).add(value);
    if (typeof value !== "string") return;
    this.#strings.set(value, MADE_UP);
    if (value.length >= UNMISTAKABLE_LENGTH) this.#longIds.push(value);
  }

  #any(value: unknown, depth: number): number {
    if (typeof value === "number") return this.#number(value);
    if (typeof value === "string") {
      const isQuick = value.length < UNMISTAKABLE_LENGTH && this.madeUp.length === 0;
      return isQuick ? printOfText(value) : (this.#strings.get(value) ?? this.#string(value));
    }
    if (typeof value === "boolean") return value ? 0x1b873593 : 0x2c1b3c6d;
    if (typeof value === "bigint") return this.#number(Number(value));
    if (typeof value !== "object") return value === undefined ? 0x297a2d39 : MADE_UP;
    if (value === null) return 0x68e31da4;
    return depth > DEEPEST ? MADE_UP : this.#object(value, depth + 1);
  }

  #object(value: object, depth: number): number {
    let hash = 0x3c6ef372;
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length && this.#partsLeft-- > 0; at++)
        hash = mix(hash, this.#any(value[at], depth));
      return mix(hash, value.length);
    }
    if (Object.getPrototypeOf(value) !== Object.prototype) {
      // Entries are summed, since their order makes no other Map or Set.
      if (value instanceof Map || types.isMap(value)) {
        for (const [key, item] of value) {
          if (this.#partsLeft-- <= 0) break;
          hash = (hash + mix(mix(1, this.#any(key, depth)), this.#any(item, depth))) | 0;
        }
        return mix(hash, value.size);
      }
      if (value instanceof Set || types.isSet(value)) {
        for (const key of value) {
          if (this.#partsLeft-- <= 0) break;
          hash = (hash + mix(2, this.#any(key, depth))) | 0;
        }
        return mix(hash, value.size);
      }
      if (types.isTypedArray(value)) return this.#object([...value.subarray(0, MOST_PARTS)], depth);
    }
    if (this.madeUp.length > 0 && handles.has(value)) return MADE_UP;
    for (const key in value) {
      if (this.#partsLeft-- <= 0) break;
      const field = this.#any((value as Record<string, unknown>)[key], depth);
      hash = (hash + mix(mix(3, this.#any(key, depth)), field)) | 0;
    }
    return hash;
  }

  #number(value: number): number {
    if (this.#numbers?.has(value)) return MADE_UP;
    if ((value | 0) === value) return value;
    // Milliseconds since 1970 are the clock's doing, and not the seed's.
    return value > 1e12 && value < 1e13 ? MADE_UP : scramble((value * 65_521) % 2 ** 32) ^ (value / 2 ** 32);
  }

  #string(value: string): number {
    const hash = this.#holdsAnId(value) ? MADE_UP + 1 : printOfText(value);
    this.#strings.set(value, hash);
    return hash;
  }

  #holdsAnId(value: string): boolean {
    if (this.#longIds.length === 0 || value.length < UNMISTAKABLE_LENGTH - 1) return false;
    const lower = value.toLowerCase();
    return this.#longIds.some(
      (id) => value.length >= id.length - 2 && lower.includes(id.slice(1, -1).toLowerCase()),
    );
  }
}

function printOfText(text: string): number {
  let hash = mix(4, text.length);
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

export function isCount(value: number): boolean {
  return (value | 0) === value && value <= LARGEST_COUNT && value >= -LARGEST_COUNT;
}
