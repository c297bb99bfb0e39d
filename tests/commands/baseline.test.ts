import { lstatSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import t from "tap";
import { emptyBaseline, keyOf, parseBaseline, printBaseline } from "../../src/audit/baseline/format.js";
import { CLOSED, committed, named, pythonTests, read, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const HEADER = '# msdmd baseline, format 1: gaps accepted for now. A line may end in "# reason".\n';
const GAPPY = {
  "src/app.py": contracts("#", "orphan", { id: "needy", requires: "nothing", then: undefined }),
  "tests/café au lait.test.js": 'test("adds \\"1\\" # 2", () => {});\n',
  "tests/test_app.py": checks("#", { id: "check_lost", proves: "phantom" }) + pythonTests("test_b", "test_a"),
};
const LINES = `missing-field needy then
undeclared-check "tests/café au lait.test.js" "adds \\"1\\" # 2"
undeclared-check tests/test_app.py test_a
undeclared-check tests/test_app.py test_b
unknown-contract check_lost phantom
unknown-requirement needy nothing
unproven-contract needy
unproven-contract orphan
unresolved-call check_lost
`;

t.test("one sorted line for each gap, which moving code does not change", async (t) => {
  const project = new Project(GAPPY);
  const report = project.json(["baseline"]);
  t.same(schemaErrors("baseline", report), []);
  t.equal(read(project, "msdmd.baseline"), HEADER + LINES);
  project.write({ "tests/test_app.py": `\n\n${GAPPY["tests/test_app.py"]}` });
  renameSync(project.path("src/app.py"), project.path("src/moved.py"));
  const audit = project.json(["audit"]);
  t.same([audit.status, audit.violations, schemaErrors("audit", audit)], [0, [], []]);
});

t.test("every saved form reads alike", async (t) => {
  const project = new Project(GAPPY);
  const clean = HEADER + LINES;
  const forms = {
    crlf: clean.replaceAll("\n", "\r\n"),
    cr: clean.replaceAll("\n", "\r"),
    bom: `\uFEFF${clean}`,
    utf16: Buffer.from(`\uFEFF${clean}`, "utf16le"),
    latin1: Buffer.from(clean, "latin1"),
    decomposed: clean.normalize("NFD"),
    reversed: clean.split("\n").reverse().join("\n"),
    headless: LINES.trimEnd(),
    spaced: LINES.replace(
      /^(\S+) (.*)/gm,
      (_, kind, rest) => `\t${kind.toUpperCase()}\u00A0 ${rest}\t#why \n`,
    ),
  };
  for (const [name, content] of Object.entries(forms))
    t.equal(project.write({ "msdmd.baseline": content }).msdmd(["audit"]).status, 0, name);
});

t.test("what cannot be read is named, with its line", async (t) => {
  const project = new Project(GAPPY);
  const faults = {
    "unproven-contrakt orphan": /:2 starts with unproven-contrakt, .*did you mean unproven-contract\?/,
    "unproven-contract orphan because": /:2 must read "unproven-contract CONTRACT"/,
    'undeclared-check a.js "open': /:2 has a stray or unclosed quote/,
    'undeclared-check a.js "\\q"': /:2 has a quoted name that is not a JSON string/,
    "<<<<<<< HEAD": /:2 has merge-conflict markers/,
    "# msdmd baseline, format 2": /:2 is in format 2/,
    "a\0\0\0": /msdmd.baseline is binary/,
  };
  for (const [line, message] of Object.entries(faults))
    t.match(project.write({ "msdmd.baseline": HEADER + line }).msdmd(["audit"]), {
      status: 2,
      stderr: message,
    });
});

t.test("any name survives printing and reading", async (t) => {
  const name = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...'"\\# \n\r\u00A0\uFEFF\u001A'),
      fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
    ),
  });
  const survives = fc.property(name, name, (file, test) => {
    const entry = {
      kind: "undeclared-check" as const,
      names: [file, test],
      reason: 'a "#" b',
      comments: [],
      line: 0,
    };
    const [read, ...others] = parseBaseline(
      printBaseline({ ...emptyBaseline(), entries: [entry] }),
      "refuse",
    ).entries;
    return others.length === 0 && keyOf(read!) === keyOf(entry) && read!.reason === entry.reason;
  });
  t.doesNotThrow(() => fc.assert(survives, { seed: 1, numRuns: 1000 }));
});

