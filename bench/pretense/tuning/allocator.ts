// A first-fit allocator over sixteen cells.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, keyOf, model, PretenseMap } from "../../../src/pretense/index.js";
import { always, commandsFor, index, pick, specimen } from "../specimen.js";

const CELLS = 16;

class Allocator {
  readonly #holes = [{ at: 0, size: CELLS }];
  readonly #sizes = new Map<number, number>();

  constructor(readonly buggy: boolean) {}

  allocate(size: number): number {
    const hole = this.#holes.find((candidate) => candidate.size >= size);
    if (!hole) return -1;
    const { at } = hole;
    Object.assign(hole, { at: at + size, size: hole.size - size });
    if (hole.size === 0) this.#holes.splice(this.#holes.indexOf(hole), 1);
    this.#sizes.set(at, size);
    return at;
  }

  release(at: number): void {
    const freed = { at, size: this.#sizes.get(at)! };
    const before = this.#holes.find((hole) => hole.at + hole.size === at);
    const after = this.#holes.find((hole) => hole.at === at + freed.size);
    if (after && !(this.buggy && before))
      freed.size += this.#holes.splice(this.#holes.indexOf(after), 1)[0]!.size;
    if (before) before.size += freed.size;
    else this.#holes.splice(this.#holes.filter((hole) => hole.at < at).length, 0, freed);
  }
}

function firstFit(blocks: Map<number, number>, size: number): number {
  let run = 0;
  for (let at = 0; at < CELLS; at += blocks.get(at) ?? 1) {
    run = blocks.has(at) ? 0 : run + 1;
    if (run === size) return at + 1 - size;
  }
  return -1;
}

const command = commandsFor<Map<number, number>, Allocator>();

export const allocator = specimen({
  name: "allocator",
  bug: "a block between two holes joins only the first",
  create: (buggy) => new Allocator(buggy),
  minimal: [
    async (step) => {
      for (const size of [1, 1]) await step("allocate", size);
      for (const at of [0, 1]) await step("release", at);
      await step("allocate", 3);
    },
  ],
  model: model<Allocator>()
    .state(() => new PretenseMap<number, number>())
    .on("allocate", {
      args: [int({ min: 1, max: 8 })],
      returns: (s, [size]) => firstFit(s, size),
      update: (s, [size], at) => at >= 0 && s.set(at, size),
    })
    .on("release", { args: [(s) => keyOf(s)], update: (s, [at]) => s.delete(at) }),
  shadow: () => new Map<number, number>(),
  commands: [
    command([fc.integer({ min: 1, max: 8 })], always, (m, real, size) => {
      const at = firstFit(m, size);
      assert.equal(real.allocate(size), at);
      if (at >= 0) m.set(at, size);
    }),
    command(
      [index],
      (m) => m.size > 0,
      (m, real, i) => {
        const at = pick(m.keys(), i);
        real.release(at);
        m.delete(at);
      },
    ),
  ],
});
