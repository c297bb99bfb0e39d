// A usage meter, whose smallest counterexample needs amounts to grow while steps go.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, model } from "../../../src/pretense/index.js";
import { always, commandsFor, specimen } from "../specimen.js";

class Meter {
  #used = 0;

  constructor(readonly buggy: boolean) {}

  use(amount: number): void {
    this.#used = this.buggy ? (this.#used + amount) & 0xff : this.#used + amount;
  }

  refund(amount: number): void {
    this.#used -= amount;
  }

  reset(): void {
    this.#used = 0;
  }

  read(): number {
    return this.#used;
  }
}

const command = commandsFor<{ used: number }, Meter>();

export const meter = specimen({
  name: "meter",
  bug: "the count is kept in one byte",
  create: (buggy) => new Meter(buggy),
  minimal: [
    async (step) => {
      for (const amount of [56, 100, 100]) await step("use", amount);
      await step("read");
    },
  ],
  model: model<Meter>()
    .state(() => ({ used: 0 }))
    .on("use", { args: [int({ min: 1, max: 100 })], weight: 3, update: (s, [amount]) => (s.used += amount) })
    .on("refund", {
      args: [(s) => int({ min: 1, max: s.used })],
      update: (s, [amount]) => (s.used -= amount),
    })
    .on("reset", { update: (s) => (s.used = 0) })
    .on("read", { returns: (s) => s.used }),
  shadow: () => ({ used: 0 }),
  commands: [
    ...Array.from({ length: 3 }, () =>
      command([fc.integer({ min: 1, max: 100 })], always, (m, real, amount) => {
        real.use(amount);
        m.used += amount;
      }),
    ),
    command(
      [fc.nat(999)],
      (m) => m.used > 0,
      (m, real, share) => {
        const amount = 1 + (share % m.used);
        real.refund(amount);
        m.used -= amount;
      },
    ),
    command([], always, (m, real) => {
      real.reset();
      m.used = 0;
    }),
    command([], always, (m, real) => assert.equal(real.read(), m.used)),
  ],
});
