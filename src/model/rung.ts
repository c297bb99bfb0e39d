// The rungs that evidence can earn.
/** Lowest first. */
export const RUNGS = ["implemented-prototype", "test-backed", "mutation-verified"] as const;

export type Rung = (typeof RUNGS)[number];

export function isBelow(rung: Rung, other: Rung): boolean {
  return RUNGS.indexOf(rung) < RUNGS.indexOf(other);
}

/** Nothing earns nothing. */
export function lowestOf(rungs: Rung[]): Rung {
  return RUNGS.find((rung) => rungs.includes(rung)) ?? "implemented-prototype";
}