t.test("malformed blocks and duplicate ids cannot be recorded, even by editing the file", async (t) => {
  const project = new Project({
    ...CLOSED,
    "src/b.py": contracts("#", "promise", "orphan"),
    "src/c.py": "# === CONTRACTS ===\n",
  });
  const { status, added, unrecorded } = project.json(["baseline"]);
  t.same(
    [status, added, named(unrecorded)],
    [1, ["unproven-contract orphan"], ["duplicate-id promise", "malformed-block src/c.py"]],
  );

  project.write({
    "msdmd.baseline": "unproven-contract orphan\nduplicate-id promise\nmalformed-block src/c.py\n",
  });
  const audit = project.json(["audit"]);
  t.same(named(audit.gaps.filter(({ baselined }) => !baselined)), named(unrecorded));
  t.same(named(audit.violations), [
    "stale-baseline duplicate-id promise",
    "stale-baseline malformed-block src/c.py",
  ]);
});

t.test("--prune adds nothing, and keeps reasons, comments, line ends and a link", async (t) => {
  const project = new Project({ "tests/test_a.py": pythonTests("test_a", "test_c", "test_new") });
  const line = (name: string) => `undeclared-check tests/test_a.py ${name}`;
  const saved = (...lines: string[]) => (HEADER + lines.join("\n") + "\n").replaceAll("\n", "\r\n");
  project.write({
    "config/gaps": saved("# top", line("test_a"), "# legacy", line("test_b"), `${line("test_c")}  # slow`),
  });
  symlinkSync("config/gaps", project.path("msdmd.baseline"));
  const { status, unrecorded } = project.json(["baseline", "--prune"]);
  t.same([status, named(unrecorded)], [1, ["undeclared-check test_new"]]);
  t.equal(
    read(project, "config/gaps"),
    saved("# top", line("test_a"), "# legacy", `${line("test_c")}  # slow`),
  );
  t.ok(lstatSync(project.path("msdmd.baseline")).isSymbolicLink());
  t.match(new Project(CLOSED).msdmd(["baseline", "--prune"]), {
    status: 2,
    stderr: /there is no msdmd.baseline/,
  });
});

t.test("a reason follows its test to another file, and --reason goes on new lines only", async (t) => {
  const project = new Project({ "tests/test_a.py": pythonTests("test_a") });
  project.msdmd(["baseline", "--reason", "from\nbefore"]);
  rmSync(project.path("tests/test_a.py"));
  project
    .write({ "tests/test_b.py": pythonTests("test_a", "test_b") })
    .msdmd(["baseline", "--reason", "rushed"]);
  t.equal(
    read(project, "msdmd.baseline"),
    `${HEADER}undeclared-check tests/test_b.py test_a  # from before\nundeclared-check tests/test_b.py test_b  # rushed\n`,
  );
});

t.test("a syntax error does not get a file's lines pruned", async (t) => {
  const project = new Project({ "tests/test_a.py": pythonTests("test_a") });
  project.msdmd(["baseline"]);
  const { removed, unrecorded } = project
    .write({ "tests/test_a.py": `'''\n${pythonTests("test_a")}` })
    .json(["baseline", "--prune"]);
  t.same([removed, named(unrecorded)], [[], ["unreadable-file tests/test_a.py"]]);
});

t.test("branches that fix different gaps merge, and --prune resolves neighbours", async (t) => {
  const file = (name: string) => `tests/test_${name}.py`;
  const project = repository(
    Object.fromEntries([..."abcde"].map((name) => [file(name), pythonTests("test_it")])),
  );
  project.msdmd(["baseline"]);
  committed(project).git("tag", "start");
  for (const name of "adb") {
    project.git("checkout", "--quiet", "-b", name, "start");
    rmSync(project.path(file(name)));
    project.msdmd(["baseline", "--prune"]);
    committed(project);
  }
  project.git("merge", "--quiet", "--no-edit", "d");
  t.equal(project.msdmd(["audit"]).status, 0);
  t.throws(() => project.git("merge", "--quiet", "--no-edit", "a"));
  t.equal(project.msdmd(["baseline", "--prune"]).status, 0);
  t.equal(
    read(project, "msdmd.baseline"),
    HEADER + [..."ce"].map((name) => `undeclared-check ${file(name)} test_it\n`).join(""),
  );
});

t.test("with nothing declared, a baseline lets the audit pass, and closes no graph", async (t) => {
  const project = new Project();
  mkdirSync(project.path("src"));
  t.equal(project.msdmd(["audit"]).status, 2);
  project.msdmd(["baseline"]);
  t.same(project.msdmd(["audit"]), { status: 0, stdout: "0 contracts, 0 checks, 0 gaps\n", stderr: "" });
});
