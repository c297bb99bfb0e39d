import t from "tap";
import { callsOffered } from "../../../src/audit/calls/file-tests.js";
import { checksIn } from "../../../src/audit/file-checks.js";
import { isNamedBy } from "../../../src/model/test-id.js";
import { checks, contracts } from "../../support/blocks.js";
import { memoryCache, projectGraphOf, sourcesOf } from "../../support/graph.js";

const PROMISE = { "src/a.ts": contracts("//", { id: "promise", deprecated: "yes" }) };
const declaring = (...calls: string[]) =>
  checks("//", ...calls.map((call, at) => ({ id: `check_${at}`, call: `self::${call}` })));
const gapsIn = async (files: Record<string, string>) =>
  (await projectGraphOf({ ...PROMISE, ...files })).gaps.map(({ kind, id }) =>
    kind === "undeclared-check" ? id : kind,
  );
const checksOf = async (file: string, code: string) => checksIn((await sourcesOf({ [file]: code }))[0]);

t.test("a call names a path, or a tail that is unique", async (t) => {
  const { resolver } = await checksOf(
    "a.test.js",
    `it("works", () => {});
    describe("cart", () => {
      describe("net", () => { it("works", () => {}); it("a > b", () => {}); });
      describe("gross", () => { it("works", () => {}); it("works", () => {}); });
    });
    describe("till", () => { describe("net", () => { it("works", () => {}); }); });
    describe.each(rows)("row %s", () => { it(title, () => {}); });
    function laws() { it("holds", () => {}); }
    describe("left", laws);
    describe("right", () => laws());`,
  );
  const table = {
    works: "works@1",
    "cart > net > works": "cart/net/works@3",
    "cart>net>works": "cart/net/works@3",
    "net > a > b": "cart/net/a > b@3",
    "gross > works": "cart/gross/works@4 cart/gross/works@4",
    "till > net": "till/net@6 till/net/works@6",
    "left > holds": "left/holds@8",
    holds: "left/holds@8 right/holds@8",
    "net > works": /more than one test \(lines 3, 6\)/,
    net: /more than one test or suite/,
    "cart > works": /no function or test titled/,
    "row %s": /could not tell/,
  };
  for (const [name, expected] of Object.entries(table)) {
    const found = resolver.resolve(`self::${name}`);
    const text =
      "reason" in found
        ? found.reason
        : found.covers.map(({ names, of }) => `${names.join("/")}@${of.line}`).join(" ");
    if (typeof expected === "string") t.equal(text, expected, name);
    else t.match(text, expected, name);
  }
  const found = resolver.resolve("self::left > holds");
  t.strictSame(
    [
      ["left", "holds"],
      ["right", "holds"],
    ].map((path) => "target" in found && isNamedBy(found.target, { path })),
    [true, false],
  );
});

t.test("a file offers one call for each test and suite", async (t) => {
  const { resolver } = await checksOf(
    "test_a.py",
    "def test_a(): pass\nclass TestB:\n  class TestC:\n    def test_d(s): pass\n  def helper(s): pass",
  );
  t.strictSame(
    callsOffered(resolver).map(({ call }) => call),
    ["self::test_a", "self::TestB", "self::TestC", "self::TestB.TestC.test_d"],
  );
  for (const name of ["TestB > TestC > test_d", "TestC.test_d", "TestB.TestC"])
    t.ok("target" in resolver.resolve(`self::${name}`), name);
});

t.test("a shared test is declared only once every suite that calls it is", async (t) => {
  const files = (...calls: string[]) => ({
    "tests/laws.js":
      'export function laws() { it("holds", () => {}); }\nexport const all = () => { describe("inner", laws); };',
    "tests/a.test.js": `${declaring(...calls)}import { all } from "./laws.js";\ndescribe("a", () => all());\ndescribe("b", all);`,
  });
  t.strictSame(await gapsIn(files("a")), ["holds"]);
  t.strictSame(await gapsIn(files("a", "b")), []);
});

