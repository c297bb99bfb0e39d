// A domain is a set of values that can draw a member, recognise one, and offer simpler ones.
import { inspect } from "node:util";
import { ModelError } from "../errors.js";
import { deriveSeed, Stream } from "../random.js";

/** What an empty domain gives, which makes a transition unavailable for the moment. */
export const NOTHING: unique symbol = Symbol("nothing");
export type Nothing = typeof NOTHING;

/** An argument or a field that is left out, which is not the same as passing `undefined`. */
export const NotBound: unique symbol = Symbol.for("msdmd.pretense.NotBound");
export type NotBound = typeof NotBound;

/** Replaces, anywhere inside a value, what the system made up by a reference to it. */
export type Linker = (value: unknown) => unknown;

/** The rank of one place in a list of choices: a tie-break, beside a unit of size, which ranks 1. */
export const PLACE = 1 / 1024;

const FILTER_TRIES = 100;

export abstract class Domain<out T> {
  /** Whether the value is a member. A domain may accept more than it draws. */
  abstract contains(value: unknown): boolean;

  abstract describe(): string;

  /** @internal */
  abstract draw(random: Stream): T | Nothing;

  /** @internal */
  abstract simplest(): T | Nothing;

  /** Members that are simpler than this one, the simplest first. */
  abstract smaller(value: T): Iterable<T>;

  /** @internal How far a member is from the simplest. Nothing that `smaller` offers ranks higher. */
  abstract rank(value: T): number;

  /** @internal Members at the far end, for when one large step can do the work of several. */
  larger(_value: T): Iterable<T> {
    return [];
  }

  /** @internal The member that best stands in for a value that is not one. */
  nearest(_value: unknown): T | Nothing {
    return this.simplest();
  }

  /** @internal The value that plays the part here which `value` played in an earlier run's domain. */
  carry(value: unknown, _from: Domain<unknown>): unknown {
    return value;
  }

  /** @internal */
  link(value: T, linker: Linker): unknown {
    return linker(value);
  }

  /** The fixed default: the simplest member. */
  example(): T {
    return this.#member(this.simplest());
  }

  /** What fuzzing might draw. The same seed gives the same values. */
  examples(count: number, seed = 0): T[] {
    const streams = Array.from({ length: count }, (_, index) => new Stream(deriveSeed(seed, index)));
    return streams.map((random) => this.#member(this.draw(random)));
  }

  /** The members that pass a test. Suits tests that most members pass. */
  filter(test: (value: T) => boolean): Domain<T> {
    return new Filtered(this, test);
  }

  [inspect.custom](): string {
    return `<${this.describe()}>`;
  }

  #member(value: T | Nothing): T {
    if (value === NOTHING) throw new ModelError(`${this.describe()} has no member to give`);
    return value;
  }
}

class Filtered<T> extends Domain<T> {
  readonly #base: Domain<T>;
  readonly #test: (value: never) => boolean;

  constructor(base: Domain<T>, test: (value: T) => boolean) {
    super();
    this.#base = base;
    this.#test = test;
  }

  contains(value: unknown): boolean {
    return this.#base.contains(value) && this.#test(value as never);
  }

  describe(): string {
    return `${this.#base.describe()}, filtered`;
  }

  draw(random: Stream): T | Nothing {
    for (let tries = 0; tries < FILTER_TRIES; tries++) {
      const value = this.#base.draw(random);
      if (value === NOTHING || this.#test(value as never)) return value;
    }
    return NOTHING;
  }

  simplest(): T | Nothing {
    const first = this.#base.simplest();
    if (first === NOTHING || this.#test(first as never)) return first;
    return descend(this, this.draw(new Stream(0)));
  }

  *smaller(value: T): Iterable<T> {
    const refused: T[] = [];
    for (const candidate of this.#base.smaller(value)) {
      if (this.#test(candidate as never)) yield candidate;
      else refused.push(candidate);
    }
    // The nearest simpler member may lie just behind one that the test refuses.
    for (const candidate of refused.slice(-2)) {
      yield* [...this.#base.smaller(candidate)].filter((behind) => this.#test(behind as never)).slice(-2);
    }
  }

  rank(value: T): number {
    return this.#base.rank(value);
  }

  override larger(value: T): Iterable<T> {
    return [...this.#base.larger(value)].filter((candidate) => this.#test(candidate as never));
  }

  override carry(value: unknown, from: Domain<unknown>): unknown {
    return from instanceof Filtered ? this.#base.carry(value, from.#base) : value;
  }

  override link(value: T, linker: Linker): unknown {
    return this.#base.link(value, linker);
  }
}

/** Follows `smaller` from a member for as far as it leads. */
export function descend<T>(domain: Domain<T>, start: T | Nothing): T | Nothing {
  if (start === NOTHING) return NOTHING;
  let value = start;
  for (let steps = 0; steps < 1000; steps++) {
    const next = domain.smaller(value)[Symbol.iterator]().next();
    if (next.done) break;
    value = next.value;
  }
  return value;
}

export function requireDomains(where: string, values: readonly unknown[]): void {
  const index = values.findIndex((value) => !(value instanceof Domain));
  if (index >= 0) {
    throw new ModelError(
      `${where} needs a domain, not ${inspect(values[index])}; for a fixed value use oneOf(value)`,
    );
  }
}
