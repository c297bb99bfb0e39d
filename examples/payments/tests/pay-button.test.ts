// === CHECKS ===
// id: check_overlapping_retries
//   proves: overlapping_retries_charge_once
//   call: self::overlappingRetries
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import { fresh, int, model, PretenseMap, withCollaborators, witness } from "msdmd/pretense";
import { type Gateway, type PaidOrders, PayButton } from "../src/pay-button.js";

class CountingGateway implements Gateway {
  captures = 0;

  async capture(): Promise<string> {
    return `charge-${++this.captures}`;
  }
}

class OrderTable implements PaidOrders {
  readonly #charges = new Map<number, string>();

  async find(order: number): Promise<string | undefined> {
    return this.#charges.get(order);
  }

  async save(order: number, charge: string): Promise<void> {
    this.#charges.set(order, charge);
  }
}

// The model speaks of one call at a time. `concurrency` below is all that it takes to look for races.
const button = model<PayButton, { gateway: CountingGateway }>({ name: "pay-button", async: true })
  .state(() => ({ charges: new PretenseMap<number, string>() }))
  .on("press", {
    args: [(s) => s.charges.nonMember(int({ min: 1 }))],
    returns: fresh((n) => `charge-${n}`),
    update: (s, [order], charge) => s.charges.set(order, charge),
  })
  .on("press", {
    name: "retry",
    args: [(s) => s.charges.member()],
    returns: (s, [order]) => s.charges.get(order)!,
  })
  .invariant("one capture for each order", (s, _, { gateway }) => gateway.captures === s.charges.size);

export const overlappingRetries = witness(
  button,
  ({ scheduled }) => {
    const gateway = new CountingGateway();
    return withCollaborators(new PayButton(scheduled(gateway), scheduled(new OrderTable())), { gateway });
  },
  { concurrency: 2, runs: 30, steps: 20 },
);
