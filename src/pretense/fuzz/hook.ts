// How a running model tells msdmd's harness where it is. Restates src/model/witness.ts, which is out of reach.

// === CONTRACTS ===
// id: stuck_step_is_named
//   given: a pretense witness whose system never returns from a step, in a synchronous loop too
//   then: a warning names the step before the deadline, and the ERROR names it with the steps before it
//   class: safety
// === END CONTRACTS ===

export interface WitnessHook {
  readonly seed?: number;
  readonly timeoutMs?: number;
  sequence(label: string): void;
  step(description: string): void;
}

export function witnessHook(): WitnessHook | undefined {
  return (globalThis as Record<symbol, WitnessHook | undefined>)[Symbol.for("msdmd.pretense")];
}
