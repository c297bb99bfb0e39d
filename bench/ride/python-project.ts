// npx tsx bench/ride/python-project.ts CLONE [--rounds N], where 0 compares only the verdicts
// Declares every test in a copy of a real pytest project, then compares msdmd's verdicts and time with pytest's own.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { AuditReport } from "../../src/model/reports/audit.js";
import type { RunReport } from "../../src/model/reports/run.js";
import { type Contender, inTurns, PYTHON } from "../speed/measure.js";
import { msdmd } from "../speed/row.js";
import { scratch } from "../speed/scratch.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" } },
});
const cwd = join(scratch, "project");
const pytest = [PYTHON, "-m", "pytest"];
const MODES = { "--isolation session": ["--isolation", "session"], "-- COMMAND": ["--", ...pytest] };

cpSync(positionals[0]!, cwd, { recursive: true });
declareEveryTest();
const own = pytestVerdicts();
const calls = new Map(
  json<AuditReport>("audit").checks.map(({ id, fields }) => [id, fields["call"]!.slice("self::".length)]),
);
for (const [mode, args] of Object.entries(MODES)) {
  const ours = new Map(
    json<RunReport>("run", ...args).results.map((each) => [nameOf(each.file, calls.get(each.id)!), each]),
  );
  const differing = [...own].filter(
    ([name, passed]) => !ours.has(name) || (ours.get(name)!.outcome === "PASS") !== passed,
  );
  console.log(`${mode}: ${own.size - differing.length} of ${own.size} verdicts are pytest's`);
  for (const [name] of differing) console.log(`  ${name}: ${ours.get(name)?.message ?? "no result"}`);
}

if (values.rounds === "0") process.exit();
const contenders = [
  pytest,
  ...Object.values(MODES).map((args) => msdmd(cwd, ["run", ...args], /./).command),
].map((command): Contender => ({
  command: ["sh", "-c", '"$@"; [ $? -le 1 ]', "sh", ...command],
  cwd,
  prints: /\d+ passed/,
}));
const [alone, ...riding] = inTurns(contenders, Number(values.rounds));
for (const [at, mode] of Object.keys(MODES).entries()) {
  const ratio = (key: "seconds" | "cpuSeconds"): string =>
    `${(riding[at]![key] / alone![key]).toFixed(2)}× of ${alone![key].toFixed(1)} s`;
  console.log(`${mode}: time ${ratio("seconds")}, CPU ${ratio("cpuSeconds")}`);
}

function declareEveryTest(): void {
  writeFileSync(
    join(cwd, "promise.py"),
    "# === CONTRACTS ===\n# id: works\n#   given: a use\n#   then: it works\n# === END CONTRACTS ===\n",
  );
  const files = [
    ...new Set(
      json<AuditReport>("audit").gaps.flatMap(({ kind, file }) => (kind === "undeclared-check" ? file : [])),
    ),
  ];
  json("scaffold", "--write", ...files);
  for (const file of files.map((each) => join(cwd, each)))
    writeFileSync(
      file,
      readFileSync(file, "utf8").replaceAll("proves: hmmm", "proves: works").replaceAll(": hmmm", ": none"),
    );
}

/** Whether each test passed, in all of its cases that ran. */
function pytestVerdicts(): Map<string, boolean> {
  const verdicts = new Map<string, boolean>();
  const { stdout } = spawnSync(PYTHON, ["-m", "pytest", "-rA", "--tb=no"], { cwd, encoding: "utf8" });
  for (const [, word, file, path] of stdout.matchAll(
    /^(PASSED|FAILED|ERROR|XFAIL|XPASS) (\S+?)::([\w:]+)/gm,
  )) {
    const name = nameOf(file!, path!);
    verdicts.set(name, (verdicts.get(name) ?? true) && word === "PASSED");
  }
  return verdicts;
}

function nameOf(file: string, path: string): string {
  return `${file} ${path.replaceAll(/::| > /g, ".")}`;
}

function json<Report>(name: string, ...args: string[]): Report {
  const [node, ...rest] = msdmd(cwd, [name, "--format", "json", ...args], /./).command;
  return JSON.parse(spawnSync(node!, rest, { cwd, encoding: "utf8", maxBuffer: Infinity }).stdout) as Report;
}
