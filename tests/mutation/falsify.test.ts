import { readFileSync, renameSync } from "node:fs";
import t from "tap";
import { parse } from "yaml";
import { committed, doubling, javascriptPair } from "../support/mutation.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const CLAMP = `exports.clamp = (n) => {
  if (n < 0) {
    return 0;
  }
  if (n > 9) {
    return 0;
  }
  return n;
};
`;
const clamping = () =>
  committed(new Project(javascriptPair("clamp", CLAMP, "assert.equal(subject.clamp(-5), 0);")));
const read = (project: Project, file: string) => readFileSync(project.path(file), "utf8");
const recorded = (project: Project, id: string) => parse(read(project, `msdmd.falsifiers/${id}.yaml`));

t.test("a caught falsifier earns the rung at once, and what cannot be recorded is refused", async (t) => {
  const project = doubling("one");
  const falsify = (...args: string[]) => project.msdmd(["falsify", ...args, "--why", "it triples"]);
  const edit = (file: string, find: string, replace = "3") => [
    "--file",
    file,
    "--find",
    find,
    "--replace",
    replace,
  ];
  const refusals = [
    [["once", ...edit("src/one.js", "2")], /did you mean one/],
    [["one", ...edit("src/one.js", "n")], /more than once/],
    [["one", ...edit("tests/one.test.js", "8")], /a test file/],
    [["one", ...edit("src/one.js", "2"), "--also", "two"], /two under `also`/],
    [["one", "--suggest"], /--why does not go with --suggest/],
  ];
  for (const [args, stderr] of refusals) t.match(falsify(...args), { status: 2, stderr });

  project.write({ "msdmd.falsifiers/one.yaml": "# Kept.\r\n" });
  const { status, ...report } = project.json([
    "falsify",
    "one",
    ...edit("src/one.js", "2"),
    "--why",
    "it: triples",
  ]);
  t.strictSame([status, report.falsifier.status, schemaErrors("falsify", report)], [0, "caught", []]);
  t.strictSame(recorded(project, "one"), [
    { why: "it: triples", edits: [{ file: "src/one.js", find: "2", replace: "3" }] },
  ]);
  t.strictSame(schemaErrors("falsifiers", recorded(project, "one")), []);
  t.match(read(project, "msdmd.falsifiers/one.yaml"), /# Kept\.\r\n/);
  t.match(project.msdmd(["status"]).stdout, /one {2}\[mutation-verified\]/);
});

t.test("--from-diff tries the unstaged edit against the index, and changes no source file", async (t) => {
  const project = clamping();
  const broken = read(project, "src/clamp.js").replace("return 0", "return 1");
  project.write({
    "src/clamp.js": broken,
    "tests/clamp.test.js": `${read(project, "tests/clamp.test.js")}\n`,
  });
  const { status, stdout } = project.msdmd(["falsify", "clamp", "--from-diff", "--why", "the floor is 1"]);
  t.equal(status, 0);
  t.match(stdout, /tests\/clamp\.test\.js is not part[^]*git restore -- src\/clamp\.js/);
  t.equal(read(project, "src/clamp.js"), broken);
  t.strictSame(recorded(project, "clamp")[0].edits, [
    { file: "src/clamp.js", find: "  if (n < 0) {\n    return 0;", replace: "  if (n < 0) {\n    return 1;" },
  ]);
  t.strictSame(project.json(["status"]).receipts, []);
});

t.test("--suggest records nothing and puts an open decision first; --mutant records one", async (t) => {
  const project = clamping();
  const { status, ...report } = project.json(["falsify", "clamp", "--suggest"]);
  t.strictSame([status, schemaErrors("falsify", report), project.git("status", "--porcelain")], [0, [], ""]);
  t.match(report.candidates[0], { status: /survived|unreached/, operator: /condition|comparison|boundary/ });
  t.ok(report.candidates.some((each) => each.status === "killed"));
  const { id } = report.candidates.find(
    ({ status: fate, replacement }) => fate === "unreached" && replacement === "false",
  );
  const result = project.json(["falsify", "clamp", "--mutant", id, "--why", "no ceiling"]);
  t.match(result, { status: 1, falsifier: { status: "missed", message: /never run the edited code/ } });
  t.strictSame(recorded(project, "clamp")[0].edits, [
    { file: "src/clamp.js", find: "if (n > 9) {", replace: "if (false) {" },
  ]);
});

t.test("--refresh follows a formatter and a move, and leaves a rewrite", async (t) => {
  const entry = (id: string, find: string, replace: string) => ({
    [`msdmd.falsifiers/${id}.yaml`]: `# Kept.\n- why: wrong\n  edits:\n    - file: src/${id}.js\n      find: ${find}\n      replace: ${replace}\n`,
  });
  const project = doubling("formatted", "moved", "rewritten").write({
    ...entry("formatted", "(n) => n * 2;", "(n) => n * 3;"),
    ...entry("moved", "n * 2", "n * 3"),
    ...entry("rewritten", "n * 2", "n * 3"),
    "src/bystander.js": "exports.twice = (n) => n * 2;",
  });
  committed(project).write({
    "src/formatted.js": read(project, "src/formatted.js").replace("(n) => n * 2;", "n =>\n  n*2"),
    "src/rewritten.js": read(project, "src/rewritten.js").replace("n * 2", "n + n"),
  });
  t.match(project.json(["falsify", "--refresh", "rewritten"]), { status: 1, refreshed: { length: 0 } });
  renameSync(project.path("src/moved.js"), project.path("src/arrived.js"));
  const { status, ...report } = project.json(["falsify", "--refresh", "formatted", "moved"]);
  t.strictSame([status, schemaErrors("falsify", report)], [0, []]);
  t.strictSame(recorded(project, "formatted")[0].edits, [
    { file: "src/formatted.js", find: "n*2", replace: "n*3" },
  ]);
  t.equal(
    read(project, "msdmd.falsifiers/moved.yaml"),
    Object.values(entry("moved", "n * 2", "n * 3"))[0].replace("moved.js", "arrived.js"),
  );
  t.strictSame(
    project.json(["audit"]).gaps.map(({ kind, id }) => [kind, id]),
    [["stale-falsifier", "rewritten"]],
  );
  t.equal(project.json(["audit", "--staged"]).status, 0);
});
