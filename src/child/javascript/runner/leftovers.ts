// Waits for the timers and I/O that a check left behind. The runners would drop them, and any failure in them.
import { createHook } from "node:async_hooks";

interface Timer extends NodeJS.Timeout {
  _idleTimeout: number;
  _repeat: number | null;
  _destroyed: boolean;
}

const POLL_MS = 5;
const IN_FLIGHT = /Req|Immediate|ProcessWrap|ConnectWrap|TCPSocketWrap/;

// Taken now, before a check can fake them.
const { setTimeout } = globalThis;
const now = performance.now.bind(performance);
const activeResources = process.getActiveResourcesInfo.bind(process);

export class Leftovers {
  /** When each is due. */
  readonly #timers = new Map<Timer, number>();
  readonly #hook = createHook({
    init: (_id, type, _trigger, resource) => {
      if (type === "Timeout") this.#timers.set(resource as Timer, now() + (resource as Timer)._idleTimeout);
    },
  });
  #usualInFlight: number | undefined;

  watch(): void {
    this.#usualInFlight ??= inFlight();
    this.#hook.enable();
  }

  /** A timer that is due after the limit is not waited for, and an interval only until it has fired once. */
  async finish(limitMs: number): Promise<void> {
    const limit = now() + limitMs;
    for (let isBusy = this.#usualInFlight !== undefined; isBusy && now() < limit;) {
      await new Promise((resolve) => this.#timers.delete(setTimeout(resolve, POLL_MS) as Timer));
      const polled = now() - POLL_MS;
      for (const [timer, due] of this.#timers)
        if (timer._destroyed || due > limit || (timer._repeat && due < polled)) this.#timers.delete(timer);
      isBusy = [...this.#timers.keys()].some((timer) => timer.hasRef()) || inFlight() > this.#usualInFlight!;
    }
    this.#hook.disable();
  }
}

function inFlight(): number {
  return activeResources().filter((type) => IN_FLIGHT.test(type)).length;
}
