// A cart whose lines have ids inside the returned objects, and records as arguments.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { fresh, int, keyOf, model, PretenseMap, record } from "../../../src/pretense/index.js";
import { always, commandsFor, index, pick, specimen } from "../specimen.js";

interface Line {
  price: number;
  count: number;
}

const FREE_FROM = 150;
const SHIPPING = 7;

class Cart {
  readonly #lines = new Map<string, Line>();
  #shipsFree = false;

  constructor(readonly buggy: boolean) {}

  add(line: Line): { line: { id: string } } {
    const id = randomUUID();
    this.#lines.set(id, line);
    this.#shipsFree = goods(this.#lines) >= FREE_FROM;
    return { line: { id } };
  }

  remove(id: string): void {
    this.#lines.delete(id);
    if (!this.buggy) this.#shipsFree = goods(this.#lines) >= FREE_FROM;
  }

  total(): number {
    return goods(this.#lines) + (this.#shipsFree ? 0 : SHIPPING);
  }
}

function goods(lines: Map<string, Line>): number {
  let sum = 0;
  for (const { price, count } of lines.values()) sum += price * count;
  return sum;
}

const totalOf = (lines: Map<string, Line>): number =>
  goods(lines) + (goods(lines) >= FREE_FROM ? 0 : SHIPPING);
const command = commandsFor<Map<string, Line>, Cart>();

export const cart = specimen({
  name: "cart",
  bug: "free shipping stays when a line is removed",
  create: (buggy) => new Cart(buggy),
  minimal: [
    async (step) => {
      const { line } = await step("add", { price: 50, count: 3 });
      await step("remove", line.id);
      await step("total");
    },
  ],
  model: model<Cart>()
    .state(() => ({ lines: new PretenseMap<string, Line>() }))
    .on("add", {
      args: [record({ price: int({ min: 1, max: 60 }), count: int({ min: 1, max: 3 }) })],
      returns: { line: { id: fresh((n) => `line-${n}`) } },
      update: (s, [line], result) => s.lines.set(result.line.id, line),
    })
    .on("remove", { args: [(s) => keyOf(s.lines)], update: (s, [id]) => s.lines.delete(id) })
    .on("total", { returns: (s) => totalOf(s.lines) }),
  shadow: () => new Map<string, Line>(),
  commands: [
    command(
      [fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 3 })],
      always,
      (m, real, price, count) => m.set(real.add({ price, count }).line.id, { price, count }),
    ),
    command(
      [index],
      (m) => m.size > 0,
      (m, real, i) => {
        const id = pick(m.keys(), i);
        real.remove(id);
        m.delete(id);
      },
    ),
    command([], always, (m, real) => assert.equal(real.total(), totalOf(m))),
  ],
});
