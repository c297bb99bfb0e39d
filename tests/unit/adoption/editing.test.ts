import { readFileSync } from "node:fs";
import t from "tap";
import { planDeclare } from "../../../src/commands/declare/plan.js";
import { callLocator } from "../../../src/commands/migrate/locate.js";
import { migrate } from "../../../src/commands/migrate/migrate.js";
import { planRename, rename } from "../../../src/commands/rename/rename.js";
import { withWriteLock } from "../../../src/project/writing/lock.js";
import { filesAfter } from "../../../src/session/editing/files.js";
import { CLOSED, opened, pythonTests, read, snapshot } from "../../support/adoption.js";
import { checks, contracts } from "../../support/blocks.js";
import { Project } from "../../support/project.js";

const FORMS = {
  crlf: (text: string) => Buffer.from(text.replaceAll("\n", "\r\n")),
  cr: (text: string) => Buffer.from(text.replaceAll("\n", "\r")),
  bom: (text: string) => Buffer.from(`\uFEFF${text}`),
  utf16: (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  latin1: (text: string) => Buffer.from(text, "latin1"),
};
const PROMISE = { in: "src/app.py", given: "a case", then: "a result" };

async function declared(project: Project, request: object) {
  const read = await opened(project).project();
  const plan = await planDeclare(read, {
    id: "more",
    promise: PROMISE,
    test: "",
    mayGrowBaseline: true,
    ...request,
  });
  await withWriteLock(read.root, ({ save }) => save(filesAfter(read.tree, plan.edits)));
  return plan;
}

t.test("migrate, declare and rename edit every saved form as they edit a clean file", async (t) => {
  const files = {
    "src/app.py": `# café\n${contracts("#", { id: "promise", given: "é", call: "test_a.test_é" })}`,
    "test_a.py": pythonTests("test_é", "test_b", "test_c"),
    "msdmd.baseline":
      "call-in-contract promise\nundeclared-check test_a.py test_b\nundeclared-check test_a.py test_c # é\n",
    "msdmd.json": '{\n"waivers": {"changes": {"é": "é", "promise": "é"}}}\n',
  };
  async function edited(save: (text: string) => Buffer) {
    const project = new Project(
      Object.fromEntries(Object.entries(files).map(([file, text]) => [file, save(text)])),
    );
    await migrate(opened(project), true);
    await declared(project, { test: "test_a.py::test_b" });
    await rename(opened(project), "promise", "renamed");
    return Object.keys(files).map((file) => readFileSync(project.path(file)));
  }
  const clean = (await edited((text) => Buffer.from(text))).map(String);
  t.match(clean, [
    /id: renamed\n[^]*id: more\n/,
    /proves: renamed\n[^]*proves: more\n/,
    /^undeclared-check test_a.py test_c # é\n$/,
    /"renamed"/,
  ]);
  for (const [name, save] of Object.entries(FORMS)) t.same(await edited(save), clean.map(save), name);
});

t.test("a call in the older form is found by paths alone", async (t) => {
  const files = [
    "pkg/__init__.py",
    "pkg/checks.py",
    "src/lib/checks.py",
    "a/deep/one.py",
    "b/deep/one.py",
    "web/a.test.ts",
    "svc/tests/t.py",
  ];
  const locate = (call: string) => Object.values(callLocator(files, ["src"])(call, "svc/app.py")).join(" ");
  const answers = {
    "pkg.checks.test_a": "pkg/checks.py test_a",
    "pkg.checks.TestA.test_a": "pkg/checks.py TestA.test_a",
    "pkg.checks:test_a": "pkg/checks.py test_a",
    "pkg.test_a()": "pkg/__init__.py test_a",
    "lib.checks.test_a": "src/lib/checks.py test_a",
    "tests.t.test_a": "svc/tests/t.py test_a",
    "./pkg/checks.py::TestA::test_a": "pkg/checks.py TestA.test_a",
    "tests\\t.py#test_a": "svc/tests/t.py test_a",
    "web/a.test.ts#adds 1.5 # twice": "web/a.test.ts adds 1.5 # twice",
    "self::test_a": "svc/app.py test_a",
  };
  for (const [call, answer] of Object.entries(answers)) t.equal(locate(call), answer, call);
  t.match(["deep.one.test_a", "../outside.py#test_a", "test_a", "hmmm"].map(locate), [
    /could mean a\/deep\/one.py or b\/deep\/one.py/,
    /reads no file/,
    /names no module or file/,
    /names no test/,
  ]);
});

t.test(
  "declare fills in a scaffolded entry, joins a finished one, and keeps text inside its comment",
  async (t) => {
    const open = { id: "test_b", proves: "hmmm", mutates: "hmmm" };
    const tests = (...entries) => checks("#", ...entries) + pythonTests("test_promise", "test_b");
    const project = new Project({ ...CLOSED, "tests/test_app.py": tests("test_promise", open) });
    const promise = { ...PROMISE, given: "a\nimport os\u2028case" };
    const { contract } = await declared(project, {
      promise,
      test: "tests/test_app.py::test_b",
      mutates: "none",
    });
    await declared(project, { promise: undefined, test: "tests/test_app.py::self::test_promise" });
    t.equal(contract.fields.given, "a import os case");
    t.equal(
      read(project, "tests/test_app.py"),
      tests({ id: "test_promise", proves: "promise, more" }, { id: "test_b", proves: "more" }),
    );
  },
);

t.test("what cannot be done is refused, and nothing is written", async (t) => {
  const project = new Project({
    ...CLOSED,
    "README.md": "",
    "twins.py": contracts("#", "twin", "twin", "hidden"),
    "test_open.py": "# === CHECKS ===\n# proves: hidden\n",
  });
  const before = snapshot(project);
  const test = "tests/test_app.py::test_promise";
  const requests: [object, RegExp][] = [
    [{ test: "tests/test_app.py::test_promis" }, /did you mean self::test_promise/],
    [{ test: "tests/test_app.py" }, /needs FILE::CALL/],
    [{ test: "../test_app.py::test_promise" }, /has no file/],
    [{ test: "test_open.py::test_a" }, /mend that first/],
    [{ test, id: "promise" }, /already declared at src\/app.py:2/],
    [{ test, id: "two words" }, /cannot be an id/],
    [{ test, promise: { ...PROMISE, in: "README.md" } }, /does not read README.md/],
    [{ test, promise: { ...PROMISE, then: " " } }, /--then needs a value/],
  ];
  for (const [request, message] of requests) await t.rejects(declared(project, request), message);
  const renames: [string, string, RegExp][] = [
    ["promis", "other", /did you mean promise/],
    ["promise", "test_promise", /already declared/],
    ["promise", "a,b", /cannot be an id/],
    ["twin", "other", /cannot be told apart/],
    ["hidden", "other", /so that no reference is missed/],
  ];
  for (const [from, to, message] of renames) await t.rejects(rename(opened(project), from, to), message);
  t.same(snapshot(project), before);
});

t.test("a check's rename is planned with positions, in a doc comment too", async (t) => {
  const project = new Project({
    "a.test.js": `/**\n${checks(" *", "check_a")} */\nexport function check_a() {}\n`,
    "msdmd.json": '{"waivers": {"skipped": {"check_a": "slow"}}}',
  });
  const { edits } = await planRename(await opened(project).project(), "check_a", "check_b");
  const at = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });
  t.same(edits, [
    { file: "a.test.js", edits: [{ range: at(2, 7, 14), newText: "check_b" }] },
    { file: "msdmd.json", edits: [{ range: at(0, 25, 34), newText: '"check_b"' }] },
  ]);
});
