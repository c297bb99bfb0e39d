import t from "tap";
import { applyEdits } from "../../../src/mutation/text-edits.js";
import { differences, hunksOf } from "../../../src/session/undoing/hunks.js";
import { partsOf } from "../../../src/session/undoing/parts.js";
import { intentOf } from "../../../src/session/undoing/subjects.js";

const isInert = async (file: string, before: string, after: string) =>
  (await hunksOf({ file, before: `${before}\n`, after: `${after}\n` })).every((hunk) => hunk.isInert);

t.test("comments, types and layout are inert, and nothing else is", async (t) => {
  const plain = "def f(a, b=1):\n    return g(a, 'x')";
  const cases: [boolean, string, string, string][] = [
    [
      true,
      "a.py",
      plain,
      'def f(a: dict[str, int], b: int = 1) -> str:\n    """Doc."""\n    return g(\n        a,  # why\n        "x",\n    )',
    ],
    [true, "a.py", "x = 1", "import typing as t\nif t.TYPE_CHECKING:\n    import os\ny: int\nx: int = 1"],
    [true, "a.py", plain, `@overload\ndef f(a: int): ...\n${plain}`],
    [false, "a.py", plain, plain.replace("b=1", "b: int = 2")],
    [false, "a.py", "if a:\n    b()\nc()", "if a:\n    b()\n    c()"],
    [false, "a.py", "x = '# a'", "x = '# b'"],
    [false, "a.py", "x = (a)", "x = (a,)"],
    [false, "a.py", "def f(key=lambda a: a.x): pass", "def f(key=lambda a: a.y): pass"],
    [false, "a.py", "@dataclass\nclass A:\n    x: int", "@dataclass\nclass A:\n    x: int\n    y: int"],
    [
      true,
      "a.ts",
      "export const f = (a) => a + 'x'",
      'interface A {}\n/** Doc. */\nexport const f = (a: A): string =>\n  a + "x";',
    ],
    [false, "a.ts", "export const f = (a) => a + 1", "export const f = (a) => a + 2"],
    [true, "a.go", "x := f(a)", "// Why.\nx := f( a )"],
  ];
  for (const [expected, file, before, after] of cases)
    t.equal(await isInert(file, before, after), expected, after);
});

t.test("the differences between two texts turn the one into the other", async (t) => {
  const texts = ["", "a\n", "a\n\nb\n", "x\n\ny\n}\n\nz", "a\n}\nb\n\n\nc\n"];
  for (const text of texts)
    for (const other of texts) t.equal(applyEdits(text, differences(text, other)), other);
});

t.test(
  "hunks that share a new name are joined, and only the one that declares it cannot stand alone",
  async (t) => {
    const before =
      "import os\n\ndef f(a):\n    return a\n\ndef g(a):\n    total = a\n    print()\n    return total\n";
    const after = before
      .replace("os\n", "os\nimport math\n")
      .replace("return a\n", "return math.floor(a)\n")
      .replaceAll("total", "sum");
    const change = { file: "a.py", before, after };
    t.strictSame(
      partsOf(await hunksOf(change), [change]).map((part) => [
        part.group.length,
        part.standsAlone,
        part.isDeclaration,
        part.isRenaming,
        part.scope,
      ]),
      [
        [2, false, true, false, ""],
        [2, true, false, false, "/f"],
        [2, false, false, true, "/g"],
        [2, false, false, true, "/g"],
      ],
    );
  },
);

t.test("a subject tells a fix from tidying", async (t) => {
  const subjects = [
    "fix(url): keep the port",
    "Do not close stdout",
    "Fix typo",
    "perf: avoid a copy",
    "Add a flag",
    "Cap it",
  ];
  t.strictSame(
    subjects.map((each) => intentOf(each)),
    ["fix", "fix", "refactoring", "refactoring", "feature", "unknown"],
  );
});
