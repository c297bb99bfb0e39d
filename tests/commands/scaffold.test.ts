import { chmodSync, statSync } from "node:fs";
import t from "tap";
import { CLOSED, named, pythonTests, read, repository, snapshot } from "../support/adoption.js";
import { checks } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

t.test("without --write it changes nothing, and prints a patch that git applies", async (t) => {
  const files = {
    "tests/test_é a.py": `\uFEFF${pythonTests("test_a").replaceAll("\n", "\r\n")}`,
    "tests/b.test.js": 'test("b", () => {});',
  };
  const [patched, written] = [repository(files), repository(files)];
  const { status, stdout } = patched.msdmd(["scaffold", "tests"]);
  t.same([status, snapshot(patched)], [0, snapshot(written)]);
  patched.git("apply", new Project({ patch: stdout }).path("patch"));
  t.same(schemaErrors("scaffold", written.json(["scaffold", "tests", "--write"])), []);
  t.same(snapshot(patched), snapshot(written));
  t.equal(written.msdmd(["scaffold", "tests", "--write"]).stdout, "Every test is declared already.\n");
});

t.test("entries join a block that is there, and the file keeps its mode", async (t) => {
  const project = new Project({
    ...CLOSED,
    "tests/test_app.py": CLOSED["tests/test_app.py"] + pythonTests("test_more"),
  });
  chmodSync(project.path("tests/test_app.py"), 0o750);
  project.msdmd(["scaffold", "test_app.py", "--write"], {
    cwd: project.write({ "msdmd.json": "{}" }).path("tests"),
  });
  const entry =
    "#\n# id: check_more\n#   proves: hmmm\n#   call: self::test_more\n#   mutates: hmmm\n#   cleanup: hmmm\n";
  t.equal(
    read(project, "tests/test_app.py"),
    CLOSED["tests/test_app.py"].replace("# === END", `${entry}# === END`) + pythonTests("test_more"),
  );
  t.equal(statSync(project.path("tests/test_app.py")).mode & 0o777, 0o750);
  t.same(named(project.json(["audit"]).gaps), ["unknown-contract check_more"]);
});

