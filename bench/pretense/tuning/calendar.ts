// Bookings of one room, with random ids, that can be moved and cancelled.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { fresh, int, keyOf, model, PretenseMap } from "../../../src/pretense/index.js";
import { always, commandsFor, index, pick, specimen } from "../specimen.js";

interface Slot {
  start: number;
  hours: number;
}

type Slots = Map<string, Slot>;

class Calendar {
  readonly #slots: Slots = new Map();
  readonly #busy = new Set<number>();

  constructor(readonly buggy: boolean) {}

  book(start: number, hours: number): string | null {
    const wanted = hoursOf({ start, hours });
    if (wanted.some((hour) => this.#busy.has(hour))) return null;
    const id = randomUUID();
    this.#slots.set(id, { start, hours });
    for (const hour of wanted) this.#busy.add(hour);
    return id;
  }

  move(id: string, start: number): boolean {
    const slot = this.#slots.get(id)!;
    const [old, wanted] = [hoursOf(slot), hoursOf({ ...slot, start })];
    if (wanted.some((hour) => this.#busy.has(hour) && !old.includes(hour))) return false;
    for (const hour of wanted) this.#busy.add(hour);
    const shifts = start !== slot.start;
    for (const hour of old) if (!wanted.includes(hour) || (this.buggy && shifts)) this.#busy.delete(hour);
    slot.start = start;
    return true;
  }

  cancel(id: string): void {
    for (const hour of hoursOf(this.#slots.get(id)!)) this.#busy.delete(hour);
    this.#slots.delete(id);
  }
}

function hoursOf({ start, hours }: Slot): number[] {
  const all = [];
  for (let hour = start; hour < start + hours; hour++) all.push(hour);
  return all;
}

function isFree(slots: Slots, start: number, hours: number, except?: string): boolean {
  for (const [id, other] of slots) {
    if (id !== except && start < other.start + other.hours && other.start < start + hours) return false;
  }
  return true;
}

const START = int({ min: 0, max: 23 });
const command = commandsFor<Slots, Calendar>();

export const calendar = specimen({
  name: "calendar",
  bug: "moving a booking onto part of its own time frees that part",
  create: (buggy) => new Calendar(buggy),
  minimal: [
    async (step) => {
      await step("move", await step("book", 0, 2), 1);
      await step("book", 1, 1);
    },
    async (step) => {
      await step("move", await step("book", 0, 2), 1);
      await step("move", await step("book", 0, 1), 1);
    },
  ],
  model: model<Calendar>()
    .state(() => new PretenseMap<string, Slot>())
    .on("book", {
      args: [START, int({ min: 1, max: 4 })],
      returns: (s, [start, hours]) => (isFree(s, start, hours) ? fresh((n) => `booking-${n}`) : null),
      update: (s, [start, hours], id) => id !== null && s.set(id, { start, hours }),
    })
    .on("move", {
      args: [(s) => keyOf(s), START],
      returns: (s, [id, start]) => isFree(s, start, s.get(id)!.hours, id),
      update: (s, [id, start], moved) => moved && (s.get(id)!.start = start),
    })
    .on("cancel", { args: [(s) => keyOf(s)], update: (s, [id]) => s.delete(id) }),
  shadow: (): Slots => new Map(),
  commands: [
    command([fc.nat(23), fc.integer({ min: 1, max: 4 })], always, (m, real, start, hours) => {
      const id = real.book(start, hours);
      assert.equal(id !== null, isFree(m, start, hours));
      if (id !== null) m.set(id, { start, hours });
    }),
    command(
      [index, fc.nat(23)],
      (m) => m.size > 0,
      (m, real, i, start) => {
        const [id, slot] = pick(m, i);
        const fits = isFree(m, start, slot.hours, id);
        assert.equal(real.move(id, start), fits);
        if (fits) slot.start = start;
      },
    ),
    command(
      [index],
      (m) => m.size > 0,
      (m, real, i) => {
        const id = pick(m.keys(), i);
        real.cancel(id);
        m.delete(id);
      },
    ),
  ],
});
