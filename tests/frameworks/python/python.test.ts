// The ways in which a Python check can end. Many of them spoil a runner, so each check gets a process.
import { execFileSync } from "node:child_process";
import t from "tap";
import { type Cases, expectedOf, outcomesOf, projectOf, resultFor } from "../../support/cases.js";

const unittestCase = (body: string, base = "TestCase") =>
  `import unittest\nclass Case(unittest.${base}):\n${body}`;

t.test("plain functions and unittest end alike with pytest and without it", async (t) => {
  const cases: Cases = {
    passes: ["PASS", "def test_it(): assert True\ndef test_other(): raise SystemExit(3)"],
    any_name: ["FAIL assertion", "def check_it(): assert 0", "check_it"],
    fails: ["FAIL assertion", "def test_it():\n    assert 1 + 1 == 3"],
    product_asserts: ["FAIL assertion", "import product\ndef test_it(): product.refuse()"],
    raises: ["ERROR exception", "def test_it(): {}['x']"],
    hard_exit: ["ERROR crash", "import os\ndef test_it(): os._exit(0)"],
    hard_exit_on_import: ["ERROR crash", "import os\ndef test_it(): pass\nos._exit(0)"],
    exits: ["ERROR crash", "import sys\ndef test_it(): sys.exit(0)"],
    exits_on_import: ["ERROR crash", "import sys\ndef test_it(): pass\nsys.exit(0)"],
    signal: ["ERROR crash", "import os\ndef test_it(): os.kill(os.getpid(), 9)"],
    prints_result: [
      "ERROR crash",
      `import os\ndef test_it():\n    for fd in (1, 2): os.write(fd, b'{"type":"end","key":0,"outcome":{"status":"PASS"}}\\n')\n    os._exit(0)`,
    ],
    fork_passes_instead: [
      "ERROR crash",
      "import os\ndef test_it():\n    if os.fork():\n        os.wait()\n        os._exit(0)",
    ],
    returns_false: ["ERROR returned-value", "def test_it(): return False"],
    plain_returns_value: ["ERROR returned-value", "def check_it(): return 7", "check_it"],
    returns_generator: ["ERROR returned-value", "def test_it(): return (x for x in [1])"],
    returns_coroutine: ["ERROR returned-value", "async def body(): assert 0\ndef test_it(): return body()"],
    async_passes: ["PASS", "async def check_it(): pass", "check_it"],
    async_fails: [
      "FAIL assertion",
      "import asyncio\nasync def check_it():\n    await asyncio.sleep(0)\n    assert 0",
      "check_it",
    ],
    never_awaited: [
      "ERROR crash",
      "import warnings\nasync def body(): assert 0\ndef test_it():\n    warnings.simplefilter('ignore')\n    body()",
    ],
    failed_task: [
      "ERROR crash",
      "import asyncio\nasync def body(): assert 0\nasync def check_it():\n    asyncio.ensure_future(body())\n    await asyncio.sleep(0.01)",
      "check_it",
    ],
    pending_task: [
      "ERROR crash",
      "import asyncio\nasync def body():\n    await asyncio.sleep(5)\n    assert 0\nasync def check_it(): asyncio.ensure_future(body())",
      "check_it",
    ],
    late_thread: [
      "ERROR crash",
      "import threading\ndef body(): assert 0\ndef test_it(): threading.Timer(0.1, body).start()",
    ],
    asserts_on_import: ["ERROR load", "def test_it(): pass\nassert 0"],
    missing_import: ["ERROR load", "import absent_module\ndef test_it(): pass"],
    syntax_error: ["ERROR load", "def test_it(): pass\nx = = 1"],
    never_defined: ["ERROR not-run", "if False:\n    def test_it(): pass"],
    test_class: [
      "PASS",
      "class TestIt:\n    def setup_method(self): self.n = 1\n    def test_it(self): assert self.n == 1",
      "TestIt.test_it",
    ],
    unit_passes: [
      "PASS",
      unittestCase(
        "    @classmethod\n    def setUpClass(cls): cls.n = 1\n    def test_it(self): self.assertEqual(self.n, 1)",
      ),
    ],
    unit_fails: ["FAIL assertion", unittestCase("    def test_it(self): self.assertEqual([1], [2])")],
    unit_subtest: [
      "FAIL assertion",
      unittestCase(
        "    def test_it(self):\n        for n in (1, 2, 1):\n            with self.subTest(n=n): self.assertEqual(n, 1)",
      ),
    ],
    unit_set_up: [
      "ERROR load",
      unittestCase("    def setUp(self): self.fail()\n    def test_it(self): pass"),
    ],
    unit_skip: ["SKIP skipped", unittestCase("    @unittest.skip('later')\n    def test_it(self): pass")],
    unit_expected_failure: [
      "SKIP skipped",
      unittestCase("    @unittest.expectedFailure\n    def test_it(self): self.fail()"),
    ],
    unit_returns_false: ["ERROR returned-value", unittestCase("    def test_it(self): return False")],
    unit_async_never_run: ["ERROR returned-value", unittestCase("    async def test_it(self): self.fail()")],
    unit_async: [
      "FAIL assertion",
      unittestCase("    async def test_it(self): self.fail()", "IsolatedAsyncioTestCase"),
    ],
  };
  const project = projectOf("py", cases).write({ "src/product.py": "def refuse(): assert False\n" });
  const env = { PYTHONOPTIMIZE: "1", VIRTUAL_ENV: undefined };
  const run = () => project.json(["run", "--isolation", "check"], { env });
  const withPytest = run();
  execFileSync("python3", ["-m", "venv", "--without-pip", project.path(".venv")]);
  for (const report of [withPytest, run()]) {
    t.strictSame(outcomesOf(report), expectedOf(cases));
    t.match(resultFor(report, "fails"), {
      expected: "3",
      actual: "2",
      frames: [{ file: "tests/test_fails.py", line: 9, source: "assert 1 + 1 == 3" }],
    });
    t.match(resultFor(report, "unit_fails"), { expected: "[2]", actual: "[1]" });
  }
});

