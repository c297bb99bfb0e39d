// A service that takes payment for an order, and tries again when the ledger does not answer.
import type { Ledger, Receipt } from "./ledger.js";

// === CONTRACTS ===
// id: order_is_charged_once
//   given: an order that is paid twice, or whose charge succeeds without an acknowledgement
//   then: the customer is charged once
//   class: correctness
// === END CONTRACTS ===

export interface Order {
  number: number;
  customer: string;
  cents: number;
}

type KeyFor = (order: Order, attempt: number) => string;

export const keyPerOrder: KeyFor = (order) => `order-${order.number}`;

/** The tempting mistake: an attempt that failed may still have charged. */
export const keyPerAttempt: KeyFor = (order, attempt) => `order-${order.number}-${attempt}`;

const ATTEMPTS = 3;

export async function pay(ledger: Ledger, order: Order, keyFor = keyPerOrder): Promise<Receipt> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await ledger.charge(keyFor(order, attempt), order.customer, order.cents);
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}
