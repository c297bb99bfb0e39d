// Builds Python projects whose tests are all declared, and the environments that they run in.
import { checks, contracts } from "../../support/blocks.js";
import { Project } from "../../support/project.js";
import { onPath, programs } from "../../support/toolchains.js";

export const NO_PLUG_INS = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };

/** pytest and Django, with the plug-ins that change how tests run. None of those loads unless `-p` names it. */
export function withPlugIns() {
  const plugIns = ["pytest-xdist", "pytest-cov", "pytest-rerunfailures", "syrupy", "hypothesis"];
  const bin = programs("python=3.12", "pytest", "django", "tblib", ...plugIns);
  return { ...onPath(bin), ...NO_PLUG_INS, VIRTUAL_ENV: undefined };
}

/** The code, with a check for each of `calls`, or else for each of its tests. A check's id is what it calls. */
export function declared(code: string, calls?: string[], fields = {}) {
  const names = calls ?? [...code.matchAll(/def (test_\w+)/g)].map(([, name]) => name!);
  return `${checks("#", ...names.map((id) => ({ id, ...fields })))}${code}\n`;
}

export function pythonProject(files: Record<string, string>) {
  return new Project({
    "msdmd.json": '{ "undeclared": "none", "timeout": 120 }',
    "promise.sql": contracts("--", "promise"),
    ...files,
  });
}

/** The ids of the checks that `status` calls stale. */
export function staleChecks(project: Project) {
  const { checks: all } = project.json(["status"]);
  return all.flatMap(({ id, state }) => (state === "stale" ? id : [])).sort();
}

/** The report of `msdmd run`, whose arguments may end in a command. */
export function runOf(project: Project, args: string[], env: Record<string, string | undefined>) {
  const { stdout, stderr } = project.msdmd(["run", "--format", "json", ...args], { env });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}
