// pretense with its default settings beside fc.commands, on bugs that lie deep.
import { Counterexample, fuzz } from "../../../src/pretense/index.js";
import { fastCheck } from "../engines.js";
import type { Specimen } from "../specimen.js";
import { chosen, conclude, finds, SEEDS } from "../trials.js";
import { DEEP_HELD_OUT } from "./held-out.js";
import { DEEP_TUNING } from "./tuning.js";

/** pretense's default: 100 runs of 50 steps. */
const BUDGET = 5000;
const missed: string[] = [];

console.log(`${SEEDS.length} seeds, ${BUDGET} steps each; Node ${process.version}\n`);
console.log("| System | pretense | fc.commands |\n|---|---|---|");
for (const specimen of chosen([...DEEP_HELD_OUT, ...DEEP_TUNING])) {
  const { name } = specimen;
  const ours = (await finds((seed) => fails(specimen, seed))).length;
  // fast-check gets whichever length suits this system best, judged after the fact.
  let theirs = 0;
  for (const length of [100, 400])
    theirs = Math.max(theirs, (await finds((seed) => fastCheck(length, BUDGET).hunt(specimen, seed))).length);
  console.log(`| ${name}${DEEP_HELD_OUT.includes(specimen) ? " (held out)" : ""} | ${ours} | ${theirs} |`);
  if (ours < 0.95 * SEEDS.length) missed.push(`${name}: found on 95% of seeds`);
  if (ours < theirs) missed.push(`${name}: found on as many seeds as fast-check`);
}
conclude(missed);

async function fails({ model, create }: Specimen, seed: number): Promise<boolean> {
  try {
    await fuzz(model, () => create(true), { seed, replays: false, shrinkSeconds: 0 });
    return false;
  } catch (error) {
    if (error instanceof Counterexample) return true;
    throw error;
  }
}
