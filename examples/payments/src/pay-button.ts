// Charges an order's card once, however often its customer presses Pay, with a gateway that has no idempotency keys.

// === CONTRACTS ===
// id: overlapping_retries_charge_once
//   given: a payment that is retried while its first attempt is still under way
//   then: the card is charged once, and both attempts get that charge
//   class: correctness
// === END CONTRACTS ===

export interface Gateway {
  /** Every call takes the money, and gives a new charge's id. */
  capture(order: number): Promise<string>;
}

export interface PaidOrders {
  find(order: number): Promise<string | undefined>;
  save(order: number, charge: string): Promise<void>;
}

export class PayButton {
  readonly #gateway: Gateway;
  readonly #paid: PaidOrders;
  readonly #underWay = new Map<number, Promise<string>>();

  constructor(gateway: Gateway, paid: PaidOrders) {
    this.#gateway = gateway;
    this.#paid = paid;
  }

  /** A retry joins the attempt that is under way. By itself it would find the order unpaid, and charge again. */
  press(order: number): Promise<string> {
    const attempt = this.#underWay.get(order) ?? this.#pay(order).finally(() => this.#underWay.delete(order));
    this.#underWay.set(order, attempt);
    return attempt;
  }

  async #pay(order: number): Promise<string> {
    const earlier = await this.#paid.find(order);
    if (earlier !== undefined) return earlier;
    const charge = await this.#gateway.capture(order);
    await this.#paid.save(order, charge);
    return charge;
  }
}
