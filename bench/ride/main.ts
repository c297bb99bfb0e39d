// npx tsx bench/ride/main.ts [SUITE…] [--rounds N]
// Compares --isolation session, `run -- COMMAND` and `run --changed` with the runner alone, on each of suites/.
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Contender, inTurns, type Sample } from "../speed/measure.js";
import { msdmd } from "../speed/row.js";
import type { Suite } from "./suite.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" } },
});
const all = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));

console.log("| Runner | Work | Time | Ratio | CPU ratio | Largest process | All processes |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const name of positionals.length > 0 ? positionals : all) {
  const { suite } = (await import(`./suites/${name}.js`)) as { suite: Suite };
  const { command, prints, checks, edited, env = {} } = suite;
  const cwd = suite.create();
  const ours = (args: string[], passed: string): Contender => ({
    ...msdmd(cwd, ["run", ...args], new RegExp(`^${passed} passed, 0 failed, 0 errors`, "m")),
    env,
  });
  const contenders: Record<string, Contender> = {
    alone: { command, cwd, env, prints },
    "`--isolation session`": ours(["--isolation", "session"], String(checks)),
    "`-- COMMAND`": ours(["--", ...command], String(checks)),
    "`--changed`, one module edited": {
      ...ours(["--isolation", "session", "--changed"], "[1-9]\\d*"),
      before: () => appendFileSync(join(cwd, edited[0]), `${edited[1]} edited\n`),
    },
  };
  const samples = inTurns(Object.values(contenders), Number(values.rounds));
  for (const [at, work] of Object.keys(contenders).entries()) {
    const ratio = (key: keyof Sample): string => `${(samples[at]![key] / samples[0]![key]).toFixed(2)}×`;
    const memory = (key: keyof Sample): string => `${Math.round(samples[at]![key])} MB, ${ratio(key)}`;
    const cells = [
      name,
      work,
      `${samples[at]!.seconds.toFixed(1)} s`,
      ratio("seconds"),
      ratio("cpuSeconds"),
      memory("megabytes"),
      memory("totalMegabytes"),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}
