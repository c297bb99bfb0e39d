import { mkdirSync, symlinkSync } from "node:fs";
import t from "tap";
import { parse } from "yaml";
import { pipelineOf } from "../../src/commands/init/ci/gitlab-pipeline.js";
import { quoted } from "../../src/commands/init/shell.js";
import { languageOf } from "../../src/languages/index.js";
import { CLOSED, committed, read } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import {
  flagIn,
  githubSteps,
  mockApi,
  onGithub,
  onGitlab,
  shell,
  withEchoingMsdmd,
  withJobs,
} from "../support/ci-jobs.js";
import { CLI, Project } from "../support/project.js";

t.test("each job compares with the commit that the change will land on", async (t) => {
  const project = withEchoingMsdmd(withJobs(CLOSED));
  const head = () => project.git("rev-parse", "HEAD").trim();
  project.git("branch", "--move", "trunk");
  const parted = head();
  project.git("branch", "stable");
  project.git("switch", "--quiet", "--create", "topic");
  committed(project.write({ "topic.md": "" })).git("switch", "--quiet", "trunk");
  committed(project.write({ "trunk.md": "" }));
  const tip = head();
  const hosted = new Project({});
  project.git("clone", "--quiet", "--bare", ".", hosted.path("shop/cart.git"));
  project.git("clone", "--quiet", "--bare", ".", hosted.path("fork/cart.git"));
  project.git("-C", hosted.path("fork/cart.git"), "update-ref", "refs/heads/trunk", "topic");
  project.git("remote", "add", "origin", hosted.path("shop/cart.git"));
  project.git("switch", "--quiet", "--detach");
  project.git("merge", "--quiet", "--no-edit", "topic");

  const api = await mockApi(t, (path) => ({
    labels: [],
    target_branch: path.endsWith("/7") ? "stable" : "trunk",
  }));
  const baseOf = async (running) => {
    const job = await running;
    return job.stdout.includes("--all\n") ? "all" : (flagIn(job, "--against") ?? job.stderr);
  };
  const github = (name: string, event) =>
    baseOf(onGithub(project, { event_name: name, event }, { GITHUB_API_URL: api }));
  t.equal(await github("pull_request", { pull_request: { number: 1, base: { sha: parted } } }), tip);
  t.equal(await github("merge_group", { merge_group: { base_sha: parted, head_ref: "q/pr-1-ab" } }), parted);
  t.equal(await github("push", { before: "f".repeat(40), forced: true }), "all");

  const gitlab = (env) => baseOf(onGitlab(project, { CI_API_V4_URL: api, ...env }));
  const request = { CI_MERGE_REQUEST_DIFF_BASE_SHA: parted };
  t.equal(await gitlab(request), parted);
  t.equal(await gitlab({ ...request, CI_MERGE_REQUEST_TARGET_BRANCH_SHA: tip }), tip);
  t.equal(await gitlab({ CI_COMMIT_BRANCH: "topic", CI_COMMIT_BEFORE_SHA: "f".repeat(40) }), tip);
  t.equal(
    await gitlab({ CI_COMMIT_BRANCH: "topic", CI_OPEN_MERGE_REQUESTS: "shop/cart!7,shop/cart!8" }),
    parted,
  );
  t.equal(await gitlab({ CI_COMMIT_BRANCH: "trunk" }), "all");
  t.equal(await gitlab({ CI_COMMIT_TAG: "v1" }), "all");
  project.git("remote", "set-url", "origin", hosted.path("fork/cart.git"));
  const fork = { CI_PROJECT_PATH: "fork/cart", CI_REPOSITORY_URL: hosted.path("fork/cart.git") };
  t.equal(await gitlab({ ...fork, CI_COMMIT_BRANCH: "trunk", CI_OPEN_MERGE_REQUESTS: "shop/cart!8" }), tip);
});

t.test(
  "below the git root, the job's gate refuses a lost promise until a reviewer's label approves it",
  async (t) => {
    const project = withJobs(
      {
        "my app/a.js": contracts("//", "promise"),
        "my app/a.test.js": `${checks("//", "works")}require("node:test")("works", () => {});\n`,
      },
      ["github"],
      "my app",
    );
    mkdirSync(project.path("node_modules/.bin"), { recursive: true });
    symlinkSync(CLI, project.path("node_modules/.bin/msdmd"));
    project.git("rm", "--quiet", "my app/a.js", "my app/a.test.js");
    committed(project);
    const labels: { name: string }[] = [];
    const api = await mockApi(t, (path) =>
      path.endsWith("/events")
        ? labels.map((label) => ({ event: "labeled", actor: { id: 2 }, label }))
        : { user: { id: 1 }, labels },
    );
    const request = { event_name: "pull_request", event: { pull_request: { number: 1 } } };
    const job = () => onGithub(project, request, { GITHUB_API_URL: api }, "msdmd-my-app");
    const refused = await job();
    t.equal(refused.status, 1);
    labels.push({ name: /msdmd:[0-9a-f]+/.exec(refused.summary)[0] });
    t.equal((await job()).status, 0);
  },
);

