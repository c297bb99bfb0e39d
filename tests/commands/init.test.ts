import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import t from "tap";
import { managerStep } from "../../src/commands/init/hook/managers.js";
import { parse } from "yaml";
import { CLOSED, commit, committed, pythonTests, read, repository, snapshot } from "../support/adoption.js";
import { contracts } from "../support/blocks.js";
import { CLI, Project, userEnvironment } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const LINE =
  'PATH=node_modules/.bin:"$PATH"; if command -v msdmd >/dev/null; then msdmd audit --staged --root .; ' +
  "else echo msdmd is not installed, so this commit is not audited >&2; fi";
const WITH_MSDMD = `${withBin(new Project()).path("node_modules/.bin")}:${process.env.PATH}`;
const GIT_ALONE = execFileSync("git", ["--exec-path"], { encoding: "utf8" }).trim();
const ORPHAN = ["GAP  orphan  has no CHECKS entry claiming to prove it"];

/** What init does about the hook. */
function hookSteps(project: Project, args: string[] = [], env = {}) {
  const { steps } = project.json(["init", "--yes", ...args], { env: { PATH: WITH_MSDMD, ...env } });
  return steps.slice(3).map(({ action, file }) => `${action} ${file}`);
}

function withBin(project: Project) {
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  symlinkSync(CLI, project.path("node_modules/.bin/msdmd"));
  return project.write({ ".gitignore": "node_modules\n" });
}

function commitOrphan(project: Project, file = "src/more.py") {
  project.write({ [file]: contracts("#", "orphan") }).git("add", "--all");
  return commit(project);
}

t.test("a repository with no blocks at all is guarded at once", async (t) => {
  const project = repository({
    "tests/test_a.py": pythonTests("test_a"),
    "tests/test_b.py": "import unittest\n",
    "web/a.test.ts": 'import { it } from "vitest";\nit("a", () => {});\n',
  });
  const report = project.json(["init", "--yes"]);
  t.same(schemaErrors("init", report), []);
  t.same(
    [report.status, report.languages, report.frameworks],
    [0, ["Python", "TypeScript"], ["pytest", "unittest", "vitest"]],
  );
  project.git("add", "--all");
  t.ok(commit(project).accepted);
  t.equal(project.git("check-ignore", ".msdmd/receipt"), ".msdmd/receipt\n");
  project.write({ "tests/test_a.py": pythonTests("test_a", "test_new") });
  t.same(commit(project, ["--all"]).gaps, [
    "GAP  executable check test_new has no resolving CHECKS declaration",
  ]);
});

t.test("it shows its plan, and writes only when told to", async (t) => {
  const project = repository(CLOSED);
  const before = snapshot(project);
  t.match(project.msdmd(["init"]), { status: 2, stdout: /^create {2}msdmd.json/m, stderr: /add --yes/ });
  t.match(project.msdmd(["init", "--dry-run", "--yes"]), {
    status: 0,
    stdout: /#!\/bin\/sh[^]*Nothing was written/,
  });
  const answering = (input: string) =>
    spawnSync("python3", ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", process.execPath, CLI, "init"], {
      cwd: project.root,
      env: userEnvironment(),
      encoding: "utf8",
      input,
    }).stdout;
  t.match(answering("\n"), /\[y\/N\][^]*Nothing was written/);
  t.same(snapshot(project), before);
  t.match(answering("y\n"), /Wrote 4 files/);
  t.match(project.msdmd(["init"]), { status: 0, stdout: /Nothing to write/ });
});

t.test("without git, or with --no-hook, it sets up the rest", async (t) => {
  t.same(hookSteps(new Project(CLOSED)), ["manual .git"]);
  t.same(hookSteps(repository(CLOSED), ["--no-hook"]), []);
  t.match(new Project(CLOSED).msdmd(["init", "--yes", "--ci", "github"]), {
    status: 2,
    stderr: /--ci needs a git/,
  });
});

t.test("the line that it offers for a user's own hook works, and is then recognised", async (t) => {
  const project = withBin(repository(CLOSED)).write({ ".git/hooks/pre-commit": "#!/bin/sh\n" });
  const [line] = project.json(["init", "--yes"]).steps[3].lines;
  project.write({ ".git/hooks/pre-commit": `#!/bin/sh\n${line}\ntrue\n` });
  t.match(project.json(["init", "--yes"]).steps[3].note, /make it executable/);
  chmodSync(project.path(".git/hooks/pre-commit"), 0o755);
  t.same(hookSteps(project), ["keep .git/hooks/pre-commit"]);
  t.same(commitOrphan(project).gaps, ORPHAN);
});

t.test(
  "core.hooksPath: a shared hook names no path of this machine, and fails clearly without msdmd",
  async (t) => {
    const project = repository(CLOSED);
    project.git("config", "core.hooksPath", "tools/hooks");
    t.same(hookSteps(project, [], { PATH: GIT_ALONE }), [
      "create tools/hooks/pre-commit",
      "manual node_modules/.bin/msdmd",
    ]);
    t.notMatch(read(project, "tools/hooks/pre-commit"), /npx|cli\.c?js/);
    const bare = spawnSync("/bin/sh", ["tools/hooks/pre-commit"], {
      cwd: project.root,
      env: { PATH: project.root },
      encoding: "utf8",
    });
    t.match(bare, { status: 2, stderr: /msdmd is neither in node_modules\/.bin nor on PATH/ });
    t.same(commitOrphan(withBin(project)).gaps, ORPHAN);
  },
);

