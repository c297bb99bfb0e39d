// === CHECKS ===
// id: check_file_isolation
//   proves: shared_process_hides_no_failure
//   call: self::with --isolation file memory is shared, and each check still gets its own verdict
//   timeout: 300
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_stale_bytecode
//   proves: python_pass_needs_every_case
//   call: self::bytecode left from before an edit is never what runs
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_kept_bytecode
//   proves: cache_never_changes_an_answer
//   call: self::kept bytecode follows the content, repeats its warnings, and may be damaged
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, utimesSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { outcomesOf } from "../support/cases.js";
import { Project, userEnvironment } from "../support/project.js";

const PROMISE = { "src/promise.js": contracts("//", "promise") };
const IMPORTS = "import os, pytest, time\n";

function pythonFile(code: string, fields = {}) {
  const names = [...code.matchAll(/def (test_\w+)/g)].map(([, id]) => ({ id, ...fields }));
  return checks("#", ...names) + IMPORTS + code;
}

t.test("with --isolation file memory is shared, and each check still gets its own verdict", async (t) => {
  const named = (prefix: string, ...names: string[]) =>
    checks("//", ...names.map((name) => ({ id: `${prefix}_${name}`, call: `self::${name}`, timeout: 3 })));
  const head = 'const assert = require("node:assert"); let count = 0;\n';
  const project = new Project({
    ...PROMISE,
    "tests/plain.test.cjs": `${named("plain", "first", "hangs", "fails", "second")}${head}function first() { count++; }\nfunction hangs() { for (;;); }\nfunction fails() { assert.fail(); }\nfunction second() { assert.equal(count, 1); }`,
    "tests/late.test.cjs": `${named("late", "culprit", "bystander")}${head}function culprit() { setTimeout(() => assert.fail(), 50); }\nasync function bystander() { await new Promise((r) => setTimeout(r, 500)); }`,
    "tests/runner.test.cjs": `${named("runner", "first", "fails", "second")}${head}const test = require("node:test");\ntest("first", () => { count++; });\ntest("fails", () => assert.fail());\ntest("second", () => assert.equal(count, 1));`,
    "tests/test_a.py": pythonFile(
      "state = []\ndef test_first(): state.append(1)\ndef test_hangs(): time.sleep(99)\ndef test_second(): assert state == [1]",
      { timeout: 3 },
    ),
    "tests/test_b.py": pythonFile(
      "def test_before(): pass\ndef test_exits(): os._exit(0)\ndef test_after(): pass",
    ),
  });
  const report = project.json(["run", "--isolation", "file"]);
  t.equal(report.isolation, "file");
  t.strictSame(outcomesOf(report), {
    plain_first: "PASS",
    plain_hangs: "ERROR timeout",
    plain_fails: "FAIL assertion",
    plain_second: "PASS",
    late_culprit: "ERROR crash",
    late_bystander: "PASS",
    runner_first: "PASS",
    runner_fails: "FAIL assertion",
    runner_second: "PASS",
    test_first: "PASS",
    test_hangs: "ERROR timeout",
    test_second: "PASS",
    test_before: "PASS",
    test_exits: "ERROR crash",
    test_after: "PASS",
  });
  const isolated = outcomesOf(
    project.json(["run", "--isolation", "check", "plain_first", "plain_second", "test_first", "test_second"]),
  );
  t.strictSame(isolated, {
    plain_first: "PASS",
    plain_second: "FAIL assertion",
    test_first: "PASS",
    test_second: "FAIL assertion",
  });
});

t.test("bytecode left from before an edit is never what runs", async (t) => {
  const files = (value: number, wanted: number) => ({
    "product.py": `VALUE = ${value}\n`,
    "test_a.py": `${checks("#", "test_product", "test_own")}import product\ndef test_product(): assert product.VALUE == 1\ndef test_own(): assert ${wanted} == 1\n`,
  });
  const project = new Project(PROMISE);
  const save = (contents: Record<string, string>) => {
    project.write(contents);
    for (const file of Object.keys(contents)) utimesSync(project.path(file), 1e9, 1e9);
  };
  const env = { PYTHONDONTWRITEBYTECODE: undefined };
  save(files(1, 1));
  execFileSync("python3", ["-m", "pytest"], { cwd: project.root, env: userEnvironment(env) });
  save(files(2, 2));
  t.strictSame(outcomesOf(project.json(["run"], { env })), {
    test_product: "FAIL assertion",
    test_own: "FAIL assertion",
  });
});

t.test("kept bytecode follows the content, repeats its warnings, and may be damaged", async (t) => {
  const project = new Project({
    ...PROMISE,
    "product.py": "VALUE = 1\n",
    "test_a.py": `${checks("#", "test_value")}import product\ndef test_value(): assert product.VALUE == 1\n`,
    "test_b.py": `${checks("#", "test_always_true")}def test_always_true(): assert (0, "a tuple")\n`,
  });
  const cache = new Project();
  const outcomes = () => outcomesOf(project.json(["run"], { env: { XDG_CACHE_HOME: cache.root } }));
  t.strictSame(outcomes(), { test_value: "PASS", test_always_true: "PASS" });

  project.write({ "product.py": "VALUE = 2\n", "pytest.ini": "[pytest]\nfilterwarnings = error\n" });
  const expected = { test_value: "FAIL assertion", test_always_true: "ERROR load" };
  t.strictSame(outcomes(), expected);
  const slots = readdirSync(cache.path("msdmd-bytecode")).map((name) => `msdmd-bytecode/${name}`);
  t.not(slots.length, 0);
  for (const slot of slots) cache.write({ [slot]: readFileSync(cache.path(slot)).subarray(0, -9) });
  t.strictSame(outcomes(), expected);
});
