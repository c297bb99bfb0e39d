import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import t from "tap";
import { parse } from "yaml";
import { stageFor } from "../../src/commands/init/ci/gitlab-stage.js";
import { checks, contracts } from "../support/blocks.js";
import { CLOSED, committed, pythonTests, read, repository } from "../support/adoption.js";
import { CLI, Project, userEnvironment } from "../support/project.js";

const FAILING = { "tests/test_app.py": CLOSED["tests/test_app.py"].replace("pass", "assert False") };

function withJob(service: string, files: Record<string, string>, root = ".") {
  const project = repository({ ...files, ".gitignore": "node_modules\n" });
  mkdirSync(project.path("node_modules/.bin"), { recursive: true });
  symlinkSync(CLI, project.path("node_modules/.bin/msdmd"));
  project.msdmd(["init", "--yes", "--no-hook", "--ci", service, "--root", root]);
  return committed(project);
}

function shell(project: Project, script: string, env: Record<string, string>) {
  const options = { cwd: project.root, env: userEnvironment(env), encoding: "utf8" } as const;
  return spawnSync("bash", ["-e", "-c", script], options);
}

/** The exit codes of the steps that follow the install, each of which runs whatever came before. */
function onGithub(project: Project, base: string, name = "msdmd") {
  rmSync(project.path(".msdmd"), { recursive: true, force: true });
  const runner = new Project({ summary: "" });
  const env = {
    BASE: base,
    GITHUB_STEP_SUMMARY: runner.path("summary"),
    PATH: `${project.path("node_modules/.bin")}:${process.env.PATH}`,
  };
  const steps = parse(read(project, `.github/workflows/${name}.yml`)).jobs.msdmd.steps.slice(-3);
  t.same(
    steps.map((step) => step.if),
    [undefined, "${{ !cancelled() && steps.install.outcome == 'success' }}", "always()"],
  );
  return { codes: steps.map(({ run }) => shell(project, run, env).status), summary: read(runner, "summary") };
}

t.test("the GitHub job passes a sound change, and publishes each kind of failure", async (t) => {
  const project = withJob("github", CLOSED);
  for (const base of ["HEAD", "0".repeat(40), ""]) t.same(onGithub(project, base).codes, [0, 0, 0], base);
  t.match(onGithub(project.write(FAILING), "HEAD"), {
    codes: [0, 1, 0],
    summary: /msdmd run failed[^]*test_promise \(assertion\)/,
  });
  project.git("rm", "--quiet", "--force", "-r", "src", "tests");
  t.match(onGithub(project, "HEAD"), { codes: [1, 0, 0], summary: /was a live contract/ });
  const broken = onGithub(project.write({ "msdmd.json": "{" }), "HEAD");
  t.match([broken.codes[0], broken.summary], [2, /is not JSON/]);
});

t.test("the GitHub job passes a project that declares nothing yet, below the git root", async (t) => {
  const project = withJob("github", { "my app/test_a.py": pythonTests("test_a") }, "my app");
  t.same(onGithub(project, "HEAD", "msdmd-my-app").codes, [0, 0, 0]);
});

t.test("the GitLab job fails on the audit or on a check, and leaves its reports", async (t) => {
  const project = withJob("gitlab", { ...CLOSED, ".gitlab-ci.yml": "include:\n  - local: own.yml\n" });
  t.same(parse(read(project, ".gitlab-ci.yml")), {
    include: [{ local: ".gitlab/msdmd.yml" }, { local: "own.yml" }],
  });
  const { script, artifacts } = parse(read(project, ".gitlab/msdmd.yml")).msdmd;
  const job = () => shell(project, script.join("\n"), { CI_MERGE_REQUEST_DIFF_BASE_SHA: "HEAD" }).status;
  t.equal(job(), 0);
  project.write(FAILING);
  t.equal(job(), 1);
  t.match(read(project, artifacts.reports.junit.replace("*", "run")), /<failure/);
  project.write(CLOSED).git("rm", "--quiet", "msdmd.baseline");
  t.equal(job(), 1, "a passing run does not cover for the audit");
  t.ok(artifacts.when === "always" && existsSync(project.path(artifacts.paths[0])));
});

t.test("the job installs what the project has, and msdmd only from where it is told", async (t) => {
  const install = (project: Project) =>
    parse(read(project, ".github/workflows/msdmd.yml")).jobs.msdmd.steps.find(({ id }) => id === "install")
      .run;
  const node = {
    "package.json": '{ "devDependencies": { "msdmd": "*" } }',
    "pnpm-lock.yaml": "",
    "a.js": "1",
  };
  t.same(install(withJob("github", node)).split("\n").slice(0, -2), [
    "corepack enable && pnpm install --frozen-lockfile",
  ]);

  const python = withJob("github", {
    ...CLOSED,
    "requirements-dev.txt": "",
    "pyproject.toml": "[project]\n",
  });
  const [msdmd, pip] = install(python).split("\n");
  t.equal(pip, "python3 -m pip install --requirement requirements-dev.txt --editable ./ pytest");
  t.match(shell(python, msdmd, { MSDMD_PACKAGE: "" }).stderr, /MSDMD_PACKAGE: set this CI variable/);
});

t.test(
  "the job rides along in the project's test command, then runs the checks that it left out",
  async (t) => {
    const project = withJob(
      "github",
      {
        "my app/package.json": '{ "scripts": { "test": "node --test a.test.js" } }',
        "my app/a.js": contracts("//", "promise"),
        "my app/a.test.js": `${checks("//", "ridden")}require("node:test")("ridden", () => {});\n`,
        "my app/b.test.js": `${checks("//", "left")}require("node:test")("left", () => {});\n`,
      },
      "my app",
    );
    t.match(
      read(project, ".github/workflows/msdmd-my-app.yml"),
      /msdmd run .* -- npm test\)[^]*msdmd run --changed /,
    );
    t.same(onGithub(project, "HEAD", "msdmd-my-app").codes, [0, 0, 0]);
    t.match(read(project, ".msdmd/reports/tests.md"), /Passed checks \(1\)[^]*`ridden`/);
    t.match(read(project, ".msdmd/reports/run.md"), /Passed checks \(1\)[^]*`left`/);
  },
);

t.test("the GitLab job is in a stage that the pipeline has", async (t) => {
  const included = {
    "ci/a.yml": "stages: [make, check]\n",
    "ci/b.yml": "job: {script: [!reference [a, b]]}\n",
  };
  const stages = {
    "": undefined,
    "stages: [build, test]": undefined,
    "stages: [.pre, build, ship]": "build",
    "spec: {inputs: {}}\n---\nstages: [build, verify]": "verify",
    "include: /ci/a.yml": "check",
    "include: [{local: ci/*.yml}]": "check",
    "include: [{project: other, file: ci.yml}]": ".pre",
  };
  for (const [text, stage] of Object.entries(stages))
    t.equal(
      stageFor(new Project({ ...included, ".gitlab-ci.yml": text }).root, Object.keys(included)),
      stage,
      text,
    );
});
