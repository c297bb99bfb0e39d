import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import t from "tap";
import { CLOSED, commit, committed, named, pythonTests, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

const UNPROVEN = ["GAP  promise  has no CHECKS entry claiming to prove it"];
const ORPHAN = ["GAP  orphan  has no CHECKS entry claiming to prove it"];
const WITH_ORPHAN = contracts("#", "promise", "orphan");
const ORPHANS_CHECK = checks("#", { id: "test_orphan", proves: "orphan" }) + pythonTests("test_orphan");

function guarded(files: Record<string, string> = CLOSED, root = ".") {
  const project = repository(files);
  project.msdmd(["init", "--yes", "--root", root]);
  return project;
}

t.test("a first commit", async (t) => {
  const project = guarded();
  project.git("add", "src", "msdmd.json", "msdmd.baseline");
  t.same(commit(project).gaps, UNPROVEN);
  project.git("add", "tests");
  t.ok(commit(project).accepted);
});

t.test("commit -a and commit PATH, each with an index of its own", async (t) => {
  const project = committed(guarded({ ...CLOSED, "notes.txt": "" })).write({
    "src/app.py": WITH_ORPHAN,
    "notes.txt": "1",
  });
  t.same(commit(project, ["--all"]).gaps, ORPHAN);
  t.same(commit(project, ["src/app.py"]).gaps, ORPHAN);
  project.git("add", "src/app.py");
  t.ok(commit(project, ["notes.txt"]).accepted, "the staged gap is not in this commit");
  project.write({ "tests/test_more.py": ORPHANS_CHECK }).git("add", "--all");
  t.same(commit(project, ["src/app.py"]).gaps, ORPHAN, "nor is the staged check in this one");
  t.ok(commit(project).accepted);
});

t.test("renames, and a commit that only deletes a check", async (t) => {
  const project = committed(guarded());
  project.git("mv", "tests/test_app.py", "tests/test_é à.py");
  t.ok(commit(project).accepted);
  project.git("mv", "tests/test_é à.py", "tests/check.txt");
  t.same(commit(project).gaps, UNPROVEN);
  project.git("reset", "--quiet", "--hard");
  project.git("rm", "--quiet", "--cached", "tests/test_é à.py");
  t.same(commit(project).gaps, UNPROVEN);
});

t.test("an untracked check does not count, nor one that is only announced", async (t) => {
  const project = committed(guarded()).write({
    "src/app.py": WITH_ORPHAN,
    "tests/test_more.py": ORPHANS_CHECK,
  });
  project.git("add", "src");
  t.same(commit(project).gaps, ORPHAN);
  project.git("add", "--intent-to-add", "tests");
  t.same(commit(project).gaps, ORPHAN);
});

t.test("configuration and baseline are the staged ones", async (t) => {
  const project = committed(guarded()).write({ "src/more.py": contracts("#", "orphan") });
  project.git("add", "src");
  project.write({
    "msdmd.json": '{ "exclude": ["src/more.py"] }',
    "msdmd.baseline": "unproven-contract orphan\n",
  });
  const { gaps, violations } = project.json(["audit", "--staged"]);
  t.same(named(gaps), ["unproven-contract orphan"]);
  t.same(named(violations), ["unstaged-settings msdmd.json", "unstaged-settings msdmd.baseline"]);
  project.git("add", "msdmd.json");
  project.write({ "msdmd.json": "not even JSON" });
  t.ok(commit(project).accepted);
});

t.test("a baseline that is not staged yet is pointed out", async (t) => {
  const project = guarded({ "tests/test_a.py": pythonTests("test_a") });
  project.git("add", "tests");
  project.git("add", "--intent-to-add", "msdmd.json", "msdmd.baseline");
  t.match(commit(project), {
    accepted: false,
    stderr: /in what is staged, no CONTRACTS.*`git add msdmd.json msdmd.baseline`/,
  });
});

t.test("a root below the git root, with spaces and accents, in a linked worktree too", async (t) => {
  const root = "l'été [1]/app";
  const files = Object.entries(CLOSED).map(([file, text]) => [`${root}/${file}`, text]);
  const project = committed(
    guarded({ ...Object.fromEntries(files), "other/a.py": contracts("#", "outside") }, root),
  );
  const linked = new Project().path("linked");
  project.git("worktree", "add", "--quiet", linked);
  for (const top of [linked, project.root]) {
    writeFileSync(`${top}/${root}/src/app.py`, WITH_ORPHAN);
    t.match(commit(project, ["--all"], `${top}/${root}/src`), { gaps: ORPHAN, stderr: /^ +src\/app.py:5 /m });
    writeFileSync(`${top}/${root}/src/app.py`, `${CLOSED["src/app.py"]}x = 1\n`);
    t.ok(commit(project, ["--all"], top).accepted);
  }
});

t.test("links, submodules and huge files read as they do on disk", async (t) => {
  const filler = "-- filler\n".repeat(1_800_000);
  const project = repository({
    ...CLOSED,
    "shared/text": contracts("#", "linked"),
    "a.sql": filler + filler,
    "b.sql": filler + contracts("--", "buried"),
    ...Object.fromEntries(
      [..."cde"].map((name) => [`${name}.sql`, `${contracts("--", name)}${"x".repeat(12_000_000)}`]),
    ),
  });
  symlinkSync("app.py", project.path("src/alias.py"));
  symlinkSync("../shared/text", project.path("src/linked.py"));
  symlinkSync("loop.py", project.path("src/loop.py"));
  symlinkSync(new Project({ "far.py": contracts("#", "far") }).path("far.py"), project.path("src/far.py"));
  project.git("add", "--all");
  mkdirSync(project.path("module.js"));
  project.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},module.js`);
  const staged = project.json(["audit", "--staged"]);
  t.same(named(staged.gaps), [
    "unreadable-file b.sql",
    ...["c", "d", "e", "linked"].map((id) => `unproven-contract ${id}`),
  ]);
  t.same(staged, project.json(["audit"]));
});

t.test("what cannot be judged is refused", async (t) => {
  t.match(new Project(CLOSED).msdmd(["audit", "--staged"]), {
    status: 2,
    stderr: /--staged needs a git repository/,
  });

  const project = committed(repository(CLOSED));
  t.match(project.msdmd(["audit", "--staged"], { env: { PATH: "" + project.root } }), {
    status: 2,
    stderr: /needs git/,
  });
  project.git("branch", "other");
  committed(project.write({ "src/app.py": "a = 1\n" })).git("checkout", "--quiet", "other");
  committed(project.write({ "src/app.py": "a = 2\n" }));
  t.throws(() => project.git("merge", "main"));
  t.match(project.msdmd(["audit", "--staged"]), {
    status: 2,
    stderr: /src\/app.py has an unresolved merge conflict/,
  });

  const damaged = committed(repository(CLOSED));
  const id = damaged.git("rev-parse", ":tests/test_app.py").trim();
  rmSync(damaged.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
  t.match(damaged.msdmd(["audit", "--staged"]), { status: 2, stderr: `git has no object ${id}` });
});
