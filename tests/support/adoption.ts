// Repositories and observations for the tests of init, baseline, scaffold and the audits that read git.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { Session } from "../../src/session/session.js";
import { checks, contracts } from "./blocks.js";
import { CLI, Project, userEnvironment } from "./project.js";

export const pythonTests = (...names: string[]) => names.map((name) => `def ${name}():\n    pass\n`).join("");

/** A closed graph: one contract, and its check. */
export const CLOSED = {
  "src/app.py": contracts("#", "promise"),
  "tests/test_app.py": checks("#", "test_promise") + pythonTests("test_promise"),
};

export function repository(files: ConstructorParameters<typeof Project>[0]) {
  const project = new Project(files);
  project.git("init", "--quiet", "--initial-branch=main");
  return project;
}

/** For tests that call the code directly. Its cache goes where a command's would in these tests. */
export function opened(project: Project) {
  process.env.XDG_CACHE_HOME = userEnvironment().XDG_CACHE_HOME;
  return Session.open(project.root);
}

export function committed(project: Project) {
  project.git("add", "--all");
  project.git("commit", "--quiet", "--no-verify", "--allow-empty", "--message=change");
  return project;
}

/** A real `git commit`, hooks and all. A hook's output arrives on stderr. */
export function commit(project: Project, args: string[] = [], cwd = project.root, env = {}) {
  const options = { cwd, env: userEnvironment(env), encoding: "utf8" } as const;
  const { status, stderr } = spawnSync("git", ["commit", "--quiet", "--message=change", ...args], options);
  return {
    accepted: status === 0,
    gaps: stderr.split("\n").filter((line) => line.startsWith("GAP")),
    stderr,
  };
}

export const read = (project: Project, file: string) => readFileSync(project.path(file), "utf8");

export const named = (findings: { kind: string; id: string }[]) =>
  findings.map(({ kind, id }) => `${kind} ${id}`);

/** Every file's content, git's own left out but for its hooks. */
export function snapshot(project: Project) {
  const files = readdirSync(project.root, { recursive: true, encoding: "utf8" }).sort();
  return files
    .filter((file) => !/^\.git\/(?!hooks)/.test(file))
    .map((file) => [file, statSync(project.path(file)).isFile() ? read(project, file) : "folder"]);
}

/** A write fails once its file passes 512 bytes, as when the disk fills up. */
export function onFullDisk(project: Project, args: string[]) {
  const shell = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, CLI, ...args];
  return spawnSync("sh", shell, { cwd: project.root, env: userEnvironment(), encoding: "utf8" });
}
