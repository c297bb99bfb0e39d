import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { EVERY_REPORT, FORMATS, readReports } from "../support/consumers.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const SOURCE = contracts("//", "promise");
const suite = (body: string, entry = {}) =>
  `${checks("//", { id: "test_it", ...entry })}import assert from "node:assert";\nimport { test } from "node:test";\n${body}\n`;
const clean = (files = {}) =>
  new Project({ "a.js": SOURCE, "a.test.mjs": suite("export function test_it() {}"), ...files });
const SKIPPED = {
  "b.test.mjs": `${checks("//", { id: "later", call: "self::later" })}import { test } from "node:test";\ntest.skip("later", () => {});\n`,
};

t.test("a clean job is green for every reader", async (t) => {
  for (const [command, name] of [
    ["audit", "msdmd audit"],
    ["run", "test_it"],
  ]) {
    const project = clean();
    t.equal(project.msdmd([command!, ...EVERY_REPORT]).status, 0);
    const { red, faults, junit, tap, sarif, github, markdown } = readReports(project);
    t.same([red, faults, sarif.results, github], [[], [], [], []]);
    t.same(
      junit.cases.map((each) => [each.name, each.state]),
      [[name, "passed"]],
      "never an empty report",
    );
    t.same([tap.points.map((each) => each.name), tap.prove.tests], [[name], 1]);
    t.match(markdown.text, "graph closed");
  }
});

t.test("every cause of exit 1 is red for every reader", async (t) => {
  const causes: [args: string[], files: object, failing: string[]][] = [
    [["audit"], { "b.js": contracts("//", "orphan") }, ["unproven-contract: orphan"]],
    [["audit", "--strict"], { "b.js": "export const b = 1;" }, ["module-without-contracts: b.js"]],
    [
      ["audit", "--strict"],
      { "a.js": contracts("//", { id: "promise", colour: "red" }) },
      ["unread-field: promise (colour)"],
    ],
    [["audit"], { "msdmd.baseline": "unproven-contract gone\n" }, ["stale-baseline: unproven-contract gone"]],
    [["run"], { "b.js": contracts("//", "orphan") }, ["unproven-contract: orphan"]],
    [["run"], { "a.test.mjs": suite("export function test_it() { assert.equal(1, 2); }") }, ["test_it"]],
    [["run"], { "a.test.mjs": suite("export function test_it() { null.x; }") }, ["test_it"]],
    [["run"], SKIPPED, ["later"]],
    [
      ["run", "--deny", "db"],
      { "a.test.mjs": suite("export function test_it() {}", { mutates: "db" }) },
      ["msdmd run"],
    ],
  ];
  for (const [args, files, failing] of causes) {
    const project = clean(files);
    const { status } = project.msdmd([...args, ...EVERY_REPORT]);
    const { green, faults, junit } = readReports(project);
    const failed = junit.cases.filter(({ state }) => /failure|error/.test(state)).map(({ name }) => name);
    t.same({ status, green, faults, failed }, { status: 1, green: [], faults: [], failed: failing });
  }
});

t.test("what is excused fails nothing, and stays visible", async (t) => {
  const project = clean({
    ...SKIPPED,
    "b.js": contracts("//", { id: "orphan", colour: "red" }),
    "msdmd.json": JSON.stringify({ waivers: { skipped: { later: "needs a printer" } } }),
  });
  project.git("init", "-q");
  project.msdmd(["baseline"]);
  project.git("add", ".");
  project.git("commit", "-qm", "first");
  project.write({ "a.js": contracts("//", { id: "promise", then: "less than before" }) });

  t.equal(project.msdmd(["run", ...EVERY_REPORT]).status, 0);
  const { red, faults, raw, junit, tap, sarif, github, markdown } = readReports(project);
  t.same([red, faults], [[], []]);
  t.same(
    junit.cases.map(({ name, state }) => `${state} ${name}`),
    ["skipped later", "skipped unproven-contract: orphan", "passed test_it"],
  );
  t.same(
    tap.points.map(({ skip }) => skip),
    ["later (skipped)", "in the baseline", false],
  );
  t.same(
    sarif.results.map(({ level, ruleId }) => `${level} ${ruleId}`),
    ["note check-skipped", "warning unread-field", "note unproven-contract"],
  );
  t.same(
    github.map(({ level }) => level),
    ["warning", "notice", "notice"],
  );
  t.same(markdown.headings, [
    "✅ msdmd run passed",
    "Skipped checks (1)",
    "Warnings (1)",
    "Gaps in the baseline (1)",
    "Passed checks (1)",
  ]);
  const without = (pattern: RegExp) => FORMATS.filter((format) => !pattern.test(raw(format)));
  t.same(without(/graph closed/), FORMATS);
  t.same([without(/baseline/), without(/needs a printer/), without(/colour/)], [[], [], []]);

  t.equal(project.msdmd(["audit", "--against", "HEAD", ...EVERY_REPORT]).status, 0);
  t.same(readReports(project).red, []);
  t.same(without(/a result[^]*less than before|less than before[^]*a result/), [], "a reworded promise");
});

t.test("exit 2 replaces a green report", async (t) => {
  const refusals: [args: string[], files: object, cause: string][] = [
    [["audit"], { "msdmd.json": "{" }, "msdmd.json"],
    [["audit", "--root", "nowhere"], {}, "nowhere is not a folder"],
    [["run", "--jobs", "none"], {}, "--jobs must be"],
    [["audit", "--strcit"], {}, "unknown option --strcit"],
    [["audit", "--report", "junti=x"], {}, "did you mean junit"],
    [["audit", "--report", "tap=a.js/x"], {}, "cannot write the tap report"],
  ];
  for (const [args, files, cause] of refusals) {
    const project = clean();
    project.msdmd(["audit", ...EVERY_REPORT]);
    const { status, stderr } = project.write({ ...files }).msdmd([...args, ...EVERY_REPORT]);
    const { green, faults, raw, json, sarif } = readReports(project);
    t.same([status, green, faults, sarif.complete], [2, [], [], false], cause);
    t.same([schemaErrors("unfinished", json), stderr.split("\n").length], [[], 2]);
    t.same(
      FORMATS.filter((format) => !raw(format).includes(cause)),
      [],
    );
  }
});

t.test("an interrupted or killed run leaves red reports", async (t) => {
  const waits = `${checks("//", "test_waits")}import { writeFileSync } from "node:fs";
export async function test_waits() { writeFileSync("started", ""); await new Promise((go) => setTimeout(go, 15000)); }`;
  for (const signal of ["SIGINT", "SIGKILL"] as const) {
    const project = clean();
    project.msdmd(["audit", ...EVERY_REPORT]);
    project.write({ "z.test.mjs": waits });
    const { child, finished } = project.start(["run", "--jobs", "1", ...EVERY_REPORT]);
    while (!existsSync(project.path("started"))) await sleep(20);
    child.kill(signal);
    await finished;
    const { green, faults, sarif, markdown } = readReports(project);
    t.same([green, faults, sarif.complete], [[], [], false], signal);
    t.match(markdown.text, signal === "SIGINT" ? "was interrupted" : "it was killed");
  }
});
