// A Map and a Set that remember what was removed, since a key that comes back is where bugs hide.
import type { Domain } from "./domain.js";
import { keyOf, notKeyOf, subsetOf } from "./keys.js";
import type { Lengths } from "./lengths.js";

const REMEMBERED = 50;

export class PretenseMap<K, V> extends Map<K, V> {
  readonly #removed: K[] = [];

  // Map's own constructor would call `set` before the field above exists.
  constructor(entries: Iterable<readonly [K, V]> = []) {
    super();
    for (const [key, value] of entries) super.set(key, value);
  }

  /** The last 50 keys that were removed and have not come back, the latest first. */
  get removed(): readonly K[] {
    return this.#removed;
  }

  override set(key: K, value: V): this {
    forget(this.#removed, key);
    return super.set(key, value);
  }

  override delete(key: K): boolean {
    return super.delete(key) && remember(this.#removed, key);
  }

  override clear(): void {
    for (const key of this.keys()) this.delete(key);
  }

  member(): Domain<K> {
    return keyOf(this);
  }

  nonMember(universe: Domain<K>): Domain<K> {
    return notKeyOf(this, universe);
  }

  subset(lengths?: Lengths): Domain<K[]> {
    return subsetOf(this, lengths);
  }
}

export class PretenseSet<K> extends Set<K> {
  readonly #removed: K[] = [];

  constructor(keys: Iterable<K> = []) {
    super();
    for (const key of keys) super.add(key);
  }

  /** The last 50 keys that were removed and have not come back, the latest first. */
  get removed(): readonly K[] {
    return this.#removed;
  }

  override add(key: K): this {
    forget(this.#removed, key);
    return super.add(key);
  }

  override delete(key: K): boolean {
    return super.delete(key) && remember(this.#removed, key);
  }

  override clear(): void {
    for (const key of this) this.delete(key);
  }

  member(): Domain<K> {
    return keyOf(this);
  }

  nonMember(universe: Domain<K>): Domain<K> {
    return notKeyOf(this, universe);
  }

  subset(lengths?: Lengths): Domain<K[]> {
    return subsetOf(this, lengths);
  }
}

function remember<K>(removed: K[], key: K): true {
  if (removed.unshift(key) > REMEMBERED) removed.pop();
  return true;
}

function forget<K>(removed: K[], key: K): void {
  const at = removed.indexOf(key);
  if (at >= 0) removed.splice(at, 1);
}
