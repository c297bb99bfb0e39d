// npx tsx bench/status/main.ts RELEASE_CLI [--modules N] [--rounds N]
// Compares `status` with that of an earlier release, each on its own receipts of one whole run and ten narrow ones.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { projectOf } from "../speed/generate.js";
import { type Contender, inTurns, measure } from "../speed/measure.js";
import { CLI } from "../speed/row.js";
import { repositoryOf } from "../speed/scratch.js";

const NARROW_RUNS = 10;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { modules: { type: "string", default: "50" }, rounds: { type: "string", default: "15" } },
});
if (positionals.length !== 1) throw new Error("name the dist/cli.cjs of the release to compare with");
const modules = Number(values.modules);

const [ours, release] = inTurns([CLI, resolve(positionals[0]!)].map(statusBy), Number(values.rounds));
for (const key of ["seconds", "cpuSeconds"] as const)
  console.log(
    `${key}: ${ours![key].toFixed(3)} against ${release![key].toFixed(3)}, ${(ours![key] / release![key]).toFixed(2)}×`,
  );

function statusBy(cli: string): Contender {
  const cwd = repositoryOf(
    "status",
    projectOf({ languages: ["typescript", "python"], modules, contracts: 10 }),
  );
  const command = (...args: string[]): string[] => [process.execPath, cli, ...args];
  for (const select of [[], ...Array.from({ length: NARROW_RUNS }, () => ["tests/area0/module0.test.ts"])])
    measure({
      command: command("run", "--isolation", "session", ...select),
      cwd,
      prints: / 0 failed, 0 errors/,
    });
  return { command: command("status"), cwd, prints: new RegExp(`^checks: ${modules * 10} passed$`, "m") };
}
