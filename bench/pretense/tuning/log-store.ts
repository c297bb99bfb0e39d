// A log-structured store, in which a removed key can come back.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, keyOf, model, notKeyOf, PretenseMap, text } from "../../../src/pretense/index.js";
import { always, commandsFor, index, pick, specimen } from "../specimen.js";

class LogStore {
  #memory = new Map<string, number | null>();
  readonly #disk = new Map<string, number>();

  constructor(readonly buggy: boolean) {}

  put(key: string, value: number): void {
    this.#memory.set(key, value);
  }

  remove(key: string): void {
    this.#memory.set(key, null);
  }

  flush(): void {
    for (const [key, value] of this.#memory) {
      if (value !== null) this.#disk.set(key, value);
      else if (!this.buggy) this.#disk.delete(key);
    }
    this.#memory = new Map();
  }

  get(key: string): number | undefined {
    return this.#memory.has(key) ? (this.#memory.get(key) ?? undefined) : this.#disk.get(key);
  }
}

const KEY = text(/[a-z]{1,8}/);
// Few keys, so that commands which cannot see the state still meet.
const fewKeys = fc.constantFrom("a", "b", "c", "d");
const command = commandsFor<Map<string, number>, LogStore>();

export const logStore = specimen({
  name: "log-store",
  bug: "a flush drops tombstones, so a removed key returns",
  create: (buggy) => new LogStore(buggy),
  minimal: [
    async (step) => {
      await step("put", "a", 0);
      await step("flush");
      await step("remove", "a");
      await step("flush");
      await step("miss", "a");
    },
  ],
  model: model<LogStore>()
    .state(() => ({ entries: new PretenseMap<string, number>() }))
    .on("put", {
      args: [KEY, int({ min: 0, max: 1000 })],
      update: (s, [key, value]) => s.entries.set(key, value),
    })
    .on("remove", { args: [(s) => keyOf(s.entries)], update: (s, [key]) => s.entries.delete(key) })
    .on("flush", {})
    .on("get", { args: [(s) => keyOf(s.entries)], returns: (s, [key]) => s.entries.get(key) })
    .on("get", { name: "miss", args: [(s) => notKeyOf(s.entries, KEY)], returns: undefined }),
  shadow: () => new Map<string, number>(),
  commands: [
    command([fewKeys, fc.nat(1000)], always, (m, real, key, value) => {
      real.put(key, value);
      m.set(key, value);
    }),
    command(
      [index],
      (m) => m.size > 0,
      (m, real, i) => {
        const key = pick(m.keys(), i);
        real.remove(key);
        m.delete(key);
      },
    ),
    command([], always, (_, real) => real.flush()),
    command([fewKeys], always, (m, real, key) => assert.equal(real.get(key), m.get(key))),
  ],
});
