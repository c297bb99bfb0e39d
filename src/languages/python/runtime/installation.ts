// Asks the project's Python what it is and which runners it has, once for each run.
import { fileURLToPath } from "node:url";
import { probe } from "../../../executor/capabilities.js";
import { isExecutable } from "../../../executor/environment.js";
import type { RunContext } from "../../../executor/job.js";
import { pythonCommand } from "../host.js";

export const CHILD_FOLDER = fileURLToPath(new URL("./child/python", import.meta.url));

const OLDEST_MINOR = 8;

export interface PythonInstallation {
  command: string;
  version: string;
  /** The runners that it can import, each with its version where that is quick to learn. */
  packages: Record<string, string>;
}

const installations = new WeakMap<RunContext, Promise<PythonInstallation | string>>();

/** A string is why there is no Python to use, with the remedy. */
export function installationOf(context: RunContext): Promise<PythonInstallation | string> {
  if (!installations.has(context)) installations.set(context, describe(context));
  return installations.get(context)!;
}

async function describe(context: RunContext): Promise<PythonInstallation | string> {
  const { root, config, env } = context;
  const command = pythonCommand(root, config);
  if (!isExecutable(command, root, env))
    return `there is no Python at ${command}; install it, or set "python" in msdmd.json`;
  const { output } = await probe([command, "-B", `${CHILD_FOLDER}/describe.py`], context);
  const found = /^msdmd found (.*)/m.exec(output)?.[1]?.split(" ") ?? [];
  const { python: version, ...packages } = Object.fromEntries(
    found.map((each) => each.split("=") as [string, string]),
  );
  if (version === undefined)
    return `${command} does not start as Python (${output.trim().split("\n").at(-1) || "it printed nothing"}); repair it, or set "python" in msdmd.json`;
  const [major, minor] = version.split(".").map(Number) as [number, number];
  if (major !== 3 || minor < OLDEST_MINOR)
    return `${command} is Python ${version}, and msdmd needs 3.${OLDEST_MINOR} or later; set "python" in msdmd.json to such a one`;
  return { command, version, packages };
}
