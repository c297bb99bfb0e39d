// A counter over a store, with or without its lock, and its model.
import { model } from "../../src/pretense/index.js";

export class Store {
  #value = 0;

  async get() {
    return this.#value;
  }

  async set(value) {
    this.#value = value;
  }
}

/** Gives a function that acquires it, and resolves to one that releases it. */
export function lock(tail = Promise.resolve()) {
  return () => new Promise((acquired) => (tail = tail.then(() => new Promise(acquired))));
}

export const counter = model({ name: "counter", async: true })
  .state(() => ({ count: 0 }))
  .on("next", { returns: (s) => s.count + 1, update: (s) => s.count++ });

export function createCounter(locks) {
  return ({ scheduled }) => {
    const [store, acquire] = [scheduled(new Store()), lock()];
    return {
      async next() {
        const release = locks ? await acquire() : () => {};
        const count = (await store.get()) + 1;
        await store.set(count);
        release();
        return count;
      },
    };
  };
}