t.test("a new block goes below what must come first, and above a comment on the code", async (t) => {
  const [python, script] = [pythonTests("test_it"), 'test("it", () => {});\n'];
  const cases: Record<string, [string, string]> = {
    "test_a.py": [
      '#!/usr/bin/env python3\n# coding: utf-8\n"""About.\n\nMore.\n"""\n',
      `from __future__ import annotations\n${python}`,
    ],
    "test_b.py": ["# Licence\n\n", `# The test.\n${python}`],
    "test_c.py": [`"""\n${checks("", "test_old")}"""\n`, python + pythonTests("test_old")],
    "a.test.js": ["/**\n * @jest-environment jsdom\n */\n", script],
    "b.test.ts": ["// Licence\n", `// @ts-expect-error untyped\nimport x from "x";\n${script}`],
    "c.test.js": ["#!/usr/bin/env node\n", `/* a */ const a = \`\n*/\n\`;\n${script}`],
  };
  const project = new Project(
    Object.fromEntries(Object.entries(cases).map(([file, parts]) => [file, parts.join("")])),
  );
  t.equal(project.msdmd(["scaffold", ".", "--write"]).status, 0);
  for (const [file, [above, below]] of Object.entries(cases)) {
    const parts = read(project, file).split(/^(?:#|\/\/) === CHECKS ===[^]*=== END CHECKS ===\n\n/m);
    t.same(parts, [`${above.trimEnd()}\n\n`, below], file);
  }
});

t.test("ids are snake_case, and unique in the project", async (t) => {
  const methods = ["A", "B", "C"]
    .map((name) => `class Test${name}:\n    def test_sum(self): pass\n`)
    .join("");
  const project = new Project({
    "tests/test_cart.py": methods,
    "tests/pay.test.ts":
      'export function testHTTPRefund() {}\ntest("refund", testHTTPRefund);\nit("Crème: 50% off!", () => {});\nit("計算", () => {});\n',
  });
  t.same(
    project
      .json(["scaffold", "tests", "--write"])
      .files.flatMap(({ entries }) => entries.map(({ id, call }) => `${id} ${call}`)),
    [
      "check_http_refund self::testHTTPRefund",
      "check_creme_50_off self::Crème: 50% off!",
      "check_pay self::計算",
      "check_sum self::TestA.test_sum",
      "check_b_sum self::TestB.test_sum",
      "check_c_sum self::TestC.test_sum",
    ],
  );
  t.same(
    project.json(["audit"]).gaps.map(({ kind }) => kind),
    Array(6).fill("unknown-contract"),
  );
});

t.test("tests that no call could name are left, with the reason", async (t) => {
  const titles = ['"twin"', '"twin"', "`case ${1}`", '"two\\nlines"', '"a\\u2028b()"', '"fine"'];
  const project = new Project({ "a.test.js": titles.map((title) => `test(${title}, () => {});\n`).join("") });
  const { status, left, files } = project.json(["scaffold", "a.test.js"]);
  t.same(
    [status, files[0].entries],
    [
      1,
      [
        { id: "check_twin", call: "self::twin" },
        { id: "check_fine", call: "self::fine" },
      ],
    ],
  );
  t.match(
    left.map(({ reason }) => reason),
    [/computed/, /one comment line/, /one comment line/],
  );
});

t.test("what it cannot work on is refused, and nothing is written", async (t) => {
  const project = new Project({
    ...CLOSED,
    "tests/test_a.py": pythonTests("test_a"),
    "tests/test_bad.py": "# === CHECKS ===\n# id: x\n",
  });
  const before = snapshot(project);
  const refusals = {
    "nowhere.py": /there is no file/,
    "..": /outside the project/,
    "src/app.py": /holds no .* test file/,
    "tests/test_bad.py": /test_bad.py:1 has a CHECKS block with no END/,
  };
  for (const [path, stderr] of Object.entries(refusals))
    t.match(project.msdmd(["scaffold", "--write", "tests/test_a.py", path]), { status: 2, stderr });
  t.match(project.msdmd(["scaffold"]), { status: 2, stderr: /name the test files/ });
  t.same(snapshot(project), before);
  const { status, files, left } = project.json(["scaffold", "tests"]);
  t.same(
    [status, files.map(({ file }) => file), left.map(({ name }) => name)],
    [1, ["tests/test_a.py"], ["tests/test_bad.py"]],
    "in a folder, a broken file stops no other",
  );
});

t.test("suites get entries where asked, or where a test cannot be named", async (t) => {
  const project = new Project({
    "tests/laws.js": 'export function laws() { it("holds", () => {}); }\n',
    "tests/a.test.js": `import { laws } from "./laws.js";
      describe("cart", () => {
        describe("net", () => { it("works", () => {}); it(title, () => {}); });
        describe("gross", () => { it("works", () => {}); laws(); });
      });
      it("alone", () => {});\n`,
    "tests/test_b.py": "class TestB:\n    def test_a(self): pass\n    def test_b(self): pass\n",
  });
  const callsFor = (...args: string[]) => {
    const { status, files } = project.json(["scaffold", ...args]);
    return [status, ...files.flatMap(({ entries }) => entries.map(({ call }) => call.slice(6)))];
  };
  t.same(callsFor("tests", "--suites"), [0, "cart", "alone", "TestB"]);
  t.same(callsFor("tests/laws.js"), [1], "an entry in a helper would run nothing");
  t.same(callsFor("tests/a.test.js::net > works", "tests/test_b.py::TestB::test_b"), [
    0,
    "net > works",
    "TestB.test_b",
  ]);
  t.match(project.msdmd(["scaffold", "tests/a.test.js::works"]), { status: 2, stderr: /more than one test/ });
  t.same(callsFor("tests", "--write"), [
    0,
    "net > works",
    "net",
    "gross > works",
    "alone",
    "gross",
    "TestB.test_a",
    "TestB.test_b",
  ]);
  t.same([...new Set(project.json(["audit"]).gaps.map(({ kind }) => kind))], ["unknown-contract"]);
  t.same(callsFor("tests/a.test.js::alone"), [0], "it has its entry");
});
