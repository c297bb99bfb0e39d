import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { graphOf } from "../../support/graph.js";

async function undeclaredIn(file: string, text: string) {
  const { gaps } = await graphOf({ [`tests/${file}`]: text });
  return gaps.map(({ kind, id }) => (kind === "undeclared-check" ? id : kind));
}

t.test("Python's executable checks are what pytest would collect", async (t) => {
  const text = `
import unittest
def test_plain(fixture, other=1): pass
async def testing(): pass
def helper():
    def test_nested(): pass
@pytest.fixture(scope="module")
def test_data(): pass
if sys.platform:
    def test_conditional(): pass
TEXT = """
def test_in_string(): pass
"""
class Mixin:
    def test_inherited(self): pass
class TestCart(Mixin):
    def test_method(self): pass
    def helper(self): pass
    class TestInner:
        def test_inner(self): pass
class TestWithInit:
    def __init__(self): pass
    def test_not_collected(self): pass
class TestOptedOut:
    __test__ = False
    def test_not_collected(self): pass
class Base(unittest.TestCase): pass
class Legacy(
    Base,  # a comment (with brackets)
):
    def test_unit(self): pass
type Pair[T] = tuple[T, T]
def test_generic[T: (int, str)](x: T): f"{x!r:>{f"{"(" * 2}"}} {{ \\N{BULLET}"
def \\
    test_café(): pass
`;
  t.strictSame(await undeclaredIn("test_a.py", text), [
    "test_plain",
    "testing",
    "test_conditional",
    "TestCart.test_inherited",
    "TestCart.test_method",
    "TestCart.TestInner.test_inner",
    "Legacy.test_unit",
    "test_generic",
    "test_café",
  ]);
});

t.test("JavaScript's are exported test… or check… functions, and registrations", async (t) => {
  const text = `
import runner, { describe, it as example } from "node:test";
export function testOne() {}
export const check_two = async () => {};
function later() {}
export { later as checkThree };
export function checkout() {}
export const testData = [1];
function testLocal() {}
runner("registered", testOne);
runner.skip("skipped", () => {});
describe("suite", () => { example(\`inside\`, async (t) => { await t.test("subtest", () => {}); }); });
for (const n of [1]) runner(\`case \${n}\`, () => {});
/x/.test("not a test");
// runner("commented", () => {});
`;
  t.strictSame(await undeclaredIn("a.test.ts", text), [
    "testOne",
    "check_two",
    "checkThree",
    "skipped",
    "inside",
    "`case ${n}`",
  ]);
  const commonJs = `const t = require("tap");
t.test("tapped", (t) => { t.test("subtest", () => {}); });
exports.testOne = () => {};
function checkTwo() {}
module.exports = { checkTwo, testThree() {} };`;
  t.strictSame(await undeclaredIn("a.test.cjs", commonJs), ["tapped", "testOne", "checkTwo", "testThree"]);
  t.strictSame(await undeclaredIn("a.test.js", "test('x', () => {\n"), ["x", "unreadable-file"]);
});

t.test("every callable form resolves", async (t) => {
  const table = [
    ["ts", "f", "function f(a?: number, b = 1, ...c: number[]) {}"],
    ["ts", "f", "function f(): void;\nfunction f(a?: number) {}"],
    ["ts", "f", "const f = (async () => {}) satisfies Check;"],
    [
      "ts",
      "f",
      'import test from "node:test";\nfunction f(t: Context) {}\ntest("title", { timeout: 1 }, f);',
    ],
    ["ts", "a: title, with (signs)", 'it("a: title, with (signs)", () => {});'],
    ["ts", "testF", 'export function testF() {}\ntest("wrapped", () => testF());'],
    [
      "ts",
      "bank",
      'import { witness as bound } from "msdmd/pretense";\nconst bank = bound(model, () => new Bank());',
    ],
    ["py", "TestA.test_x", "class TestA:\n\tdef test_x(self, fixture): pass"],
    ["py", "test_x", "class A(unittest.TestCase):\n    async def test_x(self): pass"],
    [
      "py",
      "test_x",
      "def test_x():\n    def inner(): yield\n    return_yield = 'yield'\ntest_x = wrap(test_x)",
    ],
  ];
  for (const [extension, name, code] of table) {
    const text = checks(extension === "py" ? "#" : "//", { id: "witness", call: `self::${name}` }) + code;
    const { gaps } = await graphOf({
      "src/a.ts": contracts("//", "promise"),
      [`tests/a.${extension}`]: text,
    });
    t.strictSame(gaps, [], code);
  }
});

