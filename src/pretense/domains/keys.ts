// Domains over the keys of a Map or a Set: those in it, those not in it, and subsets.
import { ModelError } from "../errors.js";
import { Stream } from "../random.js";
import { nearMisses } from "../values/nudges.js";
import { show } from "../values/show.js";
import { Domain, NOTHING, PLACE, requireDomains, type Nothing } from "./domain.js";
import { checkedLengths, drawLength, shorterLists, type Lengths } from "./lengths.js";

export interface Keyed<K> {
  readonly size: number;
  /** Recently removed keys, the latest first. */
  readonly removed?: readonly K[];
  has(key: K): boolean;
  keys(): Iterable<K>;
}

const SEQUENTIAL_TRIES = 1000;

export function keyOf<K>(collection: Keyed<K>): Domain<K> {
  return new Members(checked("keyOf", collection));
}

/** Members of `universe` that are not in the collection: recently removed, near misses, arbitrary, sequential. */
export function notKeyOf<K>(collection: Keyed<K>, universe: Domain<K>): Domain<K> {
  requireDomains("notKeyOf, for the keys that could exist,", [universe]);
  return new NonMembers(checked("notKeyOf", collection), universe);
}

/** Arrays of distinct keys, in any order. */
export function subsetOf<K>(collection: Keyed<K>, lengths: Lengths = {}): Domain<K[]> {
  return new Subsets(checked("subsetOf", collection), ...checkedLengths("subsetOf", lengths));
}

function checked<K>(name: string, collection: Keyed<K>): Keyed<K> {
  if (typeof collection?.has === "function") return collection;
  throw new ModelError(
    `${name} needs a Map or a Set, not ${show(collection)}; for an array use oneOf(...items)`,
  );
}

function listed(collection: Keyed<unknown>): string {
  const keys: string[] = [];
  for (const key of collection.keys()) if (keys.push(keys.length < 10 ? show(key) : "…") > 10) break;
  return `{${keys.join(", ")}}`;
}

class Members<K> extends Domain<K> {
  readonly #collection: Keyed<K>;

  constructor(collection: Keyed<K>) {
    super();
    this.#collection = collection;
  }

  contains(value: unknown): boolean {
    return this.#collection.has(value as K);
  }

  describe(): string {
    return `a key of ${listed(this.#collection)}`;
  }

  /** Favours the oldest and the newest keys, so that some key gets a long history. */
  draw(random: Stream): K | Nothing {
    const last = this.#collection.size - 1;
    if (random.chance(random.modesty)) return this.#at(random.integer(0, Math.min(1, last)));
    return this.#at(random.chance(0.25) ? last : random.integer(0, last));
  }

  simplest(): K | Nothing {
    return this.#at(0);
  }

