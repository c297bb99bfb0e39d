// === CHECKS ===
// id: check_surfaces
//   proves: shared_surface_never_overlaps
//   call: self::checks that share a surface never overlap, and others do
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_function_runs_once
//   proves: same_function_runs_once
//   call: self::a function that two checks name runs once
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_requirements
//   proves: unmet_requirement_refuses_the_check
//   call: self::requirements are met in five ways, and an unmet one starts nothing
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_retries
//   proves: retry_never_earns_a_pass
//   call: self::a pass on a retry is flaky
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_refusals_and_exit_codes
//   proves: empty_run_is_not_green
//   call: self::deprecated, denied and skipped checks prove nothing
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { existsSync, readFileSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { outcomesOf, resultFor } from "../support/cases.js";
import { Project } from "../support/project.js";

const PROMISE = { "src/promise.js": contracts("//", "promise") };
const FS = 'const fs = require("node:fs"), assert = require("node:assert");\n';

t.test("checks that share a surface never overlap, and others do", async (t) => {
  // Making the folder fails while another holds it; a meeting ends only once all four have come.
  const code = `${FS}const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    async function hold() { fs.mkdirSync("held"); await pause(400); fs.rmdirSync("held"); }
    async function meet() { fs.appendFileSync("met", "x"); while (fs.readFileSync("met").length < 4) await pause(20); }`;
  const entries = [
    { id: "a", mutates: "db", call: "self::a" },
    { id: "b", mutates: "cache, DB", call: "self::b" },
    { id: "c", mutates: "filesystem", cleanup: "tempdir_teardown", call: "self::c" },
    { id: "d", mutates: "filesystem", cleanup: "tempdir_teardown", call: "self::d" },
    { id: "e", mutates: "process_environment, tempdir", call: "self::e" },
    { id: "f", mutates: "process_environment, tempdir", call: "self::f" },
  ];
  const project = new Project({
    ...PROMISE,
    "msdmd.json": '{ "timeout": 60 }',
    "tests/a.test.cjs": `${checks("//", ...entries)}${code}\nconst a = () => hold(), b = () => hold(), c = () => meet(), d = () => meet(), e = () => meet(), f = () => meet();`,
    "tests/test_b.py": `${checks("#", { id: "test_g", mutates: "db" })}import os, time\ndef test_g():\n    os.mkdir("held")\n    time.sleep(0.4)\n    os.rmdir("held")`,
  });
  t.strictSame(project.json(["run", "--jobs", "8"]).totals, { PASS: 7, FAIL: 0, ERROR: 0, SKIP: 0 });
});

t.test("a function that two checks name runs once", async (t) => {
  const entries = [
    { id: "a", call: "self::f" },
    { id: "b", call: "self::title" },
    { id: "hasty", call: "self::f", timeout: 0.01 },
  ];
  const project = new Project({
    ...PROMISE,
    "tests/a.test.cjs": `${checks("//", ...entries)}${FS}async function f() { fs.appendFileSync("runs", "x"); await new Promise((r) => setTimeout(r, 1500)); }\nrequire("node:test")("title", f);`,
  });
  t.strictSame(outcomesOf(project.json(["run"])), { a: "PASS", b: "PASS", hasty: "ERROR timeout" });
  t.equal(readFileSync(project.path("runs"), "utf8"), "x");
});

t.test("requirements are met in five ways, and an unmet one starts nothing", async (t) => {
  const capabilities = {
    up: { command: "exit 0" },
    listed: { command: ["true"] },
    token: { env: "A_TOKEN" },
    git: { command: "echo down; exit 1" },
    unset: { env: "NOT_SET" },
  };
  const project = new Project({
    ...PROMISE,
    "msdmd.json": JSON.stringify({ capabilities }),
    "libs/libsample.so.3": "",
    "plain_folder/readme": "",
    "tests/a.test.cjs": `${checks("//", { id: "met", requires: "up, listed, token, posix_shell, sh, node, chai, libsample" })}function met() {}`,
    "tests/test_b.py": `${checks("#", { id: "test_met", requires: "python3, pytest" })}def test_met(): pass`,
    "tests/test_c.py": `${checks("#", ...["git", "unset", "chai", "plain_folder", "libsamp"].map((name) => ({ id: `test_${name}`, requires: name })))}open("started", "w")\n${["git", "unset", "chai", "plain_folder", "libsamp"].map((name) => `def test_${name}(): pass\n`).join("")}`,
    "tests/d_test.kt": `${checks("//", { id: "in_kotlin", call: "self::TestIt" })}fun TestIt() {}`,
  }).install("chai");
  const report = project.json(["run"], { env: { A_TOKEN: "x", LD_LIBRARY_PATH: project.path("libs") } });
  const refused = Object.fromEntries(
    ["git", "unset", "chai", "plain_folder", "libsamp"].map((name) => [`test_${name}`, "ERROR requires"]),
  );
  t.strictSame(outcomesOf(report), {
    met: "PASS",
    test_met: "PASS",
    in_kotlin: "ERROR unsupported",
    ...refused,
  });
  t.equal(resultFor(report, "test_git").message, "git needs `echo down; exit 1` to exit 0 (it said: down)");
  t.notOk(existsSync(project.path("started")));
});

t.test("a pass on a retry is flaky", async (t) => {
  const project = new Project({
    ...PROMISE,
    "tests/a.test.cjs": `${checks("//", "steady", "flaky", "broken")}${FS}function steady() {}\nfunction broken() { assert.fail(); }
      function flaky() { fs.appendFileSync("tries", "x"); assert.equal(fs.readFileSync("tries", "utf8"), "xx"); }`,
  });
  const report = project.json(["run", "--retries", "2"]);
  t.strictSame(outcomesOf(report), { steady: "PASS", flaky: "ERROR flaky", broken: "FAIL assertion" });
  t.strictSame(
    report.results.map(({ attempts }) => attempts),
    [1, 2, 3],
  );
});

t.test("deprecated, denied and skipped checks prove nothing", async (t) => {
  const project = new Project({
    "src/promise.js": contracts("//", "promise", { id: "old", deprecated: "replaced" }),
    "tests/a.test.cjs": `${checks("//", "fine", { id: "gone", proves: "old" }, { id: "risky", mutates: "network" }, "later")}
      function fine() {}\nfunction gone() { throw 1; }\nfunction risky() { throw 1; }\nrequire("node:test").skip("later", () => {});`,
  });
  const all = project.json(["run", "--deny", "network"]);
  t.strictSame(outcomesOf(all), {
    fine: "PASS",
    gone: "SKIP deprecated",
    risky: "SKIP denied",
    later: "SKIP skipped",
  });
  t.equal(all.status, 1);
  t.equal(project.json(["run", "--deny", "network", "fine", "gone", "risky"]).status, 0);

  project.write({ "msdmd.json": '{ "waivers": { "skipped": { "later": "needs a printer" } } }' });
  const waived = project.json(["run", "--deny", "network"]);
  t.strictSame([waived.status, resultFor(waived, "later").waiver], [0, "needs a printer"]);
  const nothing = project.json(["run", "--deny", "network", "gone", "risky", "later"]);
  t.strictSame([nothing.status, nothing.notes], [1, ["no check was executed, so nothing was shown"]]);
});
