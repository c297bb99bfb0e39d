import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import t from "tap";
import { CLOSED, committed, named, pythonTests, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const OLD = "lib/test_old.py";

/** A committed project with one recorded gap. */
function adopted(files = {}) {
  const baseline = `undeclared-check ${OLD} test_old\n`;
  return committed(
    repository({ ...CLOSED, [OLD]: pythonTests("test_old"), "msdmd.baseline": baseline, ...files }),
  );
}

/** The baseline is brought up to date first, so that a plain audit would pass. */
function refusals(project: Project, ref = "HEAD") {
  project.msdmd(["baseline"]);
  const { status, violations } = project.json(["audit", "--against", ref]);
  t.equal(status, violations.length > 0 ? 1 : 0);
  return named(violations);
}

function move(project: Project, from: string, to: string) {
  mkdirSync(dirname(project.path(to)), { recursive: true });
  renameSync(project.path(from), project.path(to));
  return project;
}

const configured = (project: Project, config: object) =>
  project.write({ "msdmd.json": JSON.stringify(config) });

t.test("a baseline may not grow, even by swapping one gap for another", async (t) => {
  t.same(refusals(adopted().write({ [OLD]: pythonTests("test_new") })), [
    `baseline-grew undeclared-check ${OLD} test_new`,
  ]);
  t.same(refusals(adopted().write({ "lib/test_copy.py": pythonTests("test_old") })), [
    "baseline-grew undeclared-check lib/test_copy.py test_old",
  ]);
});

t.test("honest changes pass", async (t) => {
  t.same(
    refusals(move(move(adopted(), OLD, "tests/test_moved.py"), "src/app.py", "src/moved.py")),
    [],
    "moves",
  );
  const scaffolded = adopted();
  scaffolded.msdmd(["scaffold", OLD, "--write"]);
  t.same(refusals(scaffolded), [], "scaffolding a recorded test");
  const fixture = {
    "msdmd.json": '{"exclude": ["fixtures"]}',
    "fixtures/test_a.py": pythonTests("test_old"),
  };
  const edited = { [OLD]: "", "fixtures/test_a.py": pythonTests("test_old", "test_other") };
  t.same(refusals(adopted(fixture).write(edited)), [], "deleting a test that has a namesake out of sight");
  t.same(
    refusals(configured(adopted(), { exclude: ["docs"], timeout: 5 })),
    [],
    "configuration that hides nothing",
  );
  const retired = adopted({ "src/old.py": contracts("#", { id: "old", deprecated: "since 2" }) });
  t.same(refusals(retired.write({ "src/old.py": "" })), [], "removing a deprecated contract");
  const first = committed(
    repository({ [OLD]: pythonTests("test_old"), "tests/test_b.py": pythonTests("test_b") }),
  );
  t.same(refusals(configured(first, { exclude: ["lib"] })), [], "adopting msdmd");
});

t.test("a contract that is deprecated, renamed or excluded", async (t) => {
  const project = adopted({
    "src/more.py": contracts("#", "extra"),
    "msdmd.baseline": "unproven-contract extra\n",
    [OLD]: "",
  });
  t.same(refusals(project.write({ "src/more.py": contracts("#", { id: "extra", deprecated: "yes" }) })), [
    "contract-deprecated extra",
  ]);
  t.same(refusals(project.write({ "src/more.py": contracts("#", "other") })), [
    "contract-removed extra",
    "baseline-grew unproven-contract other",
  ]);
  t.match(
    project.msdmd(["audit", "--against", "HEAD"]).stdout,
    /^REFUSED {2}extra was a live contract, and is gone \(renamed to other\?\)$/m,
  );
  t.same(refusals(configured(project, { exclude: ["src/more.py"] })), ["contract-removed extra"]);
});

t.test("every key of the configuration that can hide a check", async (t) => {
  const project = adopted();
  for (const config of [
    { exclude: ["lib"] },
    { include: ["src", "tests"] },
    { tests: ["tests"] },
    { harness: ["lib"] },
    { undeclared: "declaring-files" },
  ])
    t.same(refusals(configured(project, config)), [`check-hidden ${OLD}`], JSON.stringify(config));
  const arriving = configured(adopted(), { exclude: ["new"] }).write({
    "new/test_a.py": pythonTests("test_a"),
  });
  t.same(refusals(arriving), ["check-hidden new/test_a.py"], "a test that arrives excluded");
});

t.test("hiding a check without touching the configuration", async (t) => {
  for (const to of ["build/test_old.py", "lib/.cache/test_old.py", "lib/old.py", "fixtures/test_other.py"]) {
    const project = adopted({ "msdmd.json": '{"exclude": ["fixtures"]}' });
    t.same(refusals(move(project, OLD, to)), [`check-hidden ${to}`]);
  }
  t.same(refusals(adopted().write({ "lib/pyvenv.cfg": "" })), [`check-hidden ${OLD}`]);
  const ignored = adopted().write({ ".gitignore": "lib\n" });
  ignored.git("rm", "--quiet", "--cached", OLD);
  t.same(refusals(ignored), [`check-hidden ${OLD}`]);
  const declaring = adopted({
    "msdmd.json": '{"undeclared": "declaring-files"}',
    [OLD]: checks("#", "test_old") + pythonTests("test_old"),
  });
  t.same(refusals(declaring.write({ [OLD]: pythonTests("test_old") })), [`check-hidden ${OLD}`]);
});

t.test("a waiver needs a reason, and a broad one serves only the change that brings it", async (t) => {
  const project = adopted().write({ [OLD]: pythonTests("test_old", "test_new") });
  const line = `undeclared-check ${OLD} test_new`;
  const waiving = (key: string, reason: string) =>
    configured(project, { waivers: { changes: { [key]: reason } } });
  for (const reason of ["…", "hmmm", "TODO"])
    t.same(refusals(waiving(line, reason)), [`baseline-grew ${line}`], reason);
  t.match(waiving(line, " ").msdmd(["audit", "--against", "HEAD"]), {
    status: 2,
    stderr: /must not be empty/,
  });
  t.same(refusals(waiving("promise", "unrelated")), [`baseline-grew ${line}`]);
  t.same(refusals(waiving(line, "imported as it is")), []);
  t.same(refusals(waiving("msdmd.baseline", "imported as it is")), []);
  committed(project).write({ [OLD]: pythonTests("test_old", "test_new", "test_third") });
  t.same(refusals(project), [`baseline-grew undeclared-check ${OLD} test_third`]);
  t.same(refusals(configured(project, { exclude: ["lib"], waivers: { changes: { lib: "vendored" } } })), []);
});

t.test("reworded promises are listed, and fail nothing", async (t) => {
  const project = adopted().write({
    "src/app.py": contracts("#", { id: "promise", given: "a   case", then: "less" }),
  });
  const report = project.json(["audit", "--against", "main"]);
  t.same(schemaErrors("audit", report), []);
  t.equal(report.status, 0);
  t.same(report.reworded, [
    {
      id: "promise",
      file: "src/app.py",
      line: 2,
      before: "given: a case; then: a result",
      after: "given: a case; then: less",
    },
  ]);
  t.match(
    project.msdmd(["audit", "--against", "main"]).stdout,
    /^REWORDED {2}promise {2}src\/app.py:2\n {5}was .*a result\n {5}now .*less$/m,
  );
  project.write({ "src/app.py": contracts("#", { id: "promise", then: "a\n#     result" }) });
  t.same(project.json(["audit", "--against", "main"]).reworded, [], "wrapping is not rewording");
});

t.test("what the other branch gained since is not missed here, until it is merged", async (t) => {
  const project = adopted();
  project.git("branch", "feature");
  const check = checks("#", { id: "test_later", proves: "later" }) + pythonTests("test_later");
  committed(project.write({ "later.py": contracts("#", "later"), "test_later.py": check })).git(
    "checkout",
    "--quiet",
    "feature",
  );
  t.same(refusals(committed(project.write({ "notes.txt": "" })), "main"), []);
  committed(project).git("merge", "--quiet", "--no-commit", "main");
  project.git("rm", "--quiet", "--force", "later.py", "test_later.py");
  t.same(named(project.json(["audit", "--staged", "--against", "main"]).violations), [
    "contract-removed later",
  ]);
});

t.test("a root below the git root", async (t) => {
  const files = Object.entries(CLOSED).map(([file, text]) => [`my app/${file}`, text]);
  const project = committed(
    repository({ ...Object.fromEntries(files), "other.py": contracts("#", "outside") }),
  );
  rmSync(project.path("my app/src/app.py"));
  const { violations } = project.json(["audit", "--root", "my app", "--against", "HEAD"]);
  t.same(
    violations.map(({ id, file }) => [id, file]),
    [["promise", "src/app.py"]],
  );
});

t.test("a REF that cannot be compared with never passes", async (t) => {
  const project = committed(adopted());
  for (const ref of ["nowhere", "HEAD:src", "^HEAD", "HEAD~1..HEAD", "-h"])
    t.match(project.msdmd(["audit", `--against=${ref}`]), { status: 2, stderr: /git knows no commit/ }, ref);
  const clone = new Project();
  clone.git("clone", "--quiet", "--depth=1", `file://${project.root}`, ".");
  t.match(clone.msdmd(["audit", "--against", "HEAD~1"]), {
    status: 2,
    stderr: /shallow: run `git fetch --unshallow`/,
  });
  t.match(new Project(CLOSED).msdmd(["audit", "--against", "HEAD"]), {
    status: 2,
    stderr: /needs a git repository/,
  });
  const broken = configured(adopted({ "msdmd.json": "{" }), {});
  t.match(broken.msdmd(["audit", "--against", "HEAD"]), {
    status: 2,
    stderr: /at HEAD, msdmd.json:1 is not JSON/,
  });
});
