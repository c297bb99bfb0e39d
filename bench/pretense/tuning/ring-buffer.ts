// A queue in a ring that grows, filled one item or one batch at a time.
import assert from "node:assert/strict";
import fc from "fast-check";
import { array, int, model } from "../../../src/pretense/index.js";
import { always, commandsFor, specimen } from "../specimen.js";

class RingBuffer {
  #slots = [0, 0, 0, 0];
  #head = 0;
  #size = 0;

  constructor(readonly buggy: boolean) {}

  push(items: number[]): void {
    for (const item of items) {
      if (this.#size === this.#slots.length) this.#grow();
      this.#slots[(this.#head + this.#size++) % this.#slots.length] = item;
    }
  }

  shift(): number {
    const item = this.#slots[this.#head]!;
    this.#head = (this.#head + 1) % this.#slots.length;
    this.#size--;
    return item;
  }

  #grow(): void {
    const from = this.buggy ? 0 : this.#head;
    this.#slots = [...this.#slots.slice(from), ...this.#slots.slice(0, from), ...this.#slots.map(() => 0)];
    this.#head = 0;
  }
}

const command = commandsFor<number[], RingBuffer>();

export const ringBuffer = specimen({
  name: "ring-buffer",
  bug: "growing a ring that has wrapped around loses the order",
  create: (buggy) => new RingBuffer(buggy),
  minimal: [
    async (step) => {
      await step("push", [0, 0, 0]);
      await step("shift");
      await step("push", [0, 1, 0]);
      await step("shift");
    },
  ],
  model: model<RingBuffer>()
    .state((): number[] => [])
    .on("push", {
      args: [array(int({ min: 0, max: 100 }), { minLength: 1, maxLength: 3 })],
      update: (s, [items]) => s.push(...items),
    })
    .on("shift", { requires: (s) => s.length > 0, returns: (s) => s[0]!, update: (s) => s.shift() }),
  shadow: (): number[] => [],
  commands: [
    command([fc.array(fc.nat(100), { minLength: 1, maxLength: 3 })], always, (m, real, items) => {
      real.push(items);
      m.push(...items);
    }),
    command(
      [],
      (m) => m.length > 0,
      (m, real) => assert.equal(real.shift(), m.shift()),
    ),
  ],
});
