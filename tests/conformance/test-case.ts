// The fixture of the Python frameworks, which both run unittest's classes.
import type { Fixture } from "./situations.js";

const IMPORTS = "import os, subprocess, sys, threading, unittest\n";
const single = (body: string, rest = "") =>
  `${IMPORTS}class TestIt(unittest.TestCase):\n    def test_a(self):\n        ${body}\n${rest}\n`;

export const TEST_CASE: Omit<Fixture, "prepare" | "command"> = {
  marker: "#",
  fileFor: (name) => `tests/test_${name}.py`,
  ordinary: `${IMPORTS}
class TestPlain(unittest.TestCase):
    def test_passes(self): pass
    def test_fails(self): self.assertEqual(1, 2)
    def test_throws(self): raise TypeError("no")
    @unittest.skip("not today")
    def test_skips(self): pass
    @unittest.expectedFailure
    def test_is_broken(self): self.assertEqual(1, 2)
    if os.getpid() < 0:
        def test_is_never_defined(self): pass
    def test_rows(self):
        for n in (1, 2):
            with self.subTest(n=n): self.assertTrue(n)
    def test_odd_rows(self):
        for n in (1, 2):
            with self.subTest(n=n): self.assertEqual(n, 1)
    def test_leaves_a_process(self):
        child = subprocess.Popen(["sleep", "600"], start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        with open(os.environ["STRAY_PID"], "w") as file: file.write(str(child.pid))
class TestLeft(unittest.TestCase):
    def test_twin(self): pass
class TestRight(unittest.TestCase):
    def test_twin(self): self.assertEqual(1, 2)
class TestSound(unittest.TestCase):
    def test_one(self): pass
    def test_two(self): pass
class TestBroken(unittest.TestCase):
    def test_fine(self): pass
    def test_culprit(self): self.assertEqual(1, 2)
class TestHoled(unittest.TestCase):
    def test_fine(self): pass
    def test_culprit(self): self.skipTest("not today")
class TestHooked(unittest.TestCase):
    def setUp(self): raise ValueError("no")
    def test_is_set_up(self): pass
`,
  calls: {
    passes: "test_passes",
    fails: "test_fails",
    throws: "test_throws",
    skips: "test_skips",
    is_expected_to_fail: "test_is_broken",
    is_never_registered: "test_is_never_defined",
    same_title_passing_twin: "TestLeft.test_twin",
    same_title_failing_twin: "TestRight > test_twin",
    same_path_twice: null,
    parametrized: "test_rows",
    parametrized_case_fails: "test_odd_rows",
    parametrized_case_skips: null,
    suite_passes: "TestSound",
    suite_test_fails: "TestBroken",
    suite_test_skips: "TestHoled",
    set_up_fails: "test_is_set_up",
    leaves_a_process: "test_leaves_a_process",
  },
  disruptive: {
    hangs: single("while True: pass"),
    exits_early: single("os._exit(0)"),
    tear_down_fails: single("pass", 'def tearDownModule(): raise ValueError("no")'),
    leaves_a_failure: single(
      "thread = threading.Thread(target=lambda: 1 / 0); thread.start(); thread.join()",
    ),
    does_not_load: single("pass", 'raise ValueError("no")'),
  },
  disruptiveCall: "test_a",
};
