// How a running model tells msdmd's harness where it is. Restates src/model/witness.ts, which is out of reach.
export interface WitnessHook {
  readonly seed?: number;
  sequence(label: string): void;
  step(description: string): void;
}

export function witnessHook(): WitnessHook | undefined {
  return (globalThis as Record<symbol, WitnessHook | undefined>)[Symbol.for("msdmd.pretense")];
}
