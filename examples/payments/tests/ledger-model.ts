// What any ledger must do.
import { fresh, int, model, oneOf, PretenseMap, text, weighted } from "msdmd/pretense";
import { type Ledger, NotRefundable, type Receipt } from "../src/ledger.js";

const anyText = text({ minLength: 1 });
// Fuzzing draws two customers, so that their charges meet; a fake accepts any.
const customers = weighted([1, oneOf("ann", "bob")], [0, anyText]);
const amounts = int({ min: 1 }).sample(1, 10_000);

export const ledger = model<Ledger>({ name: "ledger", async: true })
  .state(() => ({
    receipts: new PretenseMap<string, Receipt>(),
    open: new PretenseMap<string, { customer: string; cents: number }>(),
  }))
  .on("charge", {
    args: [(s) => s.receipts.nonMember(anyText), customers, amounts],
    returns: (_, [, , cents]) => ({ id: fresh((n) => `charge-${n}`), cents }),
    update(s, [key, customer, cents], receipt) {
      s.receipts.set(key, receipt);
      s.open.set(receipt.id, { customer, cents });
    },
  })
  .on("charge", {
    name: "charge again",
    args: [(s) => s.receipts.member(), customers, amounts],
    returns: (s, [key]) => s.receipts.get(key)!,
  })
  .on("refund", { args: [(s) => s.open.member()], update: (s, [id]) => s.open.delete(id) })
  .on("refund", { name: "refund in vain", args: [(s) => s.open.nonMember(anyText)], raises: NotRefundable })
  .on("total", {
    args: [customers],
    returns: (s, [customer]) =>
      [...s.open.values()].reduce(
        (sum, charge) => sum + (charge.customer === customer ? charge.cents : 0),
        0,
      ),
  });
