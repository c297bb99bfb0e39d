// Finds the Python that runs a project's checks.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "../../model/config.js";
import type { HostRules } from "../host.js";

export const host: HostRules = {
  runtimeName: "python",
  withheld: /^PYTHON(?:OPTIMIZE|INSPECT)$/,
  toolFolders(root, config) {
    const python = pythonCommand(root, config);
    return python.includes("/") ? [dirname(python)] : [];
  },
  programs: (root, config) => ({ python: pythonCommand(root, config), python3: pythonCommand(root, config) }),
  version(root, config) {
    const { stdout } = spawnSync(pythonCommand(root, config), ["--version"], { cwd: root, encoding: "utf8" });
    return /\d\S*/.exec(stdout ?? "")?.[0];
  },
};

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
