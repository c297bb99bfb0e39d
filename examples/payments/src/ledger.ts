// What a ledger of charges offers, wherever it is kept.

// === CONTRACTS ===
// id: ledger_counts_each_charge_once
//   given: any order of charges, repeated keys and refunds
//   then: a customer's total is the sum of their charges that were not refunded, one for each key
//   class: correctness
// === END CONTRACTS ===

export interface Receipt {
  id: string;
  cents: number;
}

export interface Ledger {
  /** A key that was used before charges nothing, and gives the first receipt again. */
  charge(key: string, customer: string, cents: number): Promise<Receipt>;
  refund(id: string): Promise<void>;
  total(customer: string): Promise<number>;
}

export class NotRefundable extends Error {
  constructor(id: string) {
    super(`there is no open charge ${id}`);
  }
}
