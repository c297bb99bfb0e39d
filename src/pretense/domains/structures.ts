// Arrays, tuples and records of other domains.
import type { Stream } from "../random.js";
import { isRecord } from "../values/data.js";
import type { MemberOf } from "./choices.js";
import { Domain, NOTHING, NotBound, requireDomains, type Linker, type Nothing } from "./domain.js";
import { checkedLengths, drawLength, shorterLists, type Lengths } from "./lengths.js";

type Fields = Record<string, Domain<unknown>>;
type OptionalKeys<F extends Fields> = {
  [K in keyof F]: NotBound extends MemberOf<F[K]> ? K : never;
}[keyof F];
type Flat<T> = { [K in keyof T]: T[K] };
type RecordOf<F extends Fields> = Flat<
  { [K in Exclude<keyof F, OptionalKeys<F>>]: MemberOf<F[K]> } & {
    [K in OptionalKeys<F>]?: Exclude<MemberOf<F[K]>, NotBound>;
  }
>;

export function array<T>(item: Domain<T>, lengths: Lengths = {}): Domain<T[]> {
  requireDomains("array", [item]);
  return new List(item, ...checkedLengths("array", lengths));
}

export function tuple<const D extends readonly Domain<unknown>[]>(
  ...items: D
): Domain<{ -readonly [I in keyof D]: MemberOf<D[I]> }> {
  requireDomains("tuple", items);
  return new Product(items, {
    split: (value) =>
      Array.isArray(value) && value.length <= items.length ? padded(value, items.length) : undefined,
    join: (parts) => parts.slice(0, parts.findLastIndex((part) => part !== NotBound) + 1),
    describe: (parts) => `[${parts.join(", ")}]`,
  }) as never;
}

/** Objects with exactly these fields; an `optional` one may be absent. */
export function record<F extends Fields>(fields: F): Domain<RecordOf<F>> {
  const keys = Object.keys(fields);
  requireDomains("record", Object.values(fields));
  return new Product(Object.values(fields), {
    split: (value) =>
      isRecord(value) && Object.keys(value).every((key) => keys.includes(key))
        ? keys.map((key) => (Object.hasOwn(value, key) ? value[key] : NotBound))
        : undefined,
    join(parts) {
      const joined: Record<string, unknown> = {};
      for (let at = 0; at < keys.length; at++) if (parts[at] !== NotBound) joined[keys[at]!] = parts[at];
      return joined;
    },
    describe: (parts) => `{ ${keys.map((key, at) => `${key}: ${parts[at]}`).join(", ")} }`,
  }) as never;
}

function padded(values: readonly unknown[], length: number): unknown[] {
  return Array.from({ length }, (_, at) => (at < values.length ? values[at] : NotBound));
}

class List<T> extends Domain<T[]> {
  readonly #item: Domain<T>;
  readonly #min: number;
  readonly #max: number;

  constructor(item: Domain<T>, min: number, max: number) {
    super();
    this.#item = item;
    this.#min = min;
    this.#max = max;
  }

  contains(value: unknown): boolean {
    if (!Array.isArray(value) || value.length < this.#min || value.length > this.#max) return false;
    return Array.from(value).every((item) => this.#item.contains(item));
  }

  describe(): string {
    const count = this.#max === Infinity ? `${this.#min} or more` : `${this.#min} to ${this.#max}`;
    return `an array of ${count} items, each ${this.#item.describe()}`;
  }

  draw(random: Stream): T[] | Nothing {
    return this.#fill(drawLength(random, this.#min, this.#max), () => this.#item.draw(random));
  }

  simplest(): T[] | Nothing {
    return this.#fill(this.#min, () => this.#item.simplest());
  }

  *smaller(value: T[]): Iterable<T[]> {
    yield* shorterLists(value, this.#min);
    for (const [at, item] of value.entries()) {
      for (const simpler of this.#item.smaller(item)) yield value.with(at, simpler);
    }
  }

  rank(value: T[]): number {
    return value.reduce((sum, item) => sum + 1 + this.#item.rank(item), 0);
  }

  override *larger(value: T[]): Iterable<T[]> {
    if (value.length > 0 && value.length < this.#max) yield [...value, value.at(-1)!];
    for (const [at, item] of value.slice(0, 3).entries()) {
      for (const larger of this.#item.larger(item)) yield value.with(at, larger);
    }
  }

  override nearest(value: unknown): T[] | Nothing {
    const kept = Array.isArray(value)
      ? value.filter((item) => this.#item.contains(item)).slice(0, this.#max)
      : [];
    return this.contains(kept) ? (kept as T[]) : this.simplest();
  }

  override link(value: T[], linker: Linker): unknown {
    return value.map((item) => this.#item.link(item, linker));
  }

  #fill(length: number, next: () => T | Nothing): T[] | Nothing {
    const items: T[] = [];
    for (let count = 0; count < length; count++) {
      const item = next();
      if (item !== NOTHING) items.push(item);
    }
    return items.length < this.#min || items.length > this.#max ? NOTHING : items;
  }
}

interface Layout {
  /** One part per domain, or nothing when the value has another shape. */
  split(value: unknown): unknown[] | undefined;
  join(parts: unknown[]): unknown;
  describe(parts: string[]): string;
}

class Product extends Domain<unknown> {
  readonly #domains: readonly Domain<unknown>[];
  readonly #layout: Layout;

  constructor(domains: readonly Domain<unknown>[], layout: Layout) {
    super();
    this.#domains = domains;
    this.#layout = layout;
  }

  contains(value: unknown): boolean {
    return this.#layout.split(value)?.every((part, at) => this.#domains[at]!.contains(part)) ?? false;
  }

  describe(): string {
    return this.#layout.describe(this.#domains.map((domain) => domain.describe()));
  }

  draw(random: Stream): unknown {
    return this.#build(undefined, (domain) => domain.draw(random));
  }

  simplest(): unknown {
    return this.#build(undefined, (domain) => domain.simplest());
  }

  smaller(value: unknown): Iterable<unknown> {
    return this.#varyEach(value, (domain, part) => domain.smaller(part));
  }

  rank(value: unknown): number {
    return this.#layout
      .split(value)!
      .reduce((sum: number, part, at) => sum + this.#domains[at]!.rank(part), 0);
  }

  override larger(value: unknown): Iterable<unknown> {
    return this.#varyEach(value, (domain, part) => domain.larger(part));
  }

  override nearest(value: unknown): unknown {
    return this.#build(value, (domain, part) => (domain.contains(part) ? part : domain.nearest(part)));
  }

  override carry(value: unknown, from: Domain<unknown>): unknown {
    if (!(from instanceof Product) || !this.#layout.split(value)) return value;
    return this.#build(value, (domain, part, at) => domain.carry(part, from.#domains[at] ?? domain));
  }

  override link(value: unknown, linker: Linker): unknown {
    return this.#build(value, (domain, part) => domain.link(part, linker));
  }

  #build(from: unknown, partOf: (domain: Domain<unknown>, part: unknown, at: number) => unknown): unknown {
    const old = this.#layout.split(from);
    const parts = this.#domains.map((domain, at) => partOf(domain, old ? old[at] : NOTHING, at));
    return parts.includes(NOTHING) ? NOTHING : this.#layout.join(parts);
  }

  *#varyEach(
    value: unknown,
    vary: (domain: Domain<unknown>, part: unknown) => Iterable<unknown>,
  ): Iterable<unknown> {
    const parts = this.#layout.split(value)!;
    for (const [at, domain] of this.#domains.entries()) {
      for (const part of vary(domain, parts[at])) yield this.#layout.join(parts.with(at, part));
    }
  }
}