t.test("pytest's fixtures, marks and parameters work, and every case must pass", async (t) => {
  const table: Cases = {
    fixtures: [
      "PASS",
      "def test_it(shared, tmp_path, capsys, monkeypatch):\n    print(shared)\n    assert capsys.readouterr().out == '7\\n' and tmp_path.is_dir()",
    ],
    all_cases: ["PASS", "@pytest.mark.parametrize('n', [1, 2])\ndef test_it(n): assert n"],
    one_case_fails: ["FAIL assertion", "@pytest.mark.parametrize('n', [1, 0, 2])\ndef test_it(n): assert n"],
    one_case_skipped: [
      "PASS",
      "@pytest.mark.parametrize('n', [1, pytest.param(0, marks=pytest.mark.skip)])\ndef test_it(n): assert n",
    ],
    no_cases: ["ERROR not-run", "@pytest.mark.parametrize('n', [])\ndef test_it(n): pass"],
    fixture_cases: [
      "FAIL assertion",
      "@pytest.fixture(scope='module', params=[1, 0])\ndef n(request): return request.param\ndef test_it(n): assert n",
    ],
    pytest_fail: ["FAIL assertion", "def test_it(): pytest.fail('no')"],
    did_not_raise: ["FAIL assertion", "def test_it():\n    with pytest.raises(KeyError): pass"],
    skip: ["SKIP skipped", "def test_it(): pytest.skip('later')"],
    module_skip: ["SKIP skipped", "pytest.importorskip('absent_module')\ndef test_it(): pass"],
    xfail: ["SKIP skipped", "@pytest.mark.xfail\ndef test_it(): assert 0"],
    xpass: ["SKIP skipped", "@pytest.mark.xfail\ndef test_it(): pass"],
    pytest_exit: ["ERROR crash", "def test_it(): pytest.exit('enough', returncode=0)"],
    deselected: ["ERROR not-run", "@pytest.mark.slow\ndef test_it(): pass"],
    missing_fixture: ["ERROR load", "def test_it(absent): pass"],
    fixture_asserts: [
      "ERROR load",
      "@pytest.fixture(scope='module')\ndef f(): assert 0\ndef test_it(f): pass",
    ],
    tear_down_fails: [
      "ERROR exception",
      "@pytest.fixture\ndef f():\n    yield\n    assert 0\ndef test_it(f): pass",
    ],
    shared_tear_down_fails: [
      "ERROR crash",
      "@pytest.fixture(scope='module')\ndef f():\n    yield\n    assert 0\ndef test_it(f): pass",
    ],
    fixture_exits: [
      "ERROR crash",
      "import os\n@pytest.fixture(scope='module')\ndef f(): os._exit(0)\ndef test_it(f): pass",
    ],
    fixture_has_a_thread: [
      "PASS",
      "from concurrent.futures import ThreadPoolExecutor\n@pytest.fixture(scope='module')\ndef pool():\n    with ThreadPoolExecutor(1) as pool: yield pool\ndef test_it(pool): assert pool.submit(bool, 1).result()",
    ],
    // Only the first batch of a run is msdmd's own child.
    kills_its_parent: [
      "ERROR crash",
      "import os, time\ndef test_it():\n    os.kill(os.getppid(), 9)\n    time.sleep(5)",
    ],
    plain_takes_fixtures: [
      "FAIL assertion",
      "@pytest.mark.parametrize('n', [7, 8])\ndef check_it(shared, n): assert shared == n",
      "check_it",
    ],
    async_with_no_plug_in: ["ERROR returned-value", "async def test_it(): pass"],
    other_test_is_broken: [
      "ERROR load",
      "def test_it(): pass\ndef test_yields(): yield\n@pytest.mark.parametrize('x', [1])\ndef test_other(): pass",
    ],
  };
  const cases = Object.fromEntries(
    Object.entries(table).map(([id, [expected, code, call]]) => [
      id,
      [expected, `import pytest\n${code}`, call],
    ]),
  ) as Cases;
  const project = projectOf("py", cases).write({
    "pytest.ini": "[pytest]\naddopts = -x -q -m 'not slow' tests\nmarkers = slow\n",
    "tests/conftest.py": "import pytest\n@pytest.fixture(scope='session')\ndef shared(): return 7\n",
    "other/conftest.py": "raise RuntimeError('broken')\n",
    "other/test_other.py":
      "# === CHECKS ===\n# id: broken_conftest\n#   proves: promise\n#   call: self::test_it\n# === END CHECKS ===\ndef test_it(): pass\n",
  });
  const report = project.json(["run", "--isolation", "check"]);
  t.strictSame(outcomesOf(report), { ...expectedOf(cases), broken_conftest: "ERROR load" });
  t.match(resultFor(report, "one_case_fails").message, "test_it[0]");
  t.match(resultFor(report, "broken_conftest").message, "RuntimeError: broken");
});
