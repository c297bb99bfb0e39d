// Domains made from the user's own functions, near misses, and the placeholder.
import { ModelError, refuseUnknownKeys } from "../errors.js";
import type { Random, Stream } from "../random.js";
import { isSame } from "../values/data.js";
import { nearMisses } from "../values/nudges.js";
import { show } from "../values/show.js";
import { Domain } from "./domain.js";

export interface CustomDomain<T> {
  /** The fixed default. */
  example: T;
  contains(value: unknown): boolean;
  /** Without it, the example is all that is drawn, which is enough for a recogniser in `returns`. */
  draw?(random: Random): T;
  /** Simpler members, the simplest first. It must lead to an end. */
  smaller?(value: T): Iterable<T>;
  description?: string;
}

export function custom<T>(definition: CustomDomain<T>): Domain<T> {
  refuseUnknownKeys("custom", definition, ["example", "contains", "draw", "smaller", "description"]);
  return new Custom(definition);
}

/** Accepts every other value of the anchor's type, and draws those one small change away. */
export function near(anchor: string): Domain<string>;
export function near(anchor: number): Domain<number>;
export function near(anchor: bigint): Domain<bigint>;
export function near(anchor: boolean): Domain<boolean>;
export function near(anchor: unknown): Domain<unknown> {
  const misses = nearMisses(anchor);
  if (misses.length === 0) throw new ModelError(`near cannot make a near miss of ${show(anchor)}`);
  return new Custom({
    example: misses[0],
    description: `a ${typeof anchor} other than ${show(anchor)}`,
    contains: (value) => typeof value === typeof anchor && value !== anchor,
    draw: (random) => random.pick(misses),
    smaller: (value) => (misses.includes(value) ? misses.slice(0, misses.indexOf(value)) : misses),
  });
}

/** Holds the place of a domain that is not written yet. It fits any type, and any use of it is an error. */
export function unspecified(note = "a domain"): Domain<never> {
  return new Unspecified(note);
}

class Custom<T> extends Domain<T> {
  readonly #definition: CustomDomain<T>;

  constructor(definition: CustomDomain<T>) {
    super();
    this.#definition = definition;
    this.#own(definition.example);
  }

  contains(value: unknown): boolean {
    return this.#definition.contains(value);
  }

  describe(): string {
    return this.#definition.description ?? `a value like ${show(this.#definition.example)}`;
  }

  draw(random: Stream): T {
    return this.#definition.draw ? this.#own(this.#definition.draw(random)) : this.simplest();
  }

  simplest(): T {
    return this.#definition.example;
  }

  *smaller(value: T): Iterable<T> {
    if (isSame(value, this.simplest())) return;
    yield this.simplest();
    for (const candidate of this.#definition.smaller?.(value) ?? []) {
      if (this.contains(candidate) && !isSame(candidate, this.simplest())) yield candidate;
    }
  }

  /** Nothing is known about the members' order, except that `smaller` leads downwards. */
  rank(value: T): number {
    return isSame(value, this.simplest()) ? 0 : 1;
  }

  #own(value: T): T {
    if (this.contains(value)) return value;
    throw new ModelError(`${this.describe()} gives ${show(value)}, which it does not contain`);
  }
}

class Unspecified extends Domain<never> {
  readonly #note: string;

  constructor(note: string) {
    super();
    this.#note = note;
  }

  describe(): string {
    return `unspecified: ${this.#note}`;
  }

  contains = (): never => this.#refuse();
  draw = (): never => this.#refuse();
  simplest = (): never => this.#refuse();
  smaller = (): never => this.#refuse();
  rank = (): never => this.#refuse();

  #refuse(): never {
    throw new ModelError(`${this.#note} was left unspecified; replace unspecified() with a real domain`);
  }
}
