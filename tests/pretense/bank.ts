// A bank with random ids and a choice of bugs, and its model.
import { randomUUID } from "node:crypto";
import { above, Counterexample, fresh, int, keyOf, model, PretenseMap } from "../../src/pretense/index.js";

export class Overdrawn extends Error {
  constructor(readonly details: { short: number }) {
    super(`${details.short} short`);
  }
}

export type Bug = "one-over" | "forgets" | "wrong-error" | "same-id";

export class Bank {
  readonly #balances = new Map<string, number>();
  readonly #bugs: Bug[];

  constructor(...bugs: Bug[]) {
    this.#bugs = bugs;
  }

  async open(amount: number): Promise<string> {
    const id = this.#bugs.includes("same-id") ? "only" : randomUUID();
    this.#balances.set(id, amount);
    return id;
  }

  async withdraw(id: string, amount: number): Promise<void> {
    const left = this.#balances.get(id)! - amount;
    if (left < (this.#bugs.includes("one-over") ? -1 : 0)) {
      throw this.#bugs.includes("wrong-error") ? new RangeError("no") : new Overdrawn({ short: -left });
    }
    if (!this.#bugs.includes("forgets")) this.#balances.set(id, left);
  }

  async balance(id: string): Promise<number> {
    return this.#balances.get(id)!;
  }
}

export const bank = model<Bank>({ name: "bank", async: true })
  .state(() => ({ accounts: new PretenseMap<string, number>() }))
  .on("open", {
    args: [int({ min: 0 }).sample(0, 1000)],
    returns: fresh((n) => `account-${n}`),
    update: (s, [amount], id) => s.accounts.set(id, amount),
  })
  .on("withdraw", {
    args: [(s) => keyOf(s.accounts), (s, [id]) => int({ min: 1, max: s.accounts.get(id)! })],
    update: (s, [id, amount]) => s.accounts.set(id, s.accounts.get(id)! - amount),
  })
  .on("withdraw", {
    name: "overdraw",
    args: [(s) => keyOf(s.accounts), (s, [id]) => above(s.accounts.get(id)!)],
    raises: Overdrawn,
  })
  .on("balance", { args: [(s) => keyOf(s.accounts)], returns: (s, [id]) => s.accounts.get(id)! })
  .invariant("solvent", (s) => [...s.accounts.values()].every((n) => n >= 0));

/** Pinned, and free of the clock and the disk. */
export const QUIET = { seed: 1, replays: false, shrinkSeconds: Infinity } as const;

export async function rejection(run: Promise<unknown>) {
  return run.then(
    () => Promise.reject(new Error("expected a rejection")),
    (error) => error,
  );
}

export async function counterexample(run: Promise<unknown>) {
  const error = await rejection(run);
  if (error instanceof Counterexample) return error;
  throw error;
}

export function withoutIds(text: string) {
  return text.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "ID");
}

/** The calls of a counterexample, on one line. */
export function callsOf({ steps }: Counterexample) {
  const calls = steps.map(({ transition, args }) => `${transition}(${JSON.stringify(args).slice(1, -1)})`);
  return withoutIds(calls.join(" ")).replaceAll('"', "");
}
