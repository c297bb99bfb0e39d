// The environment that checks run in, and the Python that runs them.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Config } from "../model/config.js";

/** Git's hook variables would point a check's own `git` at the user's index; the rest would bend a verdict. */
const WITHHELD =
  /^(?:GIT_(?:INDEX_FILE|DIR|WORK_TREE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH)|PYTHONOPTIMIZE|PYTHONINSPECT|NODE_TEST_CONTEXT|TAP_(?:CHILD_ID|GREP|ONLY|INVERT))$/;

export function checkEnvironment(
  root: string,
  config: Config,
  extra: NodeJS.ProcessEnv = {},
): NodeJS.ProcessEnv {
  const env = Object.fromEntries(
    Object.entries({ ...process.env, ...extra }).filter(([name]) => !WITHHELD.test(name)),
  );
  const python = pythonCommand(root, config);
  const tools = [join(root, "node_modules/.bin"), ...(python.includes("/") ? [dirname(python)] : [])];
  const path = (env["PATH"] ?? "").split(delimiter);
  return {
    ...env,
    PWD: root,
    PATH: [...tools.filter((folder) => existsSync(folder) && !path.includes(folder)), ...path].join(
      delimiter,
    ),
  };
}

/** The configured interpreter, else the active virtual environment's, else the project's, else `python3`. */
export function pythonCommand(root: string, { python }: Config): string {
  if (python !== undefined) return python.includes("/") ? resolve(root, python) : python;
  const environments = [process.env["VIRTUAL_ENV"], join(root, ".venv"), join(root, "venv")];
  return (
    environments.flatMap((folder) => (folder ? join(folder, "bin/python") : [])).find(existsSync) ?? "python3"
  );
}

export function importableFolders(root: string, { pythonPath }: Config): string[] {
  return [...pythonPath, ".", "src"].map((folder) => resolve(root, folder)).filter(existsSync);
}

export function isExecutable(command: string, root: string, env: NodeJS.ProcessEnv): boolean {
  const folders = command.includes("/") ? [root] : (env["PATH"] ?? "").split(delimiter).filter(Boolean);
  return folders.some((folder) => {
    try {
      accessSync(resolve(root, folder, command), constants.X_OK);
      return statSync(resolve(root, folder, command)).isFile();
    } catch {
      return false;
    }
  });
}
