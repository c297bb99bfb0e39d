// Accounts with random ids.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { above, fresh, int, keyOf, model, PretenseMap } from "../../../src/pretense/index.js";
import { always, commandsFor, expectError, index, pick, specimen } from "../specimen.js";

class Overdrawn extends Error {}

class Bank {
  readonly #balances = new Map<string, number>();

  constructor(readonly buggy: boolean) {}

  open(amount: number): string {
    const id = randomUUID();
    this.#balances.set(id, amount);
    return id;
  }

  transfer(from: string, to: string, amount: number): void {
    const [source, target] = [this.balance(from), this.balance(to)];
    if (amount > source) throw new Overdrawn();
    this.#balances.set(from, source - amount);
    this.#balances.set(to, (this.buggy ? target : this.balance(to)) + amount);
  }

  balance(id: string): number {
    return this.#balances.get(id)!;
  }
}

function move(accounts: Map<string, number>, from: string, to: string, amount: number): void {
  accounts.set(from, accounts.get(from)! - amount);
  accounts.set(to, accounts.get(to)! + amount);
}

const command = commandsFor<Map<string, number>, Bank>();

export const bank = specimen({
  name: "bank",
  bug: "a transfer to the same account makes money",
  create: (buggy) => new Bank(buggy),
  minimal: [
    async (step) => {
      const id: string = await step("open", 1);
      await step("transfer", id, id, 1);
      await step("balance", id);
    },
    async (step) => {
      const id: string = await step("open", 1);
      await step("transfer", id, id, 1);
      await step("overdraw", id, id, 2);
    },
  ],
  model: model<Bank>()
    .state(() => ({ accounts: new PretenseMap<string, number>() }))
    .on("open", {
      args: [int({ min: 0, max: 1000 })],
      returns: fresh((n) => `account-${n}`),
      update: (s, [amount], id) => s.accounts.set(id, amount),
    })
    .on("transfer", {
      args: [
        (s) => keyOf(s.accounts),
        (s) => keyOf(s.accounts),
        (s, [from]) => int({ min: 1, max: s.accounts.get(from)! }),
      ],
      update: (s, [from, to, amount]) => move(s.accounts, from, to, amount),
    })
    .on("transfer", {
      name: "overdraw",
      args: [(s) => keyOf(s.accounts), (s) => keyOf(s.accounts), (s, [from]) => above(s.accounts.get(from)!)],
      raises: Overdrawn,
    })
    .on("balance", { args: [(s) => keyOf(s.accounts)], returns: (s, [id]) => s.accounts.get(id)! }),
  shadow: () => new Map<string, number>(),
  commands: [
    command([fc.nat(1000)], always, (m, real, amount) => m.set(real.open(amount), amount)),
    command(
      [index, index, fc.nat(999)],
      (m, from) => m.size > 0 && pick(m.values(), from) > 0,
      (m, real, i, j, share) => {
        const [from, to] = [pick(m.keys(), i), pick(m.keys(), j)];
        const amount = 1 + (share % m.get(from)!);
        real.transfer(from, to, amount);
        move(m, from, to, amount);
      },
    ),
    command(
      [index, index, fc.nat(3)],
      (m) => m.size > 0,
      (m, real, i, j, excess) => {
        const from = pick(m.keys(), i);
        expectError(() => real.transfer(from, pick(m.keys(), j), m.get(from)! + 1 + excess), Overdrawn);
      },
    ),
    command(
      [index],
      (m) => m.size > 0,
      (m, real, i) => assert.equal(real.balance(pick(m.keys(), i)), pick(m.values(), i)),
    ),
  ],
});