  smaller(value: K): Iterable<K> {
    const keys = [...this.#collection.keys()];
    return keys.slice(0, Math.max(0, keys.indexOf(value)));
  }

  rank(value: K): number {
    return [...this.#collection.keys()].indexOf(value) * PLACE;
  }

  #at(index: number): K | Nothing {
    for (const key of this.#collection.keys()) if (index-- === 0) return key;
    return NOTHING;
  }
}

class NonMembers<K> extends Domain<K> {
  readonly #collection: Keyed<K>;
  readonly #universe: Domain<K>;

  constructor(collection: Keyed<K>, universe: Domain<K>) {
    super();
    this.#collection = collection;
    this.#universe = universe;
  }

  contains(value: unknown): boolean {
    return !this.#collection.has(value as K) && this.#universe.contains(value);
  }

  describe(): string {
    return `${this.#universe.describe()} that is not a key of ${listed(this.#collection)}`;
  }

  draw(random: Stream): K | Nothing {
    const removed = this.#collection.removed ?? [];
    if (removed.length > 0 && random.chance(0.5)) {
      const key = random.chance(0.5) ? removed[0]! : random.pick(removed);
      if (this.contains(key)) return key;
    }
    if (this.#collection.size > 0 && random.chance(0.4)) {
      const misses = nearMisses(keyOf(this.#collection).draw(random) as K).filter((key) =>
        this.contains(key),
      );
      if (misses.length > 0) return random.pick(misses);
    }
    for (let tries = 0; tries < 8; tries++) {
      const key = this.#universe.draw(random);
      if (key === NOTHING || !this.#collection.has(key)) return key;
    }
    return this.simplest();
  }

  simplest(): K | Nothing {
    for (const key of this.#sequential()) if (this.contains(key)) return key as K;
    return NOTHING;
  }

  smaller(value: K): Iterable<K> {
    const rank = this.rank(value);
    const candidates = [this.simplest() as K, ...this.#universe.smaller(value)];
    return candidates.filter((key) => this.contains(key) && this.rank(key) < rank);
  }

  rank(value: K): number {
    return this.#universe.rank(value);
  }

  /** A step that used a removed key is still about a removed key, when that one is gone from the trace. */
  override nearest(): K | Nothing {
    return this.#collection.removed?.find((key) => this.contains(key)) ?? this.simplest();
  }

  *#sequential(): Generator<unknown> {
    const first = this.#universe.simplest();
    if (first === NOTHING) return;
    yield first;
    const count = this.#collection.size + 1;
    if (typeof first === "number") for (let n = 1; n <= count; n++) yield* [first + n, first - n];
    if (typeof first === "string") {
      for (let n = 0; n <= count; n++) yield first.slice(0, -1) + (n + 10).toString(36);
      for (let n = 0; n <= count; n++) yield* [first.slice(0, -1) + n, first + n];
    }
    yield* this.#collection.removed ?? [];
    const random = new Stream(0);
    for (let tries = 0; tries < SEQUENTIAL_TRIES; tries++) yield this.#universe.draw(random);
  }
}

class Subsets<K> extends Domain<K[]> {
  readonly #collection: Keyed<K>;
  readonly #min: number;
  readonly #max: number;

  constructor(collection: Keyed<K>, min: number, max: number) {
    super();
    this.#collection = collection;
    this.#min = min;
    this.#max = max;
  }

  contains(value: unknown): boolean {
    if (!Array.isArray(value) || value.length < this.#min || value.length > this.#max) return false;
    return new Set(value).size === value.length && value.every((key: K) => this.#collection.has(key));
  }

  describe(): string {
    const count = this.#max === Infinity ? `${this.#min} or more` : `${this.#min} to ${this.#max}`;
    return `${count} distinct keys of ${listed(this.#collection)}`;
  }

  draw(random: Stream): K[] | Nothing {
    const keys = [...this.#collection.keys()];
    const max = Math.min(this.#max, keys.length);
    if (this.#min > max) return NOTHING;
    const length = drawLength(random, this.#min, max);
    return Array.from({ length }, () => keys.splice(random.integer(0, keys.length - 1), 1)[0]!);
  }

  simplest(): K[] | Nothing {
    return this.nearest([]);
  }

  *smaller(value: K[]): Iterable<K[]> {
    yield* shorterLists(value, this.#min);
    for (const [at, key] of value.entries()) {
      for (const older of keyOf(this.#collection).smaller(key))
        if (!value.includes(older)) yield value.with(at, older);
    }
  }

  rank(value: K[]): number {
    const keys = [...this.#collection.keys()];
    return value.reduce((sum, key) => sum + 1 + keys.indexOf(key) * PLACE, 0);
  }

  override nearest(value: unknown): K[] | Nothing {
    const kept = new Set(
      (Array.isArray(value) ? (value as K[]) : []).filter((key) => this.#collection.has(key)),
    );
    for (const key of this.#collection.keys()) if (kept.size < this.#min) kept.add(key);
    const subset = [...kept].slice(0, this.#max);
    return this.contains(subset) ? subset : NOTHING;
  }
}
