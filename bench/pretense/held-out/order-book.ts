// Offers to sell, with random ids, that buyers take by price and then by age.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { fresh, int, model, oneOf } from "../../../src/pretense/index.js";
import { always, commandsFor, index, pick, specimen } from "../specimen.js";

interface Offer {
  id: string;
  price: number;
  count: number;
}

class OrderBook {
  readonly #offers: Offer[] = [];

  constructor(readonly buggy: boolean) {}

  sell(price: number, count: number): string {
    const id = randomUUID();
    queue(this.#offers, { id, price, count });
    return id;
  }

  /** The ids of the offers that it drew on. */
  buy(limit: number, count: number): string[] {
    const sellers: string[] = [];
    while (count > 0 && this.#offers[0] && this.#offers[0].price <= limit) {
      const offer = this.#offers.shift()!;
      const rest = { ...offer, count: offer.count - count };
      sellers.push(offer.id);
      count -= offer.count;
      if (rest.count > 0 && this.buggy) queue(this.#offers, rest);
      else if (rest.count > 0) this.#offers.unshift(rest);
    }
    return sellers;
  }

  cancel(id: string): void {
    withdraw(this.#offers, id);
  }
}

function queue(offers: Offer[], offer: Offer): void {
  offers.splice(offers.findLastIndex(({ price }) => price <= offer.price) + 1, 0, offer);
}

function withdraw(offers: Offer[], id: string): void {
  offers.splice(
    offers.findIndex((offer) => offer.id === id),
    1,
  );
}

function sellersFor(offers: Offer[], limit: number, count: number): string[] {
  const drawn = offers.filter((offer) => offer.price <= limit && (count -= offer.count) + offer.count > 0);
  return drawn.map(({ id }) => id);
}

function fill(offers: Offer[], limit: number, count: number): void {
  while (offers[0] && offers[0].price <= limit && offers[0].count <= count) count -= offers.shift()!.count;
  if (offers[0] && offers[0].price <= limit) offers[0].count -= count;
}

const [PRICE, COUNT] = [int({ min: 1, max: 20 }), int({ min: 1, max: 50 })];
const [price, count] = [fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 50 })];
const command = commandsFor<Offer[], OrderBook>();

export const orderBook = specimen({
  name: "order-book",
  bug: "an offer that is partly taken loses its place in the queue",
  create: (buggy) => new OrderBook(buggy),
  minimal: [
    async (step) => {
      for (const offered of [2, 1]) await step("sell", 1, offered);
      for (const wanted of [1, 1]) await step("buy", 1, wanted);
    },
  ],
  model: model<OrderBook>()
    .state((): Offer[] => [])
    .on("sell", {
      args: [PRICE, COUNT],
      returns: fresh((n) => `offer-${n}`),
      update: (s, [price, count], id) => queue(s, { id, price, count }),
    })
    .on("buy", {
      args: [PRICE, COUNT],
      returns: (s, [limit, count]) => sellersFor(s, limit, count),
      update: (s, [limit, count]) => fill(s, limit, count),
    })
    .on("cancel", { args: [(s) => oneOf(...s.map(({ id }) => id))], update: (s, [id]) => withdraw(s, id) }),
  shadow: (): Offer[] => [],
  commands: [
    command([price, count], always, (m, real, price, count) =>
      queue(m, { id: real.sell(price, count), price, count }),
    ),
    command([price, count], always, (m, real, limit, count) => {
      assert.deepEqual(real.buy(limit, count), sellersFor(m, limit, count));
      fill(m, limit, count);
    }),
    command(
      [index],
      (m) => m.length > 0,
      (m, real, i) => {
        const { id } = pick(m, i);
        real.cancel(id);
        withdraw(m, id);
      },
    ),
  ],
});
