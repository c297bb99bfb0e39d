// === CHECKS ===
// id: check_unclaimed_contract
//   proves: unclaimed_contract_is_a_gap
//   call: self::a live contract needs a claim, and a deprecated one does not
//   mutates: none
//   cleanup: none
//
// id: check_phantom_claim
//   proves: phantom_claim_is_a_gap
//   call: self::a claim on a contract that does not exist is a gap
//   mutates: none
//   cleanup: none
//
// id: check_undeclared_test
//   proves: undeclared_test_is_a_gap
//   call: self::an undeclared test is a gap, or is counted where configuration excuses it
//   mutates: none
//   cleanup: none
//
// id: check_unresolved_calls
//   proves: call_resolves_only_to_the_callable
//   call: self::a call that cannot be made says why
//   mutates: none
//   cleanup: none
//
// id: check_resolved_calls
//   proves: call_resolves_only_to_the_callable
//   call: self::a call that can be made resolves, and a near miss is named
//   mutates: none
//   cleanup: none
//
// id: check_suite_cover
//   proves: suite_covers_its_own_tests
//   call: self::a suite covers what is inside it, and nothing else
//   mutates: none
//   cleanup: none
//
// id: check_plain_names
//   proves: plain_names_keep_their_tests
//   call: self::an inherited namesake takes no name
//   mutates: none
//   cleanup: none
//
// id: check_surroundings
//   proves: outline_follows_its_surroundings
//   call: self::a cached file follows its base class and its settings
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { brief, graphOf, memoryCache, projectGraphOf } from "../../support/graph.js";

const PROMISE = { "src/a.ts": contracts("//", "promise") };

t.test("a live contract needs a claim, and a deprecated one does not", async (t) => {
  const { gaps } = await graphOf({
    "src/a.ts": contracts(
      "//",
      "promise",
      "orphan",
      { id: "old", deprecated: "replaced" },
      { id: "alive", deprecated: "false" },
    ),
    "tests/a.test.ts": `${checks("//", "checkIt")}export function checkIt() {}`,
  });
  t.strictSame(
    gaps.map(({ kind, message, file, line }) => [kind, message, `${file}:${line}`]),
    [
      ["unproven-contract", "orphan  has no CHECKS entry claiming to prove it", "src/a.ts:5"],
      ["unproven-contract", "alive  has no CHECKS entry claiming to prove it", "src/a.ts:12"],
    ],
  );
});

t.test("a claim on a contract that does not exist is a gap", async (t) => {
  const { gaps } = await graphOf({
    ...PROMISE,
    "tests/test_a.py": `${checks("#", { id: "test_a", proves: "promise, promize, hmmm, far_away, two ids" })}def test_a(): pass`,
  });
  t.strictSame(
    gaps.map(({ kind, message, remedy }) => [kind, message, remedy]),
    [
      ["unknown-contract", "test_a claims unknown contract: promize", "did you mean promise?"],
      [
        "unknown-contract",
        "test_a claims unknown contract: hmmm",
        "name the contract, or declare one beside the code that keeps it",
      ],
      [
        "unknown-contract",
        "test_a claims unknown contract: far_away",
        "declare it in a CONTRACTS block, or correct the id",
      ],
      ["unknown-contract", "test_a claims unknown contract: two ids", "separate ids with commas"],
    ],
  );
});

t.test("an undeclared test is a gap, or is counted where configuration excuses it", async (t) => {
  const files = {
    ...PROMISE,
    "tests/a.test.ts": `${checks("//", "checkIt")}export function checkIt() {}\ntest("it", checkIt);\ntest("extra", () => {});`,
    "tests/test_b.py": "def test_one(): pass\ndef test_two(): pass\ndef helper(): pass",
    "harness/test_c.py": "def test_tooling(): pass",
  };
  const all = await graphOf(files);
  t.strictSame(brief(all.gaps), [
    "undeclared-check extra:10",
    "undeclared-check test_one:1",
    "undeclared-check test_two:2",
  ]);
  t.equal(all.gaps[0].message, "executable check extra has no resolving CHECKS declaration");
  t.strictSame(all.excusedTests, { harness: 1, undeclared: 0 });

  const declaring = await graphOf(files, "declaring-files");
  t.strictSame(brief(declaring.gaps), ["undeclared-check extra:10"]);
  t.strictSame(declaring.excusedTests, { harness: 1, undeclared: 2 });
});

