// === CHECKS ===
// id: check_session_outlives_a_hang
//   proves: session_outlives_a_hung_check
//   call: self::a hung check ends its session, and a new one takes the rest
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_runner_pass_needs_a_clean_runner
//   proves: runner_pass_needs_a_clean_runner
//   call: self::a pass does not stand where its runner crashes, or fails outside any test in its scope
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_command_passes_only_whole_checks
//   proves: command_passes_only_whole_checks
//   call: self::a check that the command ran in part, or not at all, is listed and not recorded
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_command_needs_success_and_a_check
//   proves: command_needs_success_and_a_check
//   call: self::a command that fails, or runs no check, is not green
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_stray_process_is_ended
//   proves: stray_process_is_ended
//   call: self::a process that a check left is ended, and no other
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { spawn } from "node:child_process";
import t from "tap";
import { read } from "../support/adoption.js";
import { outcomesOf, projectOf } from "../support/cases.js";
import { states } from "../support/evidence.js";
import { isRunning } from "../support/processes.js";
import { PYTEST, pytestProject, WITHOUT_PLUGINS } from "../support/pytest.js";

t.test("a hung check ends its session, and a new one takes the rest", async (t) => {
  const project = pytestProject({
    app: [
      ["test_before", { id: "test_hangs", timeout: 0.3 }, "test_after"],
      "def test_before(): pass\ndef test_hangs():\n    while True: pass\ndef test_after(): pass",
    ],
  });
  t.strictSame(outcomesOf(project.json(["run", "--isolation", "session"], WITHOUT_PLUGINS)), {
    test_before: "PASS",
    test_hangs: "ERROR timeout",
    test_after: "PASS",
  });
});

t.test(
  "a pass does not stand where its runner crashes, or fails outside any test in its scope",
  async (t) => {
    const project = pytestProject({
      a: [["test_a"], 'def test_a(): pass\ndef teardown_module(): raise ValueError("no")'],
      b: [["test_b"], "def test_b(): pass"],
      c: [["test_c"], "import os\ndef test_c(): pass\ndef test_undeclared(): os._exit(0)"],
    });
    const outcomes = (...files: string[]) =>
      project
        .json(["run", "--", ...PYTEST, ...files], WITHOUT_PLUGINS)
        .results.map(({ id, outcome }) => `${id} ${outcome}`);
    t.strictSame(outcomes("tests/test_a.py", "tests/test_b.py"), ["test_a ERROR", "test_b PASS"]);
    t.strictSame(outcomes("tests/test_c.py"), ["test_c ERROR"]);
  },
);

t.test("a check that the command ran in part, or not at all, is listed and not recorded", async (t) => {
  const project = pytestProject({
    app: [
      ["test_whole", "test_cases", "test_other"],
      'import pytest\ndef test_whole(): pass\n@pytest.mark.parametrize("n", ["one", "two"])\ndef test_cases(n): pass\ndef test_other(): pass',
    ],
  });
  const report = project.json(["run", "--", ...PYTEST, "-k", "whole or one"], WITHOUT_PLUGINS);
  t.strictSame(
    [report.status, outcomesOf(report), report.notRun.map(({ id }) => id)],
    [0, { test_whole: "PASS" }, ["test_cases", "test_other"]],
  );
  t.strictSame(states(project), { test_whole: "passed", test_cases: "not-run", test_other: "not-run" });
});

t.test("a command that fails, or runs no check, is not green", async (t) => {
  const project = pytestProject({ app: [["test_a"], "def test_a(): pass"] });
  const failed = project.json(["run", "--", "sh", "-c", `${PYTEST.join(" ")}; exit 3`], WITHOUT_PLUGINS);
  t.has(failed, { status: 1, totals: { PASS: 1 }, notes: ["the command failed: it exited with code 3"] });
  const idle = project.json(["run", "--", "true"]);
  t.equal(idle.status, 1);
  t.match(idle.notes[0], "the command ran no check, so nothing was shown: no runner reported");
});

t.test("a process that a check left is ended, and no other", async (t) => {
  const bystander = spawn("sleep", ["30"], { detached: true, stdio: "ignore" });
  t.teardown(() => void bystander.kill());
  const project = projectOf("cjs", {
    leaves: [
      "PASS",
      `function check() {
        const child = require("node:child_process").spawn("sleep", ["30"], { detached: true, stdio: "ignore" });
        require("node:fs").writeFileSync("pid.log", String(child.pid));
        child.unref();
      }`,
    ],
  });
  const { status, notes } = project.json(["run"]);
  t.strictSame(
    [status, isRunning(Number(read(project, "pid.log"))), isRunning(bystander.pid!)],
    [0, false, true],
  );
  t.strictSame(notes, [
    "ended the processes that checks had left running outside their process group: sleep 30",
  ]);
});
