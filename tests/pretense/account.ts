// An account whose model has no transition for an overdraft, so overlapping withdrawals can leave it with no order.
import * as p from "../../src/pretense/index.js";

export const account = p
  .model({ name: "account", async: true })
  .state(() => ({ balance: 100, floor: 0 }))
  .on("deposit", { args: [p.int({ min: 1, max: 50 })], update: (s, [amount]) => (s.balance += amount) })
  .on("withdraw", {
    args: [(s) => p.int({ min: 1, max: s.balance })],
    update: (s, [amount]) => (s.balance -= amount),
  });

/** With `isRacy`, it tests the balance before it waits, and takes the money afterwards. */
export function createAccount(isRacy: boolean) {
  return ({ scheduled }) => {
    const ledger = scheduled({ async write() {} });
    return {
      balance: 100,
      async deposit(amount) {
        this.balance += amount;
      },
      async withdraw(amount) {
        if (!isRacy) await ledger.write();
        if (amount > this.balance) throw new Error("overdrawn");
        if (isRacy) await ledger.write();
        this.balance -= amount;
      },
    };
  };
}
