// pretense beside fast-check's scheduledModelRun, on races and on their corrected versions.
import type { Counterexample } from "../../../src/pretense/index.js";
import { chosen, conclude, finds, SEEDS } from "../trials.js";
import { failsUnderFastCheck } from "./fast-check.js";
import { RACES_HELD_OUT } from "./held-out.js";
import { byPretense } from "./pretense.js";
import type { Race } from "./race.js";
import { RACES_TUNING } from "./tuning.js";

const races = chosen([...RACES_HELD_OUT, ...RACES_TUNING]);
const missed: string[] = [];

console.log(`${SEEDS.length} seeds, at most 5000 steps each; Node ${process.version}\n`);
console.log("| System | pretense | Minimal | scheduledModelRun |\n|---|---|---|---|");
for (const race of races) {
  const { name } = race;
  const found = await finds((seed) => byPretense(race, true, seed));
  const minimal = found.filter((each) => isMinimal(race, each)).length;
  const theirs = (await finds((seed) => failsUnderFastCheck(race, seed))).length;
  console.log(
    `| ${name}${RACES_HELD_OUT.includes(race) ? " (held out)" : ""} | ${found.length} | ${minimal} | ${theirs} |`,
  );
  if (found.length < 0.95 * SEEDS.length) missed.push(`${name}: found on 95% of seeds`);
  if (minimal < 0.9 * found.length) missed.push(`${name}: minimal on 90% of finds`);
}
console.log("\n| Corrected system | Seeds that accuse it |\n|---|---|");
for (const race of races) {
  const accused = (await finds((seed) => byPretense(race, false, seed))).length;
  console.log(`| ${race.name} | ${accused} |`);
  if (accused > 0) missed.push(`${race.name}: no failure once corrected`);
}
conclude(missed);

/** The fewest calls, of which two overlap. */
function isMinimal({ name, fewestSteps }: Race, { steps, message }: Counterexample): boolean {
  if (steps.length < fewestSteps)
    throw new Error(`${name} has a smaller counterexample than is listed:\n${message}`);
  return steps.length === fewestSteps && steps.filter(({ lane }) => lane !== undefined).length === 2;
}
