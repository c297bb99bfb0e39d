// A cache of three entries that evicts the least recently used.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, model, oneOf } from "../../../src/pretense/index.js";
import { always, commandsFor, specimen } from "../specimen.js";

const CAPACITY = 3;
const KEYS = ["a", "b", "c", "d", "e", "f"];

class LruCache {
  readonly #entries = new Map<string, number>();

  constructor(readonly buggy: boolean) {}

  put(key: string, value: number): void {
    if (!this.buggy) this.#entries.delete(key);
    this.#entries.set(key, value);
    if (this.#entries.size > CAPACITY) this.#entries.delete(this.#entries.keys().next().value!);
  }

  get(key: string): number | undefined {
    const value = this.#entries.get(key);
    if (value !== undefined && this.#entries.delete(key)) this.#entries.set(key, value);
    return value;
  }
}

function touch(entries: Map<string, number>, key: string, value = entries.get(key)): void {
  if (value === undefined) return;
  entries.delete(key);
  entries.set(key, value);
  if (entries.size > CAPACITY) entries.delete(entries.keys().next().value!);
}

const command = commandsFor<Map<string, number>, LruCache>();

export const lruCache = specimen({
  name: "lru-cache",
  bug: "overwriting a key does not count as using it",
  create: (buggy) => new LruCache(buggy),
  minimal: [
    async (step) => {
      for (const key of "abacd") await step("put", key, 0);
      await step("get", "a");
    },
  ],
  model: model<LruCache>()
    .state(() => new Map<string, number>())
    .on("put", {
      args: [oneOf(...KEYS), int({ min: 0, max: 1000 })],
      update: (s, [key, value]) => touch(s, key, value),
    })
    .on("get", {
      args: [oneOf(...KEYS)],
      returns: (s, [key]) => s.get(key),
      update: (s, [key]) => touch(s, key),
    }),
  shadow: () => new Map<string, number>(),
  commands: [
    command([fc.constantFrom(...KEYS), fc.nat(1000)], always, (m, real, key, value) => {
      real.put(key, value);
      touch(m, key, value);
    }),
    command([fc.constantFrom(...KEYS)], always, (m, real, key) => {
      assert.equal(real.get(key), m.get(key));
      touch(m, key);
    }),
  ],
});