t.test("a block is data in every kind of string, and is read again after it", async (t) => {
  const c = [
    'const char *s = u8R"x-(\n)"\n@)x-";',
    "char q = '\"'; int n = 1'000; // it's\nauto s = R\"(\n@)\";",
  ];
  const samples: Record<string, string[]> = {
    rs: [
      'br#"\n"\n@"#',
      'cr##"\n"#\n@"##',
      'b"\\"\n@"',
      'fn f<\'a>(c: &\'a u8) { b\'"\'; r"\\"; }\n/* /* */ " */ "\n@"',
    ],
    go: ["r := '`'; s := \"`\"; t := `\n@`"],
    java: ['s = """\n\\"""\n@""";'],
    kt: ['fun `it\'s "`() = """\n${f("""x""")}\n@\\""""', '$$"""\n${\n@"""'],
    swift: ['#"""\n"""\n@"""#', '"""\n\\"""\\(f("\\""))\n@"""', "#/\n@/#"],
    c,
    h: c,
    cpp: c,
    sh: [
      "echo $# ${#a} a#b '\n@'",
      'echo "$(echo ")")\n@"',
      "cat <<A <<-'B-1' # it's\nB-1\nA\n  B-1\n@\tB-1",
      "echo $((1<<n)) $'\\'\n@'",
    ],
    rb: [
      "x = <<~text.strip\n@  text",
      'x = "#{h["a"]}\n@"',
      "s =~ /'/; c = ?\"; x = '\n@'",
      "x = %q{ {}\n@}",
      "x = %(\n@)",
      "x = /\n@/x",
      "a = b / 2 % 3; x = `\n@`",
    ],
    ex: ["x = '''\n@  '''", 'x = ~S"""\n#{\n@"""', 'c = ?"; x = ~s(\n@)', 'x = "#{f("a")}\n@"'],
    lua: ["s = [==[\n]]\n@]==]", "--[[ ' ]] s = [[\n@]]"],
    hs: ["f x' = [sql|\n@|]", 'c = \'"\'; s = """\n@"""'],
    sql: ["select 'it''s\n@';", "select 'c:\\', $a$ $$\n@$a$;", "select E'\\' \n@';", "select q'[it's\n@]';"],
  };
  for (const [extension, codes] of Object.entries(samples)) {
    const marker = /^(?:sh|rb|ex)$/.test(extension) ? "#" : /^(?:lua|hs|sql)$/.test(extension) ? "--" : "//";
    const block = (id: string) => contracts(marker, { id, deprecated: "yes" });
    for (const code of codes) {
      const [sample, again] = [code.replace("@", block("sample")), code.replace("@", "")];
      const graph = await graphOf({ [`src/a.${extension}`]: `${sample}\n${block("real")}${again}\n` });
      t.strictSame(
        [graph.contracts.map(({ id }) => id), graph.gaps],
        [["real"], []],
        `${extension}: ${code}`,
      );
    }
  }
});

t.test("a block under @example declares nothing, and one under another tag does", async (t) => {
  const block = (id: string) => contracts(" *", { id, deprecated: "yes" });
  const text = `/**\n${block("above")} * @example\n${block("sample")} * @remarks\n${block("below")} */\n`;
  for (const file of ["src/a.ts", "src/a.kt"]) {
    const graph = await graphOf({ [file]: text });
    t.strictSame([graph.contracts.map(({ id }) => id), graph.gaps], [["above", "below"], []], file);
  }
});