t.test("the job takes msdmd only from where it is told, and keeps a pipeline's includes", async (t) => {
  const project = withJobs({ ...CLOSED, ".gitlab-ci.yml": "include:\n  - local: own.yml\n" });
  const { run, env } = githubSteps(project).find(({ name }) => name === "Install");
  t.match(await shell(project, run, env), { status: 1, stderr: /set MSDMD_PACKAGE in the job/ });
  t.same(parse(read(project, ".gitlab-ci.yml")), {
    include: [{ local: ".gitlab/msdmd.yml" }, { local: "own.yml" }],
  });
});

t.test("the job uses the project's own versions, and its own way to install", async (t) => {
  const setupOf = (source: string, files: Record<string, string>, prefix = "") =>
    languageOf(source).setup.survey({
      prefix,
      paths: Object.keys(files),
      sources: [{ file: source, role: "source" }],
      textAt: (path) => files[path],
      quoted,
    });
  const node = async (files) => (await setupOf("a.js", files)).node;
  const engines = (range: string) => node({ "package.json": JSON.stringify({ engines: { node: range } }) });
  t.strictSame(await node({ ".nvmrc": "v24.1.0\n" }), { version: "24.1.0", file: ".nvmrc" });
  t.equal((await node({ ".nvmrc": "lts/*" })).version, "lts");
  t.equal((await node({ ".tool-versions": "python 3.9.1\nnodejs 22.3.0\n" })).version, "22.3.0");
  const ranges = await Promise.all([">=18", ">=24.2", "^20.19 || ^22.12", ">=20 <22"].map(engines));
  t.strictSame(
    ranges.map(({ version }) => version),
    ["22", "24", "22", "20"],
  );
  t.match(await setupOf("a.js", { ".nvmrc": "18" }), { node: undefined, warning: /asks for Node 18/ });
  t.match((await setupOf("a.js", { "package.json": "{}", "pnpm-lock.yaml": "" })).installCommands, [
    /pnpm install/,
  ]);

  const pyproject =
    '[project]\nrequires-python = ">=3.9,<3.12"\noptional-dependencies = { test = [], docs = [] }\n' +
    '[dependency-groups]\nqa = ["pytest>=8"]\nlint = ["ruff"]\n';
  t.match(await setupOf("a.py", { "pyproject.toml": pyproject }), {
    githubSteps: { 2: /python-version: "3.11"/ },
    installCommands: [
      /--upgrade pip/,
      "python3 -m pip install --editable './[test]' --group 'pyproject.toml:qa' pytest",
    ],
  });
  const locked = { "api/pyproject.toml": pyproject, "uv.lock": "", ".python-version": "# Ours.\n3.13\n" };
  t.match(await setupOf("a.py", locked, "api/"), {
    debianCommands: { 2: /--python 3.13 / },
    installCommands: { 1: "(cd ./api && uv sync --locked --group qa --extra test)" },
    binFolder: ".venv/bin",
  });

  const go = async (text: string) =>
    /dl\/go(.*)\.linux/.exec((await setupOf("a.go", { "go.mod": text })).debianCommands[0])[1];
  const modules = ["go 1.23\n", "go 1.22.1\ntoolchain go1.24.2\n", "go 1.16\n"];
  t.strictSame(await Promise.all(modules.map(go)), ["1.23.0", "1.24.2", "1.20"]);
});

t.test("the GitLab job joins the pipelines that the project has, in one of their stages", async (t) => {
  const included = {
    "ci/a.yml": "stages: [make, check]\n",
    "ci/b.yml": "job: {script: [!reference [a, b]], rules: [!reference [a, b]]}\n",
  };
  const pipeline = (text: string) =>
    pipelineOf(new Project({ ...included, ".gitlab-ci.yml": text }).root, Object.keys(included));
  const stages = {
    "": undefined,
    "stages: [build, test]": undefined,
    "stages: [.pre, build, ship]": "build",
    "spec: {inputs: {}}\n---\nstages: [build, verify]": "verify",
    "include: /ci/a.yml": "check",
    "include: [{local: ci/*.yml}]": "check",
    "include: [{project: other, file: ci.yml}]": ".pre",
  };
  for (const [text, stage] of Object.entries(stages)) t.equal(pipeline(text).stage, stage, text);

  const forRequests = `rules: [{if: '$CI_PIPELINE_SOURCE == "merge_request_event"'}]`;
  const needsRules = {
    "lint: {script: [make]}": false,
    "include: ci/b.yml": false,
    "ship: {rules: [{if: $CI_COMMIT_TAG}]}": false,
    "lint: {rules: [{if: $CI_MERGE_REQUEST_ID, when: never}, {when: always}]}": false,
    [`workflow: {${forRequests}}\nlint: {${forRequests}}`]: false,
    [`lint: {${forRequests}}`]: true,
    "lint: {only: {refs: [merge_requests]}}": true,
    "lint: {rules: [{changes: [src/*]}]}": true,
  };
  for (const [text, needs] of Object.entries(needsRules)) t.equal(pipeline(text).needsRules, needs, text);
  t.ok(pipeline("include: [{project: other, file: ci.yml}]").mayMissRequests);
});
