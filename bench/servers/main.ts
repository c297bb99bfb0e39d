// npx tsx bench/servers/main.ts [diagnostics|verdict|memory…] [--files N] [--rounds N] [--isolation MODE]
// Measures the language server and `msdmd watch` on a large project. Exits 1 where a goal is missed.
import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import { diagnostics } from "./diagnostics.js";
import { memory } from "./memory.js";
import { verdict } from "./verdict.js";

const BENCHMARKS = { diagnostics, verdict, memory };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    files: { type: "string", default: "5000" },
    rounds: { type: "string", default: "7" },
    isolation: { type: "string", default: "check" },
  },
});
const settings = { files: Number(values.files), rounds: Number(values.rounds), isolation: values.isolation };
const unknown = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) throw new Error(`${unknown} is none of ${Object.keys(BENCHMARKS).join(", ")}`);

for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  const figures = await benchmark(settings);
  console.log(`\n${name}: ${settings.files} files, load ${loadavg()[0]!.toFixed(1)}`);
  for (const { work, ours, peer, peers, unit, goal } of figures) {
    const ratio = ours / peers;
    const judged = goal === undefined ? "" : `; goal ${goal}×: ${ratio <= goal ? "met" : "MISSED"}`;
    console.log(
      `${work}: ${ours.toFixed(0)} ${unit}; ${peer}: ${peers.toFixed(0)} ${unit}; ${ratio.toFixed(3)}×${judged}`,
    );
    if (goal !== undefined && ratio > goal) process.exitCode = 1;
  }
}