t.test("a call that cannot be made says why", async (t) => {
  const table = [
    ["ts", "self::inner", "function outer() { function inner() {} }", '"inner" is a nested function'],
    [
      "ts",
      "self::steps",
      "function* steps() {}",
      '"steps" is a generator, so calling it would not run its body',
    ],
    [
      "ts",
      "self::title",
      'test("title", function* () {});',
      '"title" is a generator, so calling it would not run its body',
    ],
    [
      "js",
      "self::twice",
      "function twice() {}\nfunction twice() {}",
      '"twice" is defined twice (lines 8, 9)',
    ],
    [
      "ts",
      "self::needs",
      "function needs(a: number) {}",
      '"needs" has required parameters that no framework supplies',
    ],
    ["ts", "self::value", "const value = compute();", '"value" is not a function'],
    [
      "ts",
      "self::same",
      'describe("a", () => test("same", () => {}));\ndescribe("b", () => it("same", () => {}));',
      '"same" is the title or name of more than one test (lines 8, 9)',
    ],
    [
      "ts",
      "self::absent",
      "// function absent() {}\nconst text = `function absent() {}`;",
      'no function "absent" in this file',
    ],
    ["ts", "hmmm", "", "it is hmmm"],
    [
      "py",
      "tests.test_a.test_x",
      "",
      '"tests.test_a.test_x" is a dotted import path, and the audit imports nothing',
    ],
    ["py", "test_x", "", '"test_x" does not start with self::'],
    [
      "py",
      "self::Helper.test_y",
      "class Helper:\n  def test_x(s): pass",
      'no function "Helper.test_y" in this file',
    ],
    [
      "py",
      "self::test_x",
      "class Helper:\n  def test_x(s): pass",
      '"test_x" is not a test method that pytest or unittest would collect',
    ],
    [
      "ts",
      "self::title",
      'function* steps() {}\ntest("title", steps);',
      '"title" is a generator, so calling it would not run its body',
    ],
    ["ts", "self::a title", "", 'no function or test titled "a title" in this file'],
    ["py", "self::tests.test_x", "", '"tests.test_x" is a dotted import path, not a name in this file'],
    ["py", "self::inner", "def outer():\n    def inner(): pass", '"inner" is a nested function'],
    [
      "py",
      "self::test_x",
      "def test_x():\n    if 1:\n        yield",
      '"test_x" is a generator, so calling it would not run its body',
    ],
    ["py", "self::test_x", "def test_x(): pass\ntest_x = None", '"test_x" is defined twice (lines 8, 9)'],
    [
      "py",
      "self::test_x",
      "class TestA:\n  def test_x(s): pass\nclass TestB:\n  def test_x(s): pass",
      'more than one method is named "test_x" (lines 9, 11)',
    ],
    ["py", "self::test_x", "@pytest.fixture\ndef test_x(): pass", '"test_x" is a fixture, not a test'],
    [
      "py",
      "self::Helper.test_x",
      "class Helper:\n  def test_x(s): pass",
      '"Helper.test_x" is not a test method that pytest or unittest would collect',
    ],
  ];
  for (const [extension, call, code, reason] of table) {
    const text = checks(extension === "py" ? "#" : "//", { id: "witness", call }) + code;
    const graph = await graphOf({ ...PROMISE, [`harness/a.${extension}`]: text });
    t.strictSame(
      graph.gaps.map(({ kind, message }) => [kind, message]),
      [["unresolved-call", `witness call does not resolve: ${reason}`]],
    );
    t.equal(graph.checks[0].target, undefined);
  }
});

