// What is particular to pytest, beyond the conformance table.
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { programs } from "../../support/toolchains.js";
import { declared, NO_PLUG_INS, pythonProject, runOf, withPlugIns } from "./projects.js";

const PYTEST = ["python3", "-m", "pytest"];

t.test("a pass that is no proof is refused, and an error outside a test keeps to its scope", async (t) => {
  const project = pythonProject({
    "pytest.ini": "[pytest]\naddopts = -p rerunfailures -p syrupy -p _hypothesis_pytestplugin\n",
    "tests/test_guards.py": declared(`import asyncio, pytest, threading
tries = []
@pytest.mark.flaky(reruns=1)
def test_retried():
    tries.append(1)
    assert len(tries) > 1
def test_false(): return False
async def body(): assert 0
def test_returns_coroutine(): return body()
def test_never_awaits(): body()
def test_thread():
    thread = threading.Thread(target=lambda: 1 / 0); thread.start(); thread.join()
@pytest.mark.parametrize("n", [1, pytest.param(0, marks=pytest.mark.xfail)])
def test_known_broken(n): assert n
@pytest.fixture
def own():
    yield
    assert 0
def test_own_tear_down(own): pass
def test_fails_before_awaiting():
    pending = body()
    assert not pending
def test_expects_the_warning():
    with pytest.warns(RuntimeWarning, match="never awaited"): body()
async def lose():
    async def fail(): raise KeyError
    asyncio.ensure_future(fail())
    await asyncio.sleep(0.01)
def test_loses_a_task(): asyncio.run(lose())
def test_expects_the_log(caplog):
    asyncio.run(lose())
    assert "never retrieved" in caplog.text
def test_bystander(): pass`),
    "tests/test_class.py": declared(`import pytest
@pytest.fixture(scope="class")
def shared():
    yield
    assert 0
class TestShared:
    def test_first(self, shared): pass
    def test_last(self, shared): pass
def test_outside(): pass`),
    "tests/test_made.py": declared(
      `from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, rule
@settings(max_examples=2, deadline=None, database=None)
class Machine(RuleBasedStateMachine):
    @rule()
    def step(self): assert 0
TestMachine = Machine.TestCase
def check_plain(): pass`,
      ["TestMachine", "check_plain"],
    ),
  });
  const expected = {
    test_retried: "ERROR flaky",
    test_false: "ERROR returned-value",
    test_returns_coroutine: "ERROR returned-value",
    test_never_awaits: "ERROR crash",
    test_thread: "ERROR crash",
    test_known_broken: "SKIP skipped",
    test_own_tear_down: "ERROR exception",
    test_fails_before_awaiting: "FAIL assertion",
    test_expects_the_warning: "PASS",
    test_loses_a_task: "ERROR crash",
    test_expects_the_log: "PASS",
    test_bystander: "PASS",
    test_first: "ERROR crash",
    test_last: "ERROR crash",
    test_outside: "PASS",
    TestMachine: "FAIL assertion",
  };
  const env = withPlugIns();
  const run = (...args: string[]) => runOf(project, args, env);
  t.strictSame(outcomesOf(run("--isolation", "session")), { ...expected, check_plain: "PASS" });
  t.strictSame(outcomesOf(run("--", ...PYTEST)), expected);
  t.strictSame(outcomesOf(run("--isolation", "check")), { ...expected, check_plain: "PASS" });

  project.write({ "tests/test_snap.py": declared("def test_snap(snapshot): assert snapshot == 7") });
  const update = () => outcomesOf(run("--", ...PYTEST, "tests/test_snap.py", "--snapshot-update"));
  t.strictSame([update(), update()], [{ test_snap: "ERROR not-run" }, { test_snap: "PASS" }]);
});

