// Domains that choose: among values, or among other domains.
import { ModelError } from "../errors.js";
import type { Stream } from "../random.js";
import { isSame } from "../values/data.js";
import { show } from "../values/show.js";
import { Domain, NOTHING, NotBound, PLACE, requireDomains, type Linker, type Nothing } from "./domain.js";

export type MemberOf<D> = D extends Domain<infer T> ? T : never;

/** The given values; the first is the simplest. */
export function oneOf<const T extends readonly unknown[]>(...values: T): Domain<T[number]> {
  return new Categories(values);
}

export function bool(): Domain<boolean> {
  return oneOf(false, true);
}

/** Members of any of the domains, drawn in proportion to the weights. A weight of 0 accepts but never draws. */
export function weighted<const T extends readonly (readonly [number, Domain<unknown>])[]>(
  ...choices: T
): Domain<MemberOf<T[number][1]>> {
  const [weights, domains] = [choices.map(([weight]) => weight), choices.map(([, domain]) => domain)];
  requireDomains("weighted", domains);
  if (!weights.every((weight) => Number.isFinite(weight) && weight >= 0)) {
    throw new ModelError(`weighted needs weights of 0 or more, not ${show(weights)}`);
  }
  return new Union(weights, domains) as never;
}

/** A member of the domain, or nothing at all: an omitted argument, or an absent field of a record. */
export function optional<T>(domain: Domain<T>): Domain<T | NotBound> {
  requireDomains("optional", [domain]);
  return new Union<T | NotBound>([1, 3], [new Categories<NotBound>([NotBound]), domain]);
}

class Categories<T> extends Domain<T> {
  readonly #values: readonly T[];

  constructor(values: readonly T[]) {
    super();
    this.#values = values;
  }

  contains(value: unknown): boolean {
    return this.#indexOf(value as T) >= 0;
  }

  describe(): string {
    const shown = this.#values.map((value) => (value === NotBound ? "omitted" : show(value)));
    return shown.length === 1 ? shown[0]! : `one of [${shown.join(", ")}]`;
  }

  draw(random: Stream): T | Nothing {
    if (this.#values.length === 0) return NOTHING;
    return random.chance(random.modesty) ? this.#values[0]! : random.pick(this.#values);
  }

  simplest(): T | Nothing {
    return this.#values.length === 0 ? NOTHING : this.#values[0]!;
  }

  smaller(value: T): Iterable<T> {
    return this.#values.slice(0, Math.max(0, this.#indexOf(value)));
  }

  rank(value: T): number {
    return this.#indexOf(value) * PLACE;
  }

  override larger(value: T): Iterable<T> {
    return this.#values.slice(this.#indexOf(value) + 1).slice(-4);
  }

  #indexOf(value: T): number {
    const identical = this.#values.indexOf(value);
    return identical >= 0 ? identical : this.#values.findIndex((member) => isSame(member, value));
  }
}

class Union<T> extends Domain<T> {
  readonly #weights: readonly number[];
  readonly #domains: readonly Domain<T>[];

  constructor(weights: readonly number[], domains: readonly Domain<T>[]) {
    super();
    this.#weights = weights;
    this.#domains = domains;
  }

  contains(value: unknown): boolean {
    return this.#indexOf(value) >= 0;
  }

  describe(): string {
    return this.#domains.map((domain) => domain.describe()).join(" or ");
  }

  draw(random: Stream): T | Nothing {
    const weights = [...this.#weights];
    for (let index; (index = random.weighted(weights)) >= 0; weights[index] = 0) {
      const value = this.#domains[index]!.draw(random);
      if (value !== NOTHING) return value;
    }
    return NOTHING;
  }

  simplest(): T | Nothing {
    const simplest = this.#simplestOfFirst(this.#domains.length);
    return simplest.length === 0 ? NOTHING : simplest[0]!;
  }

  *smaller(value: T): Iterable<T> {
    const index = this.#indexOf(value);
    yield* this.#simplestOfFirst(index);
    yield* this.#domains[index]?.smaller(value) ?? [];
  }

  /** Counted from the simplest member of its alternative, which ranks above that of each earlier one. */
  rank(value: T): number {
    const index = this.#indexOf(value);
    const simplest = this.#domains[index]?.simplest() ?? NOTHING;
    if (simplest === NOTHING) return index;
    return index + Math.max(0, this.#domains[index]!.rank(value) - this.#domains[index]!.rank(simplest as T));
  }

  override *larger(value: T): Iterable<T> {
    yield* this.#domains[this.#indexOf(value)]?.larger(value) ?? [];
  }

  override link(value: T, linker: Linker): unknown {
    const domain = this.#domains[this.#indexOf(value)];
    return domain ? domain.link(value, linker) : linker(value);
  }

  #indexOf(value: unknown): number {
    return this.#domains.findIndex((domain) => domain.contains(value));
  }

  #simplestOfFirst(count: number): T[] {
    const drawn = this.#domains.filter((_, index) => index < count && this.#weights[index]! > 0);
    return drawn.map((domain) => domain.simplest()).filter((value): value is T => value !== NOTHING);
  }
}
