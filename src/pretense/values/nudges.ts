// The small changes that make a near miss of a value. Replays store their names.

interface Change {
  /** Gives the value back unchanged when it is of another type. */
  apply(value: unknown): unknown;
  /** What follows an expression to make the same change. */
  source: string;
}

export const NUDGES = {
  next: change("number", (value: number) => value + 1, " + 1"),
  previous: change("number", (value: number) => value - 1, " - 1"),
  negated: change("number", (value: number) => 0 - value, " * -1"),
  nextBigint: change("bigint", (value: bigint) => value + 1n, " + 1n"),
  previousBigint: change("bigint", (value: bigint) => value - 1n, " - 1n"),
  flipped: change("boolean", (value: boolean) => !value, " === false"),
  longer: change("string", (value: string) => `${value}0`, ' + "0"'),
  shorter: change("string", (value: string) => value.slice(0, -1), ".slice(0, -1)"),
  beheaded: change("string", (value: string) => value.slice(1), ".slice(1)"),
  padded: change("string", (value: string) => `${value} `, ' + " "'),
  upper: change("string", (value: string) => value.toUpperCase(), ".toUpperCase()"),
  lower: change("string", (value: string) => value.toLowerCase(), ".toLowerCase()"),
};

export type Nudge = keyof typeof NUDGES;

const CHANGES = Object.values(NUDGES);

export function nearMisses<T>(value: T): T[] {
  const misses = CHANGES.map(({ apply }) => apply(value) as T);
  return misses.filter((miss, index) => miss !== value && misses.indexOf(miss) === index);
}

function change<T>(type: string, apply: (value: T) => T, source: string): Change {
  return { apply: (value) => (typeof value === type ? apply(value as T) : value), source };
}
