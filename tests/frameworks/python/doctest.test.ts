// === CHECKS ===
// id: check_doctest_earns_the_rung
//   proves: doctest_module_stays_source
//   call: self::a doctest is declared by pytest's name, and catches an edit to its own module
//   timeout: 300
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_doctest_outcomes
//   proves: doctest_module_stays_source
//   call: self::each kind of docstring ends as its examples do
//   requires: python3
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { checks } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { NO_PLUG_INS, pythonProject, runOf } from "./projects.js";

t.test("a doctest is declared by pytest's name, and catches an edit to its own module", async (t) => {
  const project = pythonProject({
    "shelf.py": 'def load(n, top):\n    """\n    >>> load(9, 5)\n    5\n    """\n    return min(n, top)\n',
  });
  const msdmd = (...args: string[]) => project.msdmd(args, { env: NO_PLUG_INS });
  const none = ["--mutates", "none", "--cleanup", "none"];
  t.match(msdmd("declare", "promise", "--test", "shelf.py::shelf.load", ...none), { status: 0 });
  const falsify = (find: string, replace: string) =>
    msdmd(
      "falsify",
      "promise",
      "--file",
      "shelf.py",
      "--find",
      find,
      "--replace",
      replace,
      "--why",
      "no cap",
    );
  t.not(falsify("load(9, 5)", "load(4, 5)").status, 0, "the example is the test, and out of reach");
  t.match(falsify("min(n, top)", "max(n, top)"), { status: 0 });
});

t.test("each kind of docstring ends as its examples do", async (t) => {
  const calls = {
    of_module: "stock.shelf",
    by_own_name: "load",
    of_class: "Cart",
    of_property: "Cart.size.__doc__",
    raises: "broken.__doc__",
    skipped: "shelf.later",
    is_a_function: "witness",
  };
  const project = pythonProject({
    "src/stock/__init__.py": "",
    "src/stock/shelf.py": `${checks("#", ...Object.entries(calls).map(([id, call]) => ({ id, call: `self::${call}` })))}"""
>>> load(1, 2)
1
"""
def load(n, top):
    """
    >>> load(9, 5)
    5"""
    return min(n, top)
class Cart:
    """
    >>> Cart().size
    2"""
    @property
    def size(self):
        """
        >>> Cart().size
        3"""
        return 2
def broken():
    """>>> broken()"""
    return {}["x"]
def later():
    """>>> later()  # doctest: +SKIP"""
def witness():
    """>>> 1
    1"""
    assert False
`,
  });
  const report = runOf(project, [], NO_PLUG_INS);
  t.strictSame(outcomesOf(report), {
    of_module: "PASS",
    by_own_name: "PASS",
    of_class: "PASS",
    of_property: "FAIL assertion",
    raises: "ERROR exception",
    skipped: "SKIP skipped",
    is_a_function: "FAIL assertion",
  });
  t.match(resultFor(report, "of_property"), {
    expected: "3",
    actual: "2",
    frames: [{ file: "src/stock/shelf.py", source: ">>> Cart().size" }],
  });
});