t.test("xdist's workers take turns at a surface, and coverage is as it would have been", async (t) => {
  const holds = (name: string) =>
    declared(
      `import os, time, shop\ndef test_${name}():\n    os.mkdir(os.environ["HELD"])\n    time.sleep(0.3)\n    os.rmdir(os.environ["HELD"])\n    assert shop.total() == 7`,
      undefined,
      { mutates: "db" },
    );
  const project = pythonProject({
    "pytest.ini": "[pytest]\naddopts = -p xdist -p pytest_cov -n 2 --cov --cov-report=term\n",
    "shop.py": "def total():\n    return 7\ndef unused():\n    return 0\n",
    "tests/test_a.py": holds("a"),
    "tests/test_b.py": holds("b"),
  });
  const env = { ...withPlugIns(), HELD: pythonProject({}).path("held"), PYTHONDONTWRITEBYTECODE: undefined };
  const session = project.json(["run", "--isolation", "session"], { env });
  t.strictSame(outcomesOf(session), { test_a: "PASS", test_b: "PASS" });
  const made = readdirSync(project.root, { recursive: true }).filter(
    (each) => /cache|cover/.test(`${each}`) && !`${each}`.startsWith(".msdmd"),
  );
  t.strictSame(made, [], "a session leaves no cache and no coverage");

  const { status, stdout } = project.msdmd(["run", "--", ...PYTEST], { env });
  t.match(
    { status, stdout },
    { status: 0, stdout: /shop\.py +4 +1 +75%[^]*2 passed in[^]*2 passed, 0 failed/ },
  );
  t.strictSame(stdout.match(/^\S+\.py(?= +\d)/gm), ["shop.py", "tests/test_a.py", "tests/test_b.py"]);
  t.ok(existsSync(project.path(".coverage")));
});

t.test("what a filter or a node id leaves out is never a PASS", async (t) => {
  const project = pythonProject({
    "test_a.py": declared(
      `import pytest
@pytest.mark.parametrize("n", [1, pytest.param(0, marks=pytest.mark.slow)])
def test_cases(n): assert n
def test_whole(): pass
class TestOuter:
    def test_own(self): pass
    class TestInner:
        def test_nested(self): assert 0`,
      ["test_cases", "test_whole", "TestOuter"],
    ),
  });
  const run = (...args: string[]) => runOf(project, args, NO_PLUG_INS);
  const ids = ["test_cases[1]", "test_whole", "TestOuter::test_own"].map((id) => `test_a.py::${id}`);
  for (const filter of [ids, ["-m", "not slow", "-k", "not nested"]])
    t.strictSame(outcomesOf(run("--", ...PYTEST, ...filter)), { test_whole: "PASS" });

  project.write({ "pytest.ini": "[pytest]\naddopts = -m 'not slow'\n" });
  for (const isolation of ["check", "session"])
    t.match(resultFor(run("--isolation", isolation, "test_cases"), "test_cases"), {
      outcome: "PASS",
      message: /deselects/,
    });
});

t.test("the plug-in survives a wrapper, and keeps out of the user's way", async (t) => {
  const project = pythonProject({
    "check.sh": "PYTHONPATH=lib exec python3 -m pytest -W error tests/test_a.py",
    "lib/sitecustomize.py": "MINE = True\n",
    "lib/old.py": "import warnings\nwarnings.warn('old', DeprecationWarning, stacklevel=2)\n",
    "tests/test_inner.py": declared("def test_inner(): assert 0"),
    "tests/test_a.py": declared(`import pytest, subprocess, sys
def test_own_start_up(): assert sys.modules["sitecustomize"].MINE
def test_warning_points_here():
    with pytest.warns(DeprecationWarning) as warned: import old
    assert warned[0].filename == __file__
def test_starts_pytest():
    assert subprocess.run([sys.executable, "-m", "pytest", "tests/test_inner.py"]).returncode == 1`),
  });
  t.strictSame(outcomesOf(runOf(project, ["--", "sh", "check.sh"], NO_PLUG_INS)), {
    test_own_start_up: "PASS",
    test_warning_points_here: "PASS",
    test_starts_pytest: "PASS",
  });
});