t.test("core.hooksPath: hooks that other repositories share, or that are off, are left alone", async (t) => {
  const home = new Project();
  home.write({ gitconfig: `[core]\nhooksPath = ${home.path("hooks")}\n` });
  t.match(hookSteps(repository(CLOSED), [], { GIT_CONFIG_GLOBAL: home.path("gitconfig") }), [
    /^manual .*hooks\/pre-commit$/,
  ]);
  t.same(readdirSync(home.root), ["gitconfig"]);
  const off = repository(CLOSED);
  off.git("config", "core.hooksPath", "/dev/null");
  t.match(hookSteps(off), [/^manual .*dev\/null$/]);
});

t.test("husky's hook gains a line, and keeps its own", async (t) => {
  const project = withBin(repository({ ...CLOSED, ".husky/pre-commit": "#!/bin/sh\nexec touch ran\n" }));
  chmodSync(project.path(".husky/pre-commit"), 0o755);
  t.same(hookSteps(project), ["extend .husky/pre-commit", "manual .git/hooks/pre-commit"]);
  project.git("config", "core.hooksPath", ".husky/_");
  t.same(hookSteps(project), ["keep .husky/pre-commit"]);
  project.git("config", "core.hooksPath", ".husky");
  project.git("add", "--all");
  t.ok(commit(project).accepted && existsSync(project.path("ran")));
  t.same(commitOrphan(project).gaps, ORPHAN);
});

t.test("lefthook's configuration gains a command, whatever its layout", async (t) => {
  const lint = { run: "lint" };
  const layouts: [string, object][] = [
    ["# only comments\n", {}],
    ["pre-commit:\n", {}],
    ["pre-push:\n  commands:\n    lint: {run: lint}", {}],
    [
      "pre-commit:\r\n    commands:  # mine\r\n        # first\r\n        lint:\r\n            run: lint\r\n",
      { commands: { lint } },
    ],
    ["pre-commit:\n  jobs:\n    - run: lint\n", { jobs: [lint] }],
  ];
  for (const [text, hook] of layouts) {
    const project = repository({ ...CLOSED, "lefthook.yml": text });
    t.same(hookSteps(project), ["extend lefthook.yml", "manual .git/hooks/pre-commit"]);
    const after = read(project, "lefthook.yml");
    t.same(parse(after), {
      ...parse(text),
      "pre-commit": { ...hook, commands: { ...hook["commands"], msdmd: { run: LINE } } },
    });
    t.same(
      text.split("\n").filter((line) => !after.split("\n").includes(line)),
      [],
    );
    t.equal(hookSteps(project)[0], "keep lefthook.yml");
  }
  for (const [file, text] of [
    ["lefthook.yml", "pre-commit: {commands: {}}\n"],
    ["lefthook.yml", "a: [\n"],
    ["lefthook.toml", ""],
  ]) {
    const project = repository({ ...CLOSED, [file!]: text! });
    t.same([hookSteps(project)[0], read(project, file!)], [`manual ${file}`, text]);
  }
});

t.test("the pre-commit program's configuration gains a hook that always runs", async (t) => {
  const project = repository({
    ...CLOSED,
    ".pre-commit-config.yaml": "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n",
  });
  t.equal(hookSteps(project)[0], "extend .pre-commit-config.yaml");
  t.match(parse(read(project, ".pre-commit-config.yaml")).repos, [
    {
      repo: "local",
      hooks: [{ id: "msdmd", entry: `sh -c '${LINE}'`, always_run: true, pass_filenames: false }],
    },
    { repo: "meta" },
  ]);
  t.equal(hookSteps(project)[0], "keep .pre-commit-config.yaml");
});

t.test("the pre-commit program's hook names its stage only as the file names others", async (t) => {
  const hookFor = (head: string) => {
    const project = new Project({ "config.yaml": `${head}\nrepos:\n` });
    return parse(String(managerStep("pre-commit", project.path("config.yaml"), "").content)).repos[0]
      .hooks[0];
  };
  const heads = ["", "default_stages: [push]", "default_stages:\n  - pre-push", "# stages: [pre-commit]"];
  t.strictSame(
    heads.map((head) => hookFor(head).stages),
    [undefined, ["commit"], ["pre-commit"], undefined],
  );
  const withoutMsdmd = {
    cwd: new Project({}).root,
    env: { PATH: "/usr/bin:/bin" },
    encoding: "utf8",
  } as const;
  t.match(spawnSync("sh", ["-c", hookFor("").entry], withoutMsdmd), { status: 0, stderr: /is not audited/ });
});

t.test("two projects share one hook, which lets a branch from before msdmd commit", async (t) => {
  const project = committed(repository({ "a b/x.py": "x = 1\n", "a/x.py": "x = 1\n" }));
  project.git("branch", "old");
  t.same(hookSteps(project, ["--root", "a b"]), ["create ../.git/hooks/pre-commit"]);
  t.same(hookSteps(project, ["--root", "a"]), ["extend ../.git/hooks/pre-commit"]);
  t.same(hookSteps(project, ["--root", "a b"]), ["keep ../.git/hooks/pre-commit"]);
  committed(project);
  for (const root of ["a b", "a"]) {
    rmSync(project.path(`${root}/msdmd.json`));
    t.same(
      commitOrphan(project, `${root}/more.py`).gaps,
      ORPHAN,
      "deleting the configuration is no way round",
    );
    project.git("reset", "--quiet", "--hard");
  }
  project.git("checkout", "--quiet", "old");
  t.ok(commit(project, ["--allow-empty"]).accepted);
});
