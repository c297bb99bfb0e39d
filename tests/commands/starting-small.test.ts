import { spawnSync } from "node:child_process";
import t from "tap";
import {
  commit,
  committed,
  named,
  onFullDisk,
  pythonTests,
  read,
  repository,
  snapshot,
} from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { CLI, Project, userEnvironment } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const SHOP = {
  "src/cart.js": "exports.total = (a, b) => a + b;\n",
  "src/other.js": "exports.other = 1;\n",
  "tests/cart.test.js": `const { test } = require("node:test");
const assert = require("node:assert");
test("adds", () => assert.equal(require("../src/cart.js").total(1, 2), 3));
test("fails", () => assert.equal(1, 2));
`,
};
const declaring = (id: string, source: string, title: string) =>
  `declare|${id}|--in|${source}|--given|two prices|--then|their sum|--test|tests/cart.test.js::${title}`.split(
    "|",
  );

function onTerminal(project: Project, args: string[], input: string) {
  const spawning = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", process.execPath, CLI, ...args];
  return spawnSync("python3", spawning, {
    cwd: project.root,
    env: userEnvironment(),
    encoding: "utf8",
    input,
  }).stdout;
}

t.test("declare writes, runs and leaves a commit that the hook and --against pass", async (t) => {
  for (const undeclared of ["all", "declaring-files", "none"]) {
    const project = repository({ ...SHOP, "msdmd.json": JSON.stringify({ undeclared }) });
    project.msdmd(["init", "--yes"]);
    const report = committed(project).json(declaring("cart_adds", "src/cart.js", "adds"));
    t.same([report.status, report.results[0].outcome, schemaErrors("declare", report)], [0, "PASS", []]);
    project.git("add", "--all");
    t.match(commit(project), { accepted: true, stderr: /^1 contract, 1 check, [^\n]*\n$/ }, undeclared);
    t.same(named(project.json(["audit", "--against", "HEAD~1"]).violations), [], undeclared);
  }
});

t.test("declare asks on a terminal, and status can require a rung of a part", async (t) => {
  const project = new Project({ ...SHOP, "msdmd.json": '{"undeclared": "none"}' });
  t.match(project.msdmd(["declare", "cart_adds", "--given", "x"]), {
    status: 2,
    stderr: /needs --in, --then, --test/,
  });
  const answers = "src/cart.js\ntwo prices\ntheir sum\ntests/cart.test.js::adds\n";
  t.match(project.msdmd(declaring("other_fails", "src/other.js", "fails")), {
    status: 1,
    stdout: /^FAIL {2}check_other_fails/m,
  });
  t.match(onTerminal(project, ["declare", "cart_adds", "--class", "money"], answers), /Given: [^]*PASS/);

  const requiring = (...scope: string[]) => ["status", "--require", "test-backed", ...scope];
  const [whole, part] = [project.json(requiring()), project.json(requiring("src/cart.js"))];
  t.same([whole.status, part], [1, { ...whole, ok: true, status: 0 }]);
  t.match(project.msdmd(requiring("--class", "money")), {
    status: 0,
    stdout: /of 1 contract, and earned\n$/,
  });
  t.match(project.msdmd(requiring("src")), { status: 1, stdout: /^BELOW {2}other_fails/m });
  t.match(project.msdmd(requiring("docs")), { status: 2, stderr: /"docs" is not an id/ });
});

t.test("migrate prints a patch, and it and rename write all or nothing", async (t) => {
  const project = repository({
    "app.py": contracts("#", { id: "promise", call: "test_app.test_a" }),
    "test_app.py": pythonTests("test_a") + "# filler\n".repeat(100),
  });
  t.match(
    project.json(["audit"]).gaps.find(({ kind }) => kind === "call-in-contract").remedy,
    /msdmd migrate/,
  );
  const before = snapshot(project);
  const { stdout: patch } = project.msdmd(["migrate"]);
  t.same([onFullDisk(project, ["migrate", "--write"]).status, snapshot(project)], [2, before]);
  const report = project.json(["migrate", "--write"]);
  t.same([report.status, schemaErrors("migrate", report), project.json(["audit"]).closed], [0, [], true]);
  t.equal(spawnSync("git", ["apply", "--reverse", "--check"], { cwd: project.root, input: patch }).status, 0);
  t.same(project.json(["migrate", "--write"]).files, []);

  const falsifier = "- why: it breaks\n  edits: [{file: app.py, find: a case, replace: x}]\n";
  const migrated = snapshot(project.write({ "msdmd.falsifiers/promise.yaml": falsifier }));
  t.same([onFullDisk(project, ["rename", "promise", "kept"]).status, snapshot(project)], [2, migrated]);
  t.same(schemaErrors("rename", project.json(["rename", "promise", "kept"])), []);
  t.equal(read(project, "msdmd.falsifiers/kept.yaml"), falsifier);
});

t.test("a long list is cut short with a count, unless --verbose is given", async (t) => {
  const ids = Array.from({ length: 25 }, (_, number) => `promise_${number}`);
  const project = new Project({ "app.py": contracts("#", ...ids) });
  const gapsIn = (text: string) => text.match(/^GAP/gm)!.length;
  const { stdout } = project.msdmd(["audit", "--report", "text=all.txt"]);
  t.match(stdout, /^ {5}and 5 more gaps; --verbose lists all$/m);
  t.same(
    [stdout, project.msdmd(["audit", "--verbose"]).stdout, read(project, "all.txt")].map(gapsIn),
    [20, 25, 25],
  );
});

