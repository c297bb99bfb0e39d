// `msdmd run -- COMMAND` and --isolation session, beyond what the conformance table asks of each framework.
import t from "tap";
import { read } from "../support/adoption.js";
import { outcomesOf } from "../support/cases.js";
import { states } from "../support/evidence.js";
import { PYTEST, pytestProject, WITHOUT_PLUGINS } from "../support/pytest.js";
import { schemaErrors } from "../support/schemas.js";

const simple = () =>
  pytestProject({
    app: [
      ["test_a", "test_b"],
      'import os\ndef test_a(): assert not os.environ.get("BREAK")\ndef test_b(): pass',
    ],
  });

t.test("words after -- are always a command, which takes no flag that selects or schedules", async (t) => {
  const project = simple();
  for (const flags of [
    ["--changed"],
    ["--shard", "1/2"],
    ["--jobs", "1"],
    ["--class", "x"],
    ["--deny", "x"],
    ["--retries", "1"],
    ["--isolation", "file"],
    ["test_a"],
  ])
    t.match(
      project.msdmd(["run", ...flags, "--", "true"]),
      { status: 2, stderr: "cannot be given with a command" },
      flags[0],
    );
  t.match(project.msdmd(["run", "--", "test_b"]), {
    status: 2,
    stderr: 'cannot run "test_b"',
  });
});

t.test("the command's output passes through, to stderr where stdout is a report", async (t) => {
  const project = simple();
  const command = ["--", "sh", "-c", `echo said; ${PYTEST.join(" ")}`];
  t.match(project.msdmd(["run", ...command], WITHOUT_PLUGINS), {
    status: 0,
    stdout: /^said\n[^]*2 passed, 0 failed/,
  });
  const { stdout, stderr } = project.msdmd(["run", "--format", "json", ...command], WITHOUT_PLUGINS);
  t.match(stderr, /^said\n/);
  t.strictSame(schemaErrors("run", JSON.parse(stdout)), []);
});

t.test("of several runs of one check the worst stands", async (t) => {
  const pytest = PYTEST.join(" ");
  const report = simple().json(["run", "--", "sh", "-c", `BREAK=1 ${pytest}; ${pytest}`], WITHOUT_PLUGINS);
  t.strictSame([report.status, outcomesOf(report)], [1, { test_a: "FAIL assertion", test_b: "PASS" }]);
});

t.test(
  "under a command, an unmet requirement and a slow test are no PASS, and a hung one ends it",
  async (t) => {
    const project = pytestProject({
      a: [[{ id: "test_needs", requires: "no_such_tool" }], "def test_needs(): pass"],
      b: [[{ id: "test_hangs", timeout: 0.3 }], "import time\ndef test_hangs(): time.sleep(600)"],
    });
    const run = (file: string) => project.json(["run", "--", ...PYTEST, file], WITHOUT_PLUGINS);
    t.strictSame(outcomesOf(run("tests/test_a.py")), { test_needs: "ERROR requires" });
    const hung = run("tests/test_b.py");
    t.strictSame([hung.status, outcomesOf(hung)], [1, { test_hangs: "ERROR timeout" }]);
  },
);

t.test(
  "a session starts its runner once, runs only what is selected, and gives each file its own inputs",
  async (t) => {
    const project = pytestProject({
      a: [["test_a"], "import left\ndef test_a(): pass\ndef test_undeclared(): raise SystemExit"],
      b: [["test_b", "check_plain"], "import right\ndef test_b(): pass\ndef check_plain(): pass"],
    }).write({
      "src/left.py": "",
      "src/right.py": "",
      "conftest.py":
        'def pytest_collection_finish(session):\n    if len(session.items) > 1: open("starts.log", "a").write("x")\n',
    });
    const report = project.json(["run", "--isolation", "session"], WITHOUT_PLUGINS);
    t.strictSame([report.status, report.totals.PASS, read(project, "starts.log")], [0, 3, "x"]);
    project.write({ "src/right.py": "\n" });
    t.strictSame(states(project), { test_a: "passed", test_b: "stale", check_plain: "stale" });
  },
);

t.test("a runner that stops at its first failure is started again on the rest", async (t) => {
  const project = pytestProject({
    app: [["test_a", "test_b"], "def test_a(): assert 0\ndef test_b(): pass"],
  }).write({ "pytest.ini": "[pytest]\naddopts = -x\n" });
  t.strictSame(outcomesOf(project.json(["run", "--isolation", "session"], WITHOUT_PLUGINS)), {
    test_a: "FAIL assertion",
    test_b: "PASS",
  });
});

t.test("a test that only the runner can see is named", async (t) => {
  const project = pytestProject({
    app: [["test_a"], 'def test_a(): pass\nglobals()["test_" + "made"] = lambda: None'],
  });
  const { unseenTests } = project.json(["run", "--", ...PYTEST], WITHOUT_PLUGINS);
  t.has(unseenTests, [{ file: "tests/test_app.py", name: "test_made" }]);
  t.equal(unseenTests.length, 1);
});

t.test("so is one in a folder that the audit skips, unless the configuration leaves it out", async (t) => {
  const project = simple().write({
    "msdmd.json": '{ "exclude": ["old"] }',
    "build/test_script.py": "def test_script(): pass\n",
    "old/test_old.py": "def test_old(): pass\n",
  });
  t.strictSame(project.json(["run", "--", ...PYTEST, "tests", "build", "old"], WITHOUT_PLUGINS).unseenTests, [
    { file: "build/test_script.py", name: "test_script" },
  ]);
});

t.test(
  "what the command itself leaves running, and the reports that it writes, are its own affair",
  async (t) => {
    const project = pytestProject({
      app: [["test_a"], 'import subprocess\ndef test_a(): subprocess.run("true")'],
    });
    const script = `setsid sleep 30 >/dev/null 2>&1 & echo $! >server.pid; sleep 0.1; ${PYTEST.join(" ")} --junitxml=junit.xml`;
    t.has(project.json(["run", "--", "sh", "-c", script], WITHOUT_PLUGINS), { status: 0 });
    t.ok(process.kill(Number(read(project, "server.pid"))), "the server was still there");
    t.strictSame(states(project), { test_a: "passed" });
  },
);

t.test("an exception in a session shows the user's frames, and nothing of other tests", async (t) => {
  const project = pytestProject({
    app: [["test_a", "test_b"], 'def test_a(): exec("1 / 0")\ndef test_b(): assert 0'],
  });
  const [{ frames, output }] = project.json(["run", "--isolation", "session"], WITHOUT_PLUGINS).results;
  t.strictSame(
    frames.map(({ file }: { file: string }) => file),
    ["tests/test_app.py"],
  );
  t.notOk(output);
});