// Without this, a resolver that refused every call would keep the promise.
t.test("a call that can be made resolves, and a near miss is named", async (t) => {
  const table = [
    ["ts", "plain", "function plain() {}\nfunction outer() { function plain() {} }", "function plain"],
    ["ts", "a title", 'test(" a title ", () => {});', "registration  a title "],
    ["ts", "needs", 'function needs(t) {}\ntest("supplied", needs);', "registration needs"],
    ["ts", "made", 'const made = make();\ntest("supplied", made);', "registration made"],
    ["ts", "both", 'function both() {}\ntest("both", both);', "registration both"],
    ["ts", "wrapped", 'function wrapped() {}\ntest("other", () => wrapped());', "function wrapped"],
    [
      "py",
      " test_x",
      "class TestA:\n  def test_x(s): pass\nclass Helper:\n  def test_x(s): pass",
      "function TestA.test_x",
    ],
    ["ts", "plane", "function plain() {}\nfunction* planes() {}", "did you mean self::plain?"],
    ["ts", "a titel", 'test("a title", () => {});', "did you mean self::a title?"],
  ];
  for (const [extension, name, code, expected] of table) {
    const text = checks(extension === "py" ? "#" : "//", { id: "witness", call: `self::${name}` }) + code;
    const graph = await graphOf({ ...PROMISE, [`harness/a.${extension}`]: text });
    const { target } = graph.checks[0];
    const targets = target ? [`${target.type} ${target.name}`] : [];
    t.strictSame([...targets, ...graph.gaps.map(({ remedy }) => remedy)], [expected]);
  }
});

t.test("a suite covers what is inside it, and nothing else", async (t) => {
  const { gaps } = await graphOf({
    ...PROMISE,
    "tests/a.test.js": `${checks("//", { id: "a", call: "self::cart" })}
      function laws() { it("shared", () => {}); }
      describe("cart", () => { it(title, () => {}); describe("deep", () => { it("one", () => {}); laws(); }); });
      describe("cart again", () => { it("outside", () => {}); });`,
    "tests/test_b.py": `${checks("#", { id: "b", call: "self::TestA" })}class TestA:\n  def test_x(s): pass\nclass TestAb(TestA): pass`,
  });
  t.strictSame(
    gaps.map(({ id }) => id),
    ["outside", "TestAb.test_x"],
  );
});

t.test("an inherited namesake takes no name", async (t) => {
  const graph = await projectGraphOf({
    ...PROMISE,
    "base.py": "class Base:\n  def test_x(s): pass",
    "test_a.py": `${checks("#", "test_x")}from base import Base\nclass TestA(Base): pass\nclass TestB:\n  def test_x(s): pass`,
  });
  t.equal(graph.checks[0].target?.name, "TestB.test_x");
  t.strictSame(brief(graph.gaps), ["undeclared-check TestA.test_x:9"]);
});

t.test("a cached file follows its base class and its settings", async (t) => {
  const cache = memoryCache();
  const own = { "test_a.py": "from base import Base\nclass TestA(Base):\n  def check_it(s): pass" };
  const testsWith = async (files: Record<string, string>) =>
    (await projectGraphOf({ ...own, ...files }, cache)).gaps.map(({ id }) => id);
  const base = (name: string) => ({ "base.py": `class Base:\n  def ${name}(s): pass` });
  t.strictSame(await testsWith(base("test_one")), ["TestA.test_one"]);
  t.strictSame(await testsWith(base("test_two")), ["TestA.test_two"]);
  t.strictSame(await testsWith({ "pytest.ini": "[pytest]\npython_functions = check_" }), ["TestA.check_it"]);
  t.strictSame(await testsWith({}), []);
});