t.test("init offers to start small, which needs no baseline and makes no noise", async (t) => {
  const project = repository(SHOP);
  t.match(onTerminal(project, ["init"], "small\n"), /--undeclared none[^]*Wrote 3 files/);
  t.same(JSON.parse(read(project, "msdmd.json")), { undeclared: "none" });
  t.same(project.msdmd(["audit"]), { status: 0, stdout: "0 contracts, 0 checks, 0 gaps\n", stderr: "" });
  t.match(project.json(["init", "--yes", "--undeclared", "all"]).steps[0], {
    action: "manual",
    lines: ['"undeclared": "all"'],
  });
});

t.test("init --agent adds to the servers that are registered, once", async (t) => {
  const own = '{\r\n\t"mcpServers": {\r\n\t\t"own": { "command": "own" }\r\n\t}\r\n}\r\n';
  const project = new Project({ ...SHOP, ".mcp.json": own, "msdmd.json": "{}" });
  project.msdmd(["init", "--yes", "--agent", "--undeclared", "none"]);
  const after = snapshot(project);
  t.same(JSON.parse(read(project, ".mcp.json")).mcpServers, {
    own: { command: "own" },
    msdmd: { command: "msdmd", args: ["mcp"] },
  });
  t.equal(read(project, ".mcp.json").replace(/\t\t"msdmd"[^}]*\},\r\n/, ""), own);
  t.same(JSON.parse(read(project, "msdmd.json")), { undeclared: "none" });
  t.match(read(project, ".claude/skills/msdmd/SKILL.md"), /^---\nname: msdmd\n/);
  project.msdmd(["init", "--yes", "--agent"]);
  t.same(snapshot(project), after);
});

t.test("a first check that is written by hand, and a retitled test, do not stop a commit", async (t) => {
  const file = "tests/cart.test.js";
  for (const undeclared of ["all", "declaring-files"]) {
    const project = repository(SHOP);
    project.msdmd(["init", "--yes", "--undeclared", undeclared]);
    const declared = checks("//", { id: "check_adds", call: "self::adds" }) + SHOP[file];
    committed(project).write({
      "src/other.js": contracts("//", "promise"),
      [file]: `${declared}test("more", () => {});\n`,
    });
    t.notOk(commit(project, ["--all"]).accepted, "a test that is added beside it still does");
    project.write({ [file]: declared });
    t.match(
      commit(project, ["--all"]),
      { accepted: true, stderr: /^WARN {2}msdmd.baseline .*\n.*run `msdmd baseline/ },
      undeclared,
    );
  }
  const project = repository(SHOP);
  project.msdmd(["baseline", "--reason", "from before"]);
  committed(committed(project).write({ [file]: SHOP[file].replace('"adds"', '"sums"') })).msdmd(["baseline"]);
  t.match(read(project, "msdmd.baseline"), /sums {2}# from before$/m);
  t.equal(project.msdmd(["audit", "--against", "HEAD~1"]).status, 0);
});

t.test(
  "the summary of a change leads with what it did, and with the rungs that receipts can show",
  async (t) => {
    const project = repository({ ...SHOP, "msdmd.json": '{"undeclared": "none"}' });
    project.msdmd(declaring("cart_adds", "src/cart.js", "adds"));
    project.msdmd(declaring("other_fails", "src/other.js", "fails"));
    project.msdmd(["run"]);
    const edit = (file: string, from: string, to: string) =>
      project.write({ [file]: read(project, file).replace(from, to) });
    const summary = () => project.msdmd(["audit", "--against", "HEAD", "--format", "markdown"]).stdout;
    committed(project);
    edit("src/cart.js", "a + b", "a - b");
    edit("src/other.js", "their sum", "*less*");
    edit("tests/cart.test.js", "equal(1, 2)", "equal(2, 2)");
    t.match(
      summary(),
      /^## .*\n\n### What this change did\n\n- \*\*Promises reworded: 1\*\*\n {2}- `other_fails: .*`\n\nFor 2 promises it is not known/,
    );
    project.msdmd(["run"]);
    t.match(
      summary(),
      /rose: 1\*\*\n {2}- `other_fails: from \[implemented-prototype\] to \[test-backed\]`\n.*fell: 1\*\*\n {2}- `cart_adds: /,
    );
    const report = project.json(["audit", "--against", "HEAD"]);
    t.same([report.against.unknownRungs, schemaErrors("audit", report)], [0, []]);
  },
);

t.test("declare asks for a falsifier only where the contract has none", async (t) => {
  const project = new Project({ ...SHOP, "msdmd.json": '{"undeclared": "none"}' });
  t.match(project.msdmd(declaring("cart_adds", "src/cart.js", "adds")).stdout, "it has no falsifier");
  project.write({
    "msdmd.falsifiers/cart_adds.yaml":
      "- { file: src/cart.js, find: a + b, replace: a - b, why: subtracts }\n",
    "tests/more.test.js": 'require("node:test").test("more", () => {});\n',
  });
  t.match(project.msdmd(["declare", "cart_adds", "--test", "tests/more.test.js::more"]), {
    status: 0,
    stdout: /`msdmd mutate --quick cart_adds` tries its falsifiers/,
  });
});
