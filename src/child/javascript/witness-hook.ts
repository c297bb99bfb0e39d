// How a pretense model tells the harness where it is. The library finds the hook at
// globalThis[Symbol.for("msdmd.pretense")], and works without it.
export interface WitnessHook {
  /** `--seed`, which overrides the model's own. */
  readonly seed?: number;
  /** The check's timeout, so that shrinking can stop while there is still time to report the failure. */
  readonly timeoutMs?: number;
  /** The steps so far are forgotten. */
  sequence(label: string): void;
  /** Called before each step. It reaches msdmd at once, so a step that never returns can still be named. */
  step(description: string): void;
}

/** The library looks the hook up as a model starts, and so gets the one for the check that is then running. */
export function provideWitnessHook(current: () => WitnessHook): void {
  Object.defineProperty(globalThis, Symbol.for("msdmd.pretense"), { get: current, configurable: true });
}
