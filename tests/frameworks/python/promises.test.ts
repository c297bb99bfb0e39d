// === CHECKS ===
// id: check_no_false_green_python
//   proves: python_pass_needs_every_case
//   call: self::no way of not really passing is a PASS
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_python_tear_down
//   proves: python_tear_down_sees_the_check
//   call: self::a module fixture's tear-down sees what each check left
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_python_checks_run_apart
//   proves: python_checks_are_isolated
//   call: self::checks that run apart share no memory, and take turns at a session fixture
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_python_own_start_up
//   proves: python_ride_keeps_users_start_up
//   call: self::the user's own sitecustomize still runs
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_python_shared_module
//   proves: python_shared_module_counts_for_each_importer
//   call: self::a module that loads once counts for each file that imports it
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { readFileSync } from "node:fs";
import t from "tap";
import { outcomesOf } from "../../support/cases.js";
import { declared, NO_PLUG_INS, pythonProject, runOf, staleChecks } from "./projects.js";

const UNITTEST = ["--", "python3", "-m", "unittest"];
const testCase = (name: string, head: string, body = "pass") =>
  declared(`import unittest\n${head}\nclass Case(unittest.TestCase):\n    def ${name}(self): ${body}`);

t.test("no way of not really passing is a PASS", async (t) => {
  const project = pythonProject({
    "test_a.py": declared(`import os, pytest, unittest
@pytest.mark.parametrize("n", [1, 0, 2])
def test_failing_case(n): assert n
@pytest.mark.parametrize("n", [])
def test_no_case(n): pass
class Case(unittest.TestCase):
    def test_failing_subtest(self):
        for n in (1, 0, 2):
            with self.subTest(n=n): self.assertTrue(n)
async def body(): pass
def test_never_awaits(): body()
def test_exits(): os._exit(0)`),
  });
  t.strictSame(outcomesOf(runOf(project, [], { ...NO_PLUG_INS, PYTHONOPTIMIZE: "1" })), {
    test_failing_case: "FAIL assertion",
    test_no_case: "ERROR not-run",
    test_failing_subtest: "FAIL assertion",
    test_never_awaits: "ERROR crash",
    test_exits: "ERROR crash",
  });
});

t.test("a module fixture's tear-down sees what each check left", async (t) => {
  const project = pythonProject({
    "test_a.py": declared(`import pytest
connections = []
@pytest.fixture(scope="module", autouse=True)
def nothing_leaks():
    yield
    assert not connections
def test_leaks(): connections.append(1)
def test_tidy(): pass`),
  });
  t.strictSame(outcomesOf(runOf(project, ["--isolation", "check"], NO_PLUG_INS)), {
    test_leaks: "ERROR crash",
    test_tidy: "PASS",
  });
});

t.test("checks that run apart share no memory, and take turns at a session fixture", async (t) => {
  const project = pythonProject({
    "test_a.py": declared(`import pytest, time
state = []
def log(text):
    with open("log", "a") as file: file.write(text + " ")
@pytest.fixture(scope="session")
def port():
    log("up")
    yield
    log("down")
def alone():
    state.append(1)
    time.sleep(0.3)
    assert state == [1]
def test_a(port): alone()
def test_b(port): alone()
def test_c(port): alone()`),
  });
  t.equal(runOf(project, ["--isolation", "check", "--jobs", "3"], NO_PLUG_INS).totals.PASS, 3);
  t.equal(readFileSync(project.path("log"), "utf8"), "up down ".repeat(3));
});

t.test("the user's own sitecustomize still runs", async (t) => {
  const project = pythonProject({
    "site/sitecustomize.py": "import os\nos.environ['MINE'] = 'ran'\n",
    "test_a.py": testCase("test_a", "import os", "self.assertIn('MINE', os.environ)"),
  });
  t.strictSame(outcomesOf(runOf(project, UNITTEST, { PYTHONPATH: project.path("site") })), {
    test_a: "PASS",
  });
});

t.test("a module that loads once counts for each file that imports it", async (t) => {
  const project = pythonProject({
    "rates.py": "",
    "test_a.py": testCase("test_a", "import rates"),
    "test_b.py": testCase("test_b", "import rates"),
    "test_c.py": testCase("test_c", ""),
  });
  t.equal(runOf(project, UNITTEST, {}).totals.PASS, 3);
  t.strictSame(staleChecks(project.write({ "rates.py": "\n" })), ["test_a", "test_b"]);
});
