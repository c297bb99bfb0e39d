// Counters in nested transactions, undone from a log.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, model, oneOf } from "../../../src/pretense/index.js";
import { always, commandsFor, specimen } from "../specimen.js";

type Counters = Map<string, number>;

class Savepoints {
  readonly #values: Counters = new Map();
  readonly #undoLogs: Counters[] = [];

  constructor(readonly buggy: boolean) {}

  begin(): void {
    this.#undoLogs.push(new Map());
  }

  add(key: string, amount: number): void {
    const log = this.#undoLogs.at(-1);
    if (log && !log.has(key)) log.set(key, this.get(key));
    this.#values.set(key, this.get(key) + amount);
  }

  commit(): void {
    const [inner, outer] = [this.#undoLogs.pop()!, this.#undoLogs.at(-1)];
    for (const [key, old] of inner) if (this.buggy || !outer?.has(key)) outer?.set(key, old);
  }

  rollback(): void {
    for (const [key, old] of this.#undoLogs.pop()!) this.#values.set(key, old);
  }

  get(key: string): number {
    return this.#values.get(key) ?? 0;
  }
}

const KEYS = ["a", "b", "c"];
const valueOf = (levels: Counters[], key: string): number => levels.at(-1)!.get(key) ?? 0;
const add = (levels: Counters[], key: string, amount: number): unknown =>
  levels.at(-1)!.set(key, valueOf(levels, key) + amount);
const isOpen = (levels: Counters[]): boolean => levels.length > 1;
const command = commandsFor<Counters[], Savepoints>();

export const savepoints = specimen({
  name: "savepoints",
  bug: "an inner commit overwrites what the outer transaction would restore",
  create: (buggy) => new Savepoints(buggy),
  minimal: [
    async (step) => {
      for (const amount of [1, 0]) {
        await step("begin");
        await step("add", "a", amount);
      }
      await step("commit");
      await step("rollback");
      await step("get", "a");
    },
  ],
  model: model<Savepoints>()
    .state((): Counters[] => [new Map()])
    .on("begin", { update: (s) => s.push(new Map(s.at(-1))) })
    .on("add", {
      args: [oneOf(...KEYS), int({ min: -100, max: 100 })],
      update: (s, [key, amount]) => add(s, key, amount),
    })
    .on("commit", { requires: isOpen, update: (s) => s.splice(-2, 1) })
    .on("rollback", { requires: isOpen, update: (s) => s.pop() })
    .on("get", { args: [oneOf(...KEYS)], returns: (s, [key]) => valueOf(s, key) }),
  shadow: (): Counters[] => [new Map()],
  commands: [
    command([], always, (m, real) => {
      real.begin();
      m.push(new Map(m.at(-1)));
    }),
    command(
      [fc.constantFrom(...KEYS), fc.integer({ min: -100, max: 100 })],
      always,
      (m, real, key, amount) => {
        real.add(key, amount);
        add(m, key, amount);
      },
    ),
    command([], isOpen, (m, real) => {
      real.commit();
      m.splice(-2, 1);
    }),
    command([], isOpen, (m, real) => {
      real.rollback();
      m.pop();
    }),
    command([fc.constantFrom(...KEYS)], always, (m, real, key) =>
      assert.equal(real.get(key), valueOf(m, key)),
    ),
  ],
});
