// Runs the CLI in a shell, bound by file permissions even where the tests run as root.
import { spawnSync } from "node:child_process";
import { CLI, type Project, userEnvironment } from "./project.js";
import { systemProgram } from "./toolchains.js";

/** Root keeps its name, and so its way to the checkout, but loses the powers that override a file's mode. */
const POWERS = "-dac_override,-dac_read_search";
const unprivileged = () =>
  process.getuid!() === 0
    ? [systemProgram("setpriv", "util-linux"), `--bounding-set=${POWERS}`, `--inh-caps=${POWERS}`]
    : [];

/** In `script`, `msdmd` is the built CLI. */
export function inShell(project: Project, script: string, env: Record<string, string> = {}) {
  const shell = [
    "bash",
    "-o",
    "pipefail",
    "-c",
    `msdmd() { "$0" "$CLI" "$@"; }; ${script}`,
    process.execPath,
  ];
  const [command, ...args] = [...unprivileged(), ...shell];
  const options = { cwd: project.root, env: userEnvironment({ CLI, ...env }), encoding: "utf8" } as const;
  const { status, stdout, stderr, error } = spawnSync(command!, args, options);
  if (error) throw error;
  return { status, stdout, stderr };
}
