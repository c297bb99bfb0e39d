import t from "tap";
import { uniqueEdits } from "../../../src/mutation/falsifiers/widen.js";
import { contractOfFile, falsifierFileOf } from "../../../src/mutation/falsifiers/names.js";
import { erasesResult } from "../../../src/mutation/verifying/erasure.js";
import { invertsCondition } from "../../../src/mutation/verifying/inversion.js";
import { contracts } from "../../support/blocks.js";
import { falsified, falsifierGapsIn, projectIn } from "../../support/falsifiers.js";

const SOURCE = { "a.js": `${contracts("//", "a")}const café = 0.10;\n` };
const ENTRY = "- why: dearer\n  edits:\n    - file: ./a.js\n      find: café = 0.10\n      replace: 0.20\n";

t.test("an id and its file's name lead to each other", async (t) => {
  const ids = ["plain_id-1.2", "pay/refund", "../up", "50%", "café", "nul"];
  const names = ["plain_id-1.2", "pay%2Frefund", "%2E.%2Fup", "50%25", "caf%C3%A9", "%6Eul"];
  t.strictSame(
    ids.map(falsifierFileOf),
    names.map((name) => `msdmd.falsifiers/${name}.yaml`),
  );
  t.strictSame(ids.map(falsifierFileOf).map(contractOfFile), ids);
});

t.test("a file gives the same falsifier however it was saved", async (t) => {
  const crlf = ENTRY.replaceAll("\n", "\r\n");
  for (const saved of [
    ENTRY,
    crlf,
    `\uFEFF${ENTRY}`,
    Buffer.from(`\uFEFF${crlf}`, "utf16le"),
    Buffer.from(ENTRY, "latin1"),
  ]) {
    const { falsifiers } = await projectIn({ ...SOURCE, "msdmd.falsifiers/a.yaml": saved });
    t.strictSame(falsifiers.get("a")[0].edits, [
      { file: "a.js", find: "café = 0.10", replace: "0.20", line: 3 },
    ]);
  }
});

t.test("a malformed file is one gap, with its line and cause", async (t) => {
  const cases = [
    ["a.yaml", "# nothing\n", 1, /is empty/],
    ["a.yaml", "[]", 1, /is empty/],
    ["a.yaml", "why: no list", 1, /holds no list/],
    ["a.yaml", ENTRY.replace("replace", "replce"), 5, /unknown key "replce"/],
    ["a.yaml", ENTRY.replace("0.20", "[0]"), 5, /does not read as text/],
    ["a.yaml", ENTRY.replace("0.20", "!done"), 5, /not valid YAML/],
    ["a.yaml", ENTRY.replace("0.20", "&mask"), 5, /does not read as text/],
    ["a.yaml", ENTRY.replace("0.20", "café = 0.10"), 3, /changes nothing/],
    ["a.yaml", ENTRY.replace("  edits", "\tedits"), 2, /not valid YAML/],
    ["a.yaml", `${ENTRY}    - { file: a.js, find: "0.10", replace: "1" }\n`, 3, /overlap/],
    ["a.yaml", `${ENTRY}  also: [b]\n`, 1, /names b under `also`/],
    ["b.yaml", ENTRY, 1, /names no contract/],
    ["a.yml", ENTRY, 1, /not read under this name/],
  ];
  for (const [name, text, line, message] of cases) {
    const gaps = await falsifierGapsIn({ ...SOURCE, [`msdmd.falsifiers/${name}`]: text });
    t.match([gaps.length, gaps[0]], [1, { kind: "malformed-falsifier", line, message }], text);
  }
});

t.test("what erases a result, and what gives a wrong one", async (t) => {
  const javascript =
    "function f(n) {\n  if (n < 0) return 'low';\n  const rest = n - 1;\n  return rest * 2;\n}\n";
  const python = "def f(n):\n    if n < 0:\n        return 'low'\n    rest = n - 1\n    return rest * 2\n";
  const erases = (text: string, find: string, replace: string, sawNothing = false) =>
    erasesResult(falsified(text === python ? "a.py" : "a.js", text, find, replace).files, sawNothing);
  const erasing = [
    [javascript, "rest * 2", "undefined"],
    [javascript, "rest * 2", "[]"],
    [javascript, "return rest", "rest", true],
    [javascript, "f(n) {", "f(n) { return;", true],
    [javascript, "n - 1", "null", true],
    [javascript, javascript.slice(16, -2), ""],
    [python, "rest * 2", "None"],
    [python, python.slice(14), "pass\n"],
  ];
  const wrong = [
    [javascript, "* 2", "* 3", true],
    [javascript, "  if (n < 0) return 'low';\n", "", true],
    [javascript, "const rest", "if (n > 99) return null;\n  const rest", true],
    [python, "    if n < 0:\n        return 'low'\n", "", true],
    ["const open = all.filter((each) => each.isOpen);\n", ".filter((each) => each.isOpen)", "", true],
    ["if (bad) {\n  log();\n  return 'bad';\n}\nreturn 'ok';\n", "return 'bad';", ""],
    [python, "return 'low'", "pass", true],
  ];
  t.strictSame(
    erasing.filter((each) => !erases(...each)),
    [],
  );
  t.strictSame(
    wrong.filter((each) => erases(...each)),
    [],
  );
});

t.test("widened edits apply once each, and give the changed text", async (t) => {
  const text = "a\nx\na\nx\na\ny";
  for (let start = 0; start <= text.length; start++) {
    const changes = [{ start, end: Math.min(start + 1, text.length), replacement: "Q\n" }];
    const [{ find, replace }] = uniqueEdits("a.txt", text, changes);
    t.equal(text.indexOf(find), text.lastIndexOf(find));
    t.equal(text.replace(find, replace), `${text.slice(0, start)}Q\n${text.slice(start + 1)}`);
  }
});

t.test("what inverts a whole condition, and what changes it for some inputs", async (t) => {
  const inverts = ([text, find, replace]: string[]) =>
    invertsCondition(falsified("a", text, find, replace).files);
  const inverting = [
    ["if (cents > rest(a)) {", " > ", " <= "],
    ["if (!isOpen(a && b)) return;", "!", ""],
    ["if (a && b) stop();", "a && b", "!(a && b)"],
    ["elif name not in known:", "not ", ""],
    ["if any(a or b for a in c):", "any", "not any"],
    ["[a for a in b if key(a) > after]", ">", "<="],
    ["if err != nil {", "!=", "=="],
  ];
  const narrower = [
    ["if (cents > limit) {", ">", ">="],
    ["if (cents > limit) {", "cents > limit", "false"],
    ["if (a > b && c) {", ">", "<="],
    ["if (a.some((x) => x === b)) {", "===", "!=="],
    ["if (a) return b > c;", ">", "<="],
    ["if (a > b) return 1;", "> b) return 1", "<= b) return 2"],
  ];
  t.strictSame([inverting.filter((each) => !inverts(each)), narrower.filter(inverts)], [[], []]);
});
