// Runs the shell steps of the CI jobs that init writes, as each service would, against local repositories.
import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { parse } from "yaml";
import { committed, read, repository } from "./adoption.js";
import { Project, userEnvironment } from "./project.js";

export function withJobs(files: Record<string, string>, services = ["github", "gitlab"], root = ".") {
  const project = repository({ ...files, ".gitignore": "node_modules\n__pycache__\n" });
  for (const service of services)
    project.msdmd(["init", "--yes", "--no-hook", "--ci", service, "--root", root]);
  return committed(project);
}

/** Puts a script in msdmd's place that prints each of its arguments on a line. */
export function withEchoingMsdmd(project: Project) {
  project.write({ "node_modules/.bin/msdmd": '#!/bin/sh\nprintf "%s\\n" "$@"\n' });
  chmodSync(project.path("node_modules/.bin/msdmd"), 0o755);
  return project;
}

export function shell(project: Project, script: string, env: Record<string, string>) {
  const options = { cwd: project.root, env: userEnvironment(env) };
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) =>
    execFile("bash", ["-eo", "pipefail", "-c", script], options, (error, stdout, stderr) =>
      resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    ),
  );
}

export const githubSteps = (project: Project, name = "msdmd") =>
  parse(read(project, `.github/workflows/${name}.yml`)).jobs.msdmd.steps;

/** Runs every step but the one that installs. `github` is the context that the workflow's expressions read. */
export async function onGithub(project: Project, github, env = {}, name = "msdmd") {
  const runner = new Project({ summary: "", output: "" });
  const context = {
    github: { token: "secret", ...github },
    steps: { approvals: { outputs: { labels: "" } } },
  };
  const fill = (text: string) =>
    text.replace(
      /\$\{\{ ([\w.]+) \}\}/g,
      (_, path) => path.split(".").reduce((at, key) => at?.[key], context) ?? "",
    );
  let result;
  for (const step of githubSteps(project, name).filter((each) => each.run && each.name !== "Install")) {
    if (step.if && github.event_name === "push") continue;
    result = await shell(project, step.run, {
      GITHUB_EVENT_NAME: github.event_name,
      GITHUB_REPOSITORY: "shop/cart",
      GITHUB_OUTPUT: runner.path("output"),
      GITHUB_STEP_SUMMARY: runner.path("summary"),
      ...Object.fromEntries(Object.entries(step.env).map(([key, value]) => [key, fill(String(value))])),
      ...env,
    });
    context.steps.approvals.outputs.labels = read(runner, "output").trim().replace("labels=", "");
  }
  return { ...result, summary: read(runner, "summary") };
}

export function onGitlab(project: Project, env: Record<string, string>) {
  const { before_script: before, script } = parse(read(project, ".gitlab/msdmd.yml")).msdmd;
  const always = { CI_DEFAULT_BRANCH: "trunk", CI_PROJECT_PATH: "shop/cart", CI_JOB_TOKEN: "of-the-job" };
  return shell(project, [before[0], ...script].join("\n"), { ...always, ...env });
}

/** The value of a flag among the arguments that `withEchoingMsdmd` printed. */
export function flagIn({ stdout }: { stdout: string }, flag: string) {
  const words = stdout.split("\n");
  return words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined;
}

/** A service's API on loopback, which gives lists two items to a page. `answer` gives undefined to refuse. */
export async function mockApi(t, answer: (path: string, headers) => unknown) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://127.0.0.1");
    const [body, page] = [answer(pathname, request.headers), Number(searchParams.get("page"))];
    response.statusCode = body === undefined ? 401 : 200;
    response.end(JSON.stringify(Array.isArray(body) ? body.slice(2 * page - 2, 2 * page) : (body ?? {})));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  t.teardown(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}
