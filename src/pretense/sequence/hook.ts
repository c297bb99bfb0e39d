// How a running model tells msdmd's harness where it is. The library cannot import the harness, so it restates the type.

// === CONTRACTS ===
// id: stuck_step_is_named
//   given: a pretense witness whose system never returns from a step, in a synchronous loop too
//   then: a warning names the step before the deadline, and the ERROR names it with the steps before it
//   class: safety
// === END CONTRACTS ===

export interface HarnessHook {
  readonly seed?: number;
  readonly timeoutMs?: number;
  sequence(label: string): void;
  step(description: string): void;
}

export function harnessHook(): HarnessHook | undefined {
  return (globalThis as Record<symbol, HarnessHook | undefined>)[Symbol.for("msdmd.pretense")];
}