t.test("the remedy for an undeclared test never names a call that would not resolve", async (t) => {
  const { gaps } = await projectGraphOf({
    "a.test.js": `function named() {}
    describe("a", () => { test("works", () => {}); test(title, () => {}); });
    describe("b", () => { test("works", named); });
    for (const row of rows) test(row.title, () => {});
    test("alone", () => {});`,
  });
  t.strictSame(
    gaps.map(({ id, remedy }) => [id, /self::[^"]+|test\.each/.exec(remedy)?.[0]]),
    [
      ["works", "self::a > works"],
      ["title", "self::a"],
      ["works", "self::b > works"],
      ["row.title", "test.each"],
      ["alone", "self::alone"],
    ],
  );
});

t.test("a formatter renames no gap of a computed title, and changes no fingerprint", async (t) => {
  const ids = ['"case "+show(n)', "`a, b ${n+1}`"];
  t.strictSame(
    await gapsIn({ "a.test.js": "test('case '+show(n), () => {});\ntest(`a, b ${n+1}`, () => {});" }),
    ids,
  );
  t.strictSame(
    await gapsIn({
      "a.test.js": 'test("case " +\n show(\n n,\n ), () => {});\ntest(`a, b ${\n n + 1\n}`, () => {});',
    }),
    ids,
  );
  const samples = {
    "a.test.js": `test("a", () => { f('x', 1) });\ntest("b", () => {\n  f("x", 1,);\n});\ntest("c", () => { f("x", 2) });`,
    "test_a.py": `def test_a(): f('x', 1)\ndef test_b():\n    f("x",\n      1)\ndef test_c(): f("x", 2)`,
  };
  for (const [file, code] of Object.entries(samples)) {
    const [a, b, c] = (await checksOf(file, code)).tests.map(({ fingerprint }) => fingerprint);
    t.strictSame([a === b, a === c], [true, false], file);
  }
});

t.test("a test function is followed through aliases and other files", async (t) => {
  const graph = await projectGraphOf({
    "src/testing/base.ts":
      'import { test as base } from "vitest";\nexport const dbTest = base.extend({});\nexport default dbTest;\nexport function route(path, handler) {}',
    "src/testing/index.ts":
      'export * from "./base.js";\nexport * from "./index.js";\nexport { describe as group } from "vitest";',
    "tests/common.cjs": 'module.exports = { spec: require("node:test").it };',
    "tests/a.test.ts": `import first, { dbTest as test, route } from "../src/testing/base.js";
      import { dbTest, group } from "@/testing";
      import * as all from "../src/testing";
      const maybe = isLinux ? dbTest : dbTest.skip;
      first("default", () => {});
      test("aliased", () => {});
      group("suite", () => { dbTest.each(rows)("table %s", () => {}); });
      all.dbTest("namespace", () => {});
      maybe("conditional", () => {});
      route("/no/test", () => {});`,
    "tests/b.test.cjs": 'const { spec } = require("./common.cjs");\nspec("required", () => {});',
    "test/c.js":
      'context("when", () => { const slow = it.skip; specify("mocha", () => {}); slow("local", () => {}); });',
    "test/d.js": 'import { context, specify } from "other";\nspecify("no test", () => {});',
  });
  t.strictSame(
    graph.gaps.map(({ id }) => id),
    ["mocha", "local", "default", "aliased", "table %s", "namespace", "conditional", "required"],
  );
});

t.test("Python's tests are followed through bases, imports and assignments", async (t) => {
  const files = {
    "src/shop/__init__.py": "",
    "src/shop/testing/__init__.py": "from .cases import *",
    "src/shop/testing/cases.py":
      "from unittest import TestCase as Case_\nfrom . import Root\nclass Root(Case_): pass\ndef maker(n):\n  def run(): pass\n  return run",
    "tests/__init__.py": "",
    "tests/mixins.py":
      "class Laws:\n  def test_law(s): pass\n  def test_gone(s): pass\nclass TestShared:\n  def test_it(s): pass",
    "tests/test_a.py": `import functools, json
from shop import testing
from shop.testing import maker
from . import mixins
from .mixins import (Laws as Rules,  # a comment
  TestShared)
class Cart(testing.Root, Rules):
    test_gone = None
    test_made = maker(1)
class Plain(mixins.Laws): pass
class TestGone(Rules): pass
del TestGone
def load(): return [1]
test_data = load()
test_client = Client(app)
test_json = json.loads("1")
test_partial = functools.partial(load)
test_given = given(integers())(load)
TestMachine = Machine.TestCase
TestTyped = type("TestTyped", (Rules,), {})`,
    "app/tests.py":
      "import unittest\ndef test_odd(n): pass\nclass A(unittest.TestCase):\n  def test_a(s): pass",
  };
  t.strictSame((await gapsIn(files)).sort(), [
    "A.test_a",
    "Cart.test_law",
    "Cart.test_made",
    "TestMachine.runTest",
    "TestShared.test_it",
    "TestTyped.test_gone",
    "TestTyped.test_law",
    "test_given",
    "test_partial",
  ]);
  const cache = memoryCache();
  const [first, second] = [await sourcesOf(files, cache), await sourcesOf(files, cache)];
  t.ok(
    first.every((facts, at) => facts === second[at]),
    "an unchanged project is not read again",
  );
});

t.test("pytest's settings count in each of its files", async (t) => {
  const code = "def test_a(): pass\ndef it_b(): pass\nclass CartSpec:\n  def it_c(s): pass";
  const files = { "spec/check_a.py": code, "spec/test_a.py": code, "other/check_a.py": code };
  const ini =
    "python_files =\r\n\tcheck_*.py\r\n# a comment\r\npython_classes: *Spec\r\npython_functions = it_ 'x y'\r\ntestpaths = ./spe? gone\r\n[other]\r\npython_files = *";
  const toml =
    'python_files = ["check_*.py"]\npython_classes = ["*Spec"]\npython_functions = "it_"\ntestpaths = ["spec/"]';
  const forms = {
    "pytest.ini": `\uFEFF[pytest]\r\n${ini}`,
    ".pytest.ini": `[pytest]\n${ini}`,
    "tox.ini": `[pytest]\n${ini}`,
    "setup.cfg": `[tool:pytest]\n${ini}`,
    "pytest.toml": `[pytest]\n${toml}`,
    "pyproject.toml": `[tool.pytest.ini_options]\n${toml}`,
  };
  for (const [name, text] of [...Object.entries(forms), ["pyproject.toml", `[tool.pytest]\n${toml}`]])
    t.strictSame(await gapsIn({ ...files, [name]: text }), ["it_b", "CartSpec.it_c"], name);
  t.strictSame(
    await gapsIn({ ...files, "tox.ini": forms["tox.ini"], "pytest.ini": "" }),
    ["test_a"],
    "the first wins",
  );
  t.strictSame(
    await gapsIn({ ...files, "tox.ini": forms["tox.ini"], "spec/pytest.ini": "" }),
    ["test_a"],
    "the nearest wins",
  );
  const inherited = {
    "lib/base.py": "class B:\n  def test_b(s): pass",
    "test_c.py": "import base\nclass TestC(base.B): pass",
  };
  t.strictSame(await gapsIn({ ...inherited, "pytest.ini": "[pytest]\npythonpath = ./lib" }), [
    "TestC.test_b",
  ]);
  t.strictSame(await gapsIn({ ...files, "pyproject.toml": "testpaths = [" }), ["unreadable-file", "test_a"]);
});

t.test("a base class is followed through a lazy import", async (t) => {
  for (const [line, base] of [
    ["lazy import base", "base.B"],
    ["lazy from base import B as C", "C"],
  ]) {
    const files = {
      "base.py": "class B:\n  def test_b(s): pass",
      "test_c.py": `${line}\nclass TestC(${base}): pass`,
    };
    t.strictSame(await gapsIn(files), ["TestC.test_b"], line);
  }
});
