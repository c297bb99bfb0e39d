// npx tsx bench/vitest-mutation/main.ts [--workers N] [--rounds N]
// Compares msdmd mutate with Stryker 9 under vitest, on the module and the tests of bench/mutation.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { modules } from "../../tests/support/toolchains.js";
import { compare } from "../speed/measure.js";
import { msdmd } from "../speed/row.js";
import { repositoryOf } from "../speed/scratch.js";

const TARGET = 2;
const MODULE = "src/versions.js";
const TESTS = "tests/versions.test.js";

const { values } = parseArgs({
  options: { workers: { type: "string", default: "2" }, rounds: { type: "string", default: "3" } },
});
const packages = modules("@stryker-mutator/core@9.6.1", "@stryker-mutator/vitest-runner@9.6.1", "vitest@3");
const [ourRoot, theirRoot] = [specimen(), specimen()];
const mutate = msdmd(ourRoot, ["mutate", "--jobs", values.workers, "--export", "report.json"], /mutant/);
const samples = compare(
  {
    ...mutate,
    // A surviving mutant makes it exit 1.
    command: ["sh", "-c", '"$@"; [ $? -le 1 ]', "sh", ...mutate.command],
    before: () => rmSync(join(ourRoot, ".msdmd"), { recursive: true, force: true }),
  },
  { command: [process.execPath, join(packages, ".bin/stryker"), "run"], cwd: theirRoot, prints: /Done in/ },
  Number(values.rounds),
);

const [ours, theirs] = [ourRoot, theirRoot].map((root, at) => {
  const { files } = JSON.parse(readFileSync(join(root, "report.json"), "utf8")) as {
    files: Record<string, { mutants: { status: string }[] }>;
  };
  // A mutant that no test reaches costs neither tool anything.
  const tried = files[MODULE]!.mutants.filter(({ status }) => status !== "NoCoverage").length;
  // CPU time would flatter msdmd: that of the workers which it kills is not counted.
  const { seconds } = samples[at]!;
  console.log(`${["msdmd", "Stryker"][at]}: ${tried} mutants in ${seconds.toFixed(1)} s`);
  return tried / seconds;
});
const ratio = ours! / theirs!;
console.log(`${ratio.toFixed(2)} times Stryker's rate; the target is ${TARGET}`);
process.exitCode = ratio >= TARGET ? 0 : 1;

function specimen(): string {
  const read = (file: string): string =>
    readFileSync(new URL(`../mutation/specimen/${file}`, import.meta.url), "utf8");
  const stryker = {
    testRunner: "vitest",
    mutate: [MODULE],
    concurrency: Number(values.workers),
    reporters: ["json"],
    jsonReporter: { fileName: "report.json" },
  };
  const root = repositoryOf("vitest-mutation", [
    ["package.json", read("package.json")],
    [".gitignore", "node_modules\nreport.json\n"],
    ["stryker.config.json", JSON.stringify(stryker)],
    [MODULE, read(MODULE)],
    [TESTS, read(TESTS).replace('import test from "node:test"', 'import { test } from "vitest"')],
  ]);
  symlinkSync(packages, join(root, "node_modules"));
  return root;
}
