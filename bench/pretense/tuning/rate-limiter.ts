// A token bucket on a clock that the test moves.
import assert from "node:assert/strict";
import fc from "fast-check";
import { int, model } from "../../../src/pretense/index.js";
import { always, commandsFor, specimen } from "../specimen.js";

const BURST = 5;
const MS_PER_TOKEN = 100;

class RateLimiter {
  #now = 0;
  #refilledAt = 0;
  #tokens = BURST;

  constructor(readonly buggy: boolean) {}

  wait(ms: number): void {
    this.#now += ms;
  }

  take(count: number): boolean {
    const earned = Math.floor((this.#now - this.#refilledAt) / MS_PER_TOKEN);
    this.#tokens = Math.min(BURST, this.#tokens + earned);
    const dropsRemainder = this.#tokens === BURST || (this.buggy && earned > 0);
    this.#refilledAt = dropsRemainder ? this.#now : this.#refilledAt + earned * MS_PER_TOKEN;
    if (count > this.#tokens) return false;
    this.#tokens -= count;
    return true;
  }
}

interface Bucket {
  ms: number;
}

const full = (): Bucket => ({ ms: BURST * MS_PER_TOKEN });
const refill = (bucket: Bucket, ms: number): number => (bucket.ms = Math.min(full().ms, bucket.ms + ms));
const command = commandsFor<Bucket, RateLimiter>();

export const rateLimiter = specimen({
  name: "rate-limiter",
  bug: "earning a token throws away the time towards the next",
  create: (buggy) => new RateLimiter(buggy),
  minimal: [
    // Two tokens are earned in 200 ms, and only the seventh token taken needs the second of them.
    async (step) => {
      await step("take", 2);
      await step("wait", 101);
      await step("take", 1);
      await step("wait", 99);
      await step("take", 4);
    },
  ],
  model: model<RateLimiter>()
    .state(full)
    .on("wait", { args: [int({ min: 1, max: 250 })], update: (s, [ms]) => refill(s, ms) })
    .on("take", {
      args: [int({ min: 1, max: BURST })],
      returns: (s, [count]) => s.ms >= count * MS_PER_TOKEN,
      update: (s, [count], granted) => granted && (s.ms -= count * MS_PER_TOKEN),
    }),
  shadow: full,
  commands: [
    command([fc.integer({ min: 1, max: 250 })], always, (m, real, ms) => {
      real.wait(ms);
      refill(m, ms);
    }),
    command([fc.integer({ min: 1, max: BURST })], always, (m, real, count) => {
      const granted = m.ms >= count * MS_PER_TOKEN;
      assert.equal(real.take(count), granted);
      if (granted) m.ms -= count * MS_PER_TOKEN;
    }),
  ],
});
