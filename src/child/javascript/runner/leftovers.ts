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

  /**
   * A timer that is due after the limit is not waited for, and an interval only until it has fired once.
   * Resolves to whether nothing is left that could still run.
   */
  async finish(limitMs: number): Promise<boolean> {
    if (this.#usualInFlight === undefined) return true;
    const limit = now() + limitMs;
    const isInFlight = (): boolean => inFlight() > this.#usualInFlight!;
    const isAwaited = ([timer, due]: [Timer, number]): boolean =>
      !timer._destroyed && timer.hasRef() && due <= limit && !(timer._repeat && due < now() - POLL_MS);
    const pause = (milliseconds: number): Promise<unknown> =>
      new Promise((resolve) => this.#timers.delete(setTimeout(resolve, milliseconds) as Timer));
    // Node announces a rejection that nobody awaited only once the event loop has turned.
    await pause(0);
    while (now() < limit && ([...this.#timers].some(isAwaited) || isInFlight())) await pause(POLL_MS);
    this.#hook.disable();
    return [...this.#timers.keys()].every((timer) => timer._destroyed) && !isInFlight();
  }
}

function inFlight(): number {
  return activeResources().filter((type) => IN_FLIGHT.test(type)).length;
}
