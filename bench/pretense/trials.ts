// The seeds and systems that a comparison was asked for, and its verdict.
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { "first-seed": { type: "string", default: "1" }, seeds: { type: "string", default: "50" } },
  allowPositionals: true,
});

export const SEEDS = Array.from(
  { length: Number(values.seeds) },
  (_, at) => Number(values["first-seed"]) + at,
);

export function chosen<T extends { name: string }>(systems: T[]): T[] {
  return systems.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
}

/** What each seed gave, where it gave anything. */
export async function finds<T>(hunt: (seed: number) => Promise<T | false | undefined>): Promise<T[]> {
  const found: T[] = [];
  for (const seed of SEEDS) {
    const one = await hunt(seed);
    if (one) found.push(one);
  }
  return found;
}

export function conclude(missed: string[]): void {
  console.log(
    `\n${missed.length === 0 ? "every goal met" : missed.map((goal) => `MISSED  ${goal}`).join("\n")}`,
  );
  process.exitCode = missed.length === 0 ? 0 : 1;
}
