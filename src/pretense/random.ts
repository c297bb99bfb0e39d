// Seeded randomness. Streams are derived from labels, so that using one never shifts another.

/** What a domain draws from. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  /** From `min` to `max`, both included. */
  integer(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
}

export class Stream implements Random {
  #counter: number;
  #earlier: unknown[] = [];
  /** How strongly this stream prefers small values: some bugs need collisions, others need extremes. */
  readonly modesty: number;
  /** The same for lengths. Kept apart, since a small index is only interesting in a long list. */
  readonly brevity: number;

  constructor(seed: number, modesty?: number) {
    this.#counter = seed | 0;
    this.modesty = modesty ?? this.pick([0.05, 0.3, 0.6, 0.9]);
    this.brevity = this.pick([0, 0.1, 0.3, 0.8]);
  }

  fraction(): number {
    this.#counter = (this.#counter + 0x9e3779b9) | 0;
    return scramble(this.#counter) / 2 ** 32;
  }

  integer(min: number, max: number): number {
    const span = max - min + 1;
    const fraction = span > 2 ** 24 ? this.fraction() + this.fraction() / 2 ** 32 : this.fraction();
    return Math.min(max, min + Math.floor(fraction * span));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.fraction() * items.length)]!;
  }

  /** An index, each in proportion to its weight; -1 when all weights are zero. */
  weighted(weights: readonly number[]): number {
    let total = 0;
    for (let index = 0; index < weights.length; index++) total += weights[index]!;
    let rest = this.fraction() * total;
    for (let index = 0; index < weights.length; index++) {
      if ((rest -= weights[index]!) < 0) return index;
    }
    return total > 0 ? this.weighted(weights) : -1;
  }

  remember<T>(value: T): T {
    this.#earlier.push(value);
    return value;
  }

  /** A value drawn before, since many bugs need the same key or amount twice. */
  recall(): unknown {
    const count = this.#earlier.length;
    return count === 0
      ? undefined
      : this.#earlier[this.integer(this.chance(0.6) ? Math.max(0, count - 3) : 0, count - 1)];
  }
}

export function deriveSeed(seed: number, ...labels: (string | number)[]): number {
  let hash = scramble(scramble(Math.floor(seed / 2 ** 32) + 1) ^ seed);
  for (const label of labels) {
    if (typeof label === "string")
      for (const character of label) hash = scramble(hash + character.codePointAt(0)!);
    hash = scramble(hash ^ scramble(typeof label === "number" ? label + 1 : 0));
  }
  return hash;
}

export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