t.test("a check in a pre-forked process ends as it does under pytest", async (t) => {
  const project = pythonProject({
    "pytest.ini": "[pytest]\nfilterwarnings = error\naddopts = --strict-config -p no:cacheprovider\n",
    "src/code.py": "raise ImportError('this is not the standard library')\n",
    "work.py": "def square(n): return n * n\n",
    "test_threads.py": declared(`import _thread, ctypes, os
# A thread that Python's own list of threads does not show.
lock = _thread.allocate_lock(); lock.acquire()
_thread.start_new_thread(lock.acquire, ())
def test_has_thread(): assert len(os.listdir("/proc/self/task")) == 2
def test_has_it_too(): test_has_thread()`),
    "test_rest.py": declared(`import gc, multiprocessing, sys, weakref, work
class Handle:
    def __del__(self): raise OSError("cannot release")
class Node: pass
kept = [Node()]
kept[0].cycle = kept[0]
def test_unraisable(): Handle()
def test_referrers(): assert any(each is kept for each in gc.get_referrers(kept[0]))
def test_collects():
    reference = weakref.ref(kept.pop())
    gc.collect()
    assert reference() is None
def test_is_captured(): assert sys.stdout.seekable()
def test_spawns():
    with multiprocessing.get_context("spawn").Pool(1) as pool: assert pool.map(work.square, [3]) == [9]`),
  });
  t.strictSame(
    outcomesOf(runOf(project, ["--isolation", "check"], { ...NO_PLUG_INS, PYTHONSAFEPATH: "1" })),
    {
      test_has_thread: "PASS",
      test_has_it_too: "PASS",
      test_unraisable: "ERROR exception",
      test_referrers: "PASS",
      test_collects: "PASS",
      test_is_captured: "PASS",
      test_spawns: "PASS",
    },
  );
});

t.test(
  "a batch is served under an isolated Python, and beside a pytest that conftest.py starts",
  async (t) => {
    const project = pythonProject({
      "msdmd.json": '{ "python": "./isolated", "undeclared": "none" }',
      isolated: '#!/bin/sh\nexec python3 -I "$@"\n',
      "other/test_other.py": "def test_other(): assert 0\n",
      "tests/conftest.py":
        "import subprocess, sys\nassert subprocess.run([sys.executable, '-m', 'pytest', 'other']).returncode == 1\n",
      "tests/test_a.py": declared("def test_a(): pass"),
    });
    chmodSync(project.path("isolated"), 0o755);
    t.strictSame(outcomesOf(runOf(project, [], NO_PLUG_INS)), { test_a: "PASS" });
  },
);

t.test("a private part of pytest that is gone is named, and no test passes", async (t) => {
  const project = pythonProject({
    "pytest.ini": "[pytest]\naddopts = -p future\n",
    "future.py":
      "from _pytest.assertion import rewrite\ndel rewrite._read_pyc\nrewrite.AssertionRewritingHook.find_spec = lambda *_: None\n",
    "test_a.py": declared("def test_a(): pass"),
  });
  for (const args of [[], ["--", ...PYTEST]])
    t.match(runOf(project, args, NO_PLUG_INS).results, [
      { outcome: "ERROR", reason: "unsupported", message: /rewrite\._read_pyc.* update msdmd/ },
    ]);
});

t.test("a version of pytest outside the supported range is named", async (t) => {
  const project = pythonProject({
    "test_a.py": declared('def test_a(): open("ran", "w")'),
    "old/pytest.py": "",
    "old/_pytest.py": '__version__ = "6.2.5"\n',
  });
  const { results } = project.json(["run"], { env: { PYTHONPATH: project.path("old") } });
  t.match(results, [{ outcome: "ERROR", reason: "unsupported", message: /pytest 6\.2\.5.* 7 to 9/ }]);
  t.notOk(existsSync(project.path("ran")));
});

t.test("a Python that is too old is named, and the user's command still runs", async (t) => {
  // The command picks a Python of its own, as tox does.
  const python = join(programs("python=3.7", "pytest"), "python3");
  for (const runner of ["pytest", "unittest"]) {
    const project = pythonProject({
      "test_a.py": declared(`import unittest
class Case(unittest.TestCase):
    def test_a(self): open("ran", "w").close()`),
    });
    const { results } = runOf(project, ["--", python, "-m", runner], NO_PLUG_INS);
    t.match(results, [{ outcome: "ERROR", reason: "unsupported", message: /Python 3\.7\..* 3\.8 or later/ }]);
    t.ok(existsSync(project.path("ran")), runner);
  }
});

t.test("a batch never starts through a stand-in that another batch is rewriting", async (t) => {
  const test = `import os, shutil, time
def test_first():
    written = os.stat(shutil.which("python3")).st_mtime_ns
    while not os.path.exists("third"): time.sleep(0.01)
    assert os.stat(shutil.which("python3")).st_mtime_ns == written
def test_second(): time.sleep(0.5)
def test_third(): open("third", "w").close()`;
  const project = pythonProject({ "test_a.py": declared(test) });
  t.strictSame(outcomesOf(runOf(project, ["--isolation", "check", "--jobs", "2"], NO_PLUG_INS)), {
    test_first: "PASS",
    test_second: "PASS",
    test_third: "PASS",
  });
});
