// Tells calls that are slow from calls that will never settle, as far as a process can.
// The timers are imported, so that a test runner's fake ones do not stop the scheduler.
import { clearTimeout, setImmediate, setTimeout } from "node:timers";

const [soon, after, cancel] = [setImmediate, setTimeout, clearTimeout];

/** An answer may come over these at any time, however long they have been open. */
const CONNECTION = /^(?:TCPSocketWrap|UDPWrap|ProcessWrap)$/;
const WORK = /Timeout|Immediate|Req|Wrap$/;
/** How much longer to wait while a timer or a request is outstanding. */
const BUSY_FACTOR = 10;
const BRIEF_MS = 100;

/** Lets every promise that can go on do so. */
export function drained(): Promise<void> {
  return new Promise((resolve) => soon(resolve));
}

/** One for a whole search, since it learns how long the system takes. */
export class Patience {
  readonly #fullMs: number;
  #longestMs = 0;
  #baseline = 0;
  #wake: (() => void) | undefined;

  constructor(deadlockSeconds: number) {
    this.#fullMs = deadlockSeconds * 1000;
  }

  /** Timers and requests that are outstanding now are not the next system's. */
  async beforeSetUp(): Promise<void> {
    await drained();
    this.#baseline = process.getActiveResourcesInfo().filter((name) => WORK.test(name)).length;
  }

  progressed(): void {
    this.#wake?.();
  }

  /** Whether something happened within a few times the longest wait so far. */
  async briefly(): Promise<boolean> {
    const usualMs = 4 * this.#longestMs;
    if (this.#isBusy()) return this.#within(Math.max(BRIEF_MS, usualMs));
    // Work in Node's thread pool, such as hashing, shows only in that waits have ended before.
    return usualMs > 0 && this.#within(usualMs);
  }

  /** Whether something happened before it is time to speak of a deadlock. */
  async fully(): Promise<boolean> {
    if (await this.#within(Math.max(this.#fullMs, 4 * this.#longestMs))) return true;
    return this.#isBusy() && this.#within((BUSY_FACTOR - 1) * this.#fullMs);
  }

  /** For calls that keep calling collaborators and never settle. */
  get mostMs(): number {
    return BUSY_FACTOR * this.#fullMs;
  }

  #isBusy(): boolean {
    const active = process.getActiveResourcesInfo();
    return (
      active.some((name) => CONNECTION.test(name)) ||
      active.filter((name) => WORK.test(name)).length > this.#baseline
    );
  }

  async #within(ms: number): Promise<boolean> {
    const start = performance.now();
    let happened = false;
    await new Promise<void>((resolve) => {
      const timer = after(resolve, Math.min(ms, 2 ** 31 - 1));
      this.#wake = (): void => ((happened = true), cancel(timer), resolve());
    });
    // After a stall of the whole process, an answer may be waiting just behind the timer.
    await drained();
    this.#wake = undefined;
    if (happened) this.#longestMs = Math.max(this.#longestMs, performance.now() - start);
    return happened;
  }
}
