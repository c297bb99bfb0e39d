// Compares msdmd mutate with Stryker 9 on one module, its tests and equal workers: `npx tsx bench/mutation/main.ts`.
import { parseArgs } from "node:util";
import { groupBy } from "../../src/model/lists/group-by.js";
import { type Measurement, runMsdmd, runStryker } from "./tools.js";
import { compareVerdicts } from "./verdicts.js";

const TARGET = 2;

const { values } = parseArgs({
  options: { workers: { type: "string", default: "2" }, rounds: { type: "string", default: "3" } },
});
const workers = Number(values.workers);
// In turn, so that a machine's changing load falls on both.
const rounds = Array.from({ length: Number(values.rounds) }, () => ({
  ours: runMsdmd(workers),
  theirs: runStryker(workers),
}));
const ours = median(rounds.map((round) => round.ours));
const theirs = median(rounds.map((round) => round.theirs));

for (const [name, measurement] of Object.entries({ msdmd: ours, Stryker: theirs })) {
  const { mutants, seconds } = measurement;
  const statuses = [...groupBy(mutants, ({ status }) => status)].map(
    ([status, those]) => `${those.length} ${status}`,
  );
  console.log(
    `${name}: ${mutants.length} mutants in ${seconds.toFixed(1)} s, ${rateOf(measurement).toFixed(1)} a second (${statuses.join(", ")})`,
  );
}
const ratio = rateOf(ours) / rateOf(theirs);
console.log(
  `${ratio.toFixed(2)} times Stryker's rate, with ${workers} workers each; the target is ${TARGET}`,
);

const { shared, differences } = compareVerdicts(ours, theirs);
console.log(`\n${shared} mutants are made by both, and ${differences.length} get different verdicts`);
for (const [account, those] of groupBy(differences, (each) => each.account ?? "UNEXPLAINED"))
  console.log([`${those.length}: ${account}`, ...those.map(({ description }) => description)].join("\n  "));
process.exitCode = ratio >= TARGET && differences.every(({ account }) => account) ? 0 : 1;

function median(measurements: Measurement[]): Measurement {
  return measurements.toSorted((a, b) => a.seconds - b.seconds)[measurements.length >> 1]!;
}

/** A mutant that no test reaches costs neither tool anything. */
function rateOf({ mutants, seconds }: Measurement): number {
  return mutants.filter(({ status }) => status !== "NoCoverage").length / seconds;
}
