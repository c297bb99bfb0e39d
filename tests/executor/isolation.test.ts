// === CHECKS ===
// id: check_python_isolation
//   proves: python_checks_are_isolated
//   call: self::Python checks share set-up, and no memory
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_python_fixture_faults
//   proves: python_checks_are_isolated, python_pass_needs_every_case
//   call: self::a shared fixture's trouble stays with the checks that use it
//   timeout: 300
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_session_fixtures_never_overlap
//   proves: python_checks_are_isolated
//   call: self::files that share a session fixture take turns
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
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
const LOG =
  'import os, pytest, random, threading, time\ndef log(text):\n    with open("log", "a") as file: file.write(text + " ")\n';

function pythonFile(code: string, fields = {}) {
  const names = [...code.matchAll(/def (test_\w+)/g)].map(([, id]) => ({ id, ...fields }));
  return checks("#", ...names) + LOG + code;
}

t.test("Python checks share set-up, and no memory", async (t) => {
  const code = `log("import")
state = []
random.seed(1)
@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    log("up")
    yield tmp_path_factory.mktemp("shared")
    log("down")
@pytest.fixture
def own(shared):
    yield
    log("own")
def alone():
    state.append(1)
    assert state == [1] and random.random() == random.Random(1).random()
def test_a(own): alone()
def test_b(own, shared):
    alone()
    assert shared.is_dir()
def test_c(): alone()
def test_d(): alone()
`;
  const project = new Project({ ...PROMISE, "tests/test_a.py": pythonFile(code) });
  t.strictSame(project.json(["run"]).totals, { PASS: 4, FAIL: 0, ERROR: 0, SKIP: 0 });
  t.equal(readFileSync(project.path("log"), "utf8"), "import up own own down ");
});

t.test("a shared fixture's trouble stays with the checks that use it", async (t) => {
  const fixture = (name: string, body: string) =>
    pythonFile(
      `@pytest.fixture(scope="module")\ndef f():\n${body}\ndef test_${name}_1(f): assert f()\ndef test_${name}_2(f): assert f()\ndef test_${name}_free(): pass\n`,
    );
  const server =
    "    import concurrent.futures as c\n    with c.ThreadPoolExecutor(1) as pool:\n        pool.submit(int).result()\n        yield lambda: pool.submit(bool, 1).result()";
  const project = new Project({
    ...PROMISE,
    "tests/test_up.py": fixture("up", "    assert 0"),
    "tests/test_down.py": fixture("down", "    yield lambda: True\n    assert 0"),
    "tests/test_exit.py": fixture("exit", "    os._exit(0)"),
    "tests/test_thread.py": fixture("thread", server),
    "tests/test_parent.py": pythonFile(
      "def test_ends_its_parent():\n    os.kill(os.getppid(), 9)\n    time.sleep(5)\ndef test_sibling(): pass",
    ),
  });
  const expected = { up: "ERROR load", down: "ERROR crash", exit: "ERROR crash", thread: "PASS" };
  t.strictSame(outcomesOf(project.json(["run", "--jobs", "1"])), {
    ...Object.fromEntries(
      Object.entries(expected).flatMap(([name, outcome]) => [
        [`test_${name}_1`, outcome],
        [`test_${name}_2`, outcome],
        [`test_${name}_free`, "PASS"],
      ]),
    ),
    test_ends_its_parent: "ERROR crash",
    test_sibling: "PASS",
  });
});

t.test("files that share a session fixture take turns", async (t) => {
  const uses = (name: string) =>
    pythonFile(`def test_${name}_1(port): time.sleep(0.3)\ndef test_${name}_2(port): pass`);
  const project = new Project({
    ...PROMISE,
    "tests/conftest.py": `${LOG}@pytest.fixture(scope="session")\ndef port():\n    log("up")\n    yield\n    log("down")`,
    "tests/test_a.py": uses("a"),
    "tests/test_b.py": uses("b"),
  });
  for (const isolation of ["check", "file"]) {
    project.write({ log: "" });
    t.equal(project.json(["run", "--jobs", "4", "--isolation", isolation]).totals.PASS, 4);
    t.equal(readFileSync(project.path("log"), "utf8"), "up down up down ");
  }
});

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
    project.json(["run", "plain_first", "plain_second", "test_first", "test_second"]),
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
