// Finds a runtime that is a program of its own, such as bun or deno, and puts a stand-in for it before any command.
// The stand-in starts the real program with a flag for a report, and turns that report into events.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { probe } from "../../../executor/capabilities.js";
import type { RunContext } from "../../../executor/job.js";
import { childScript } from "../runtime/loading.js";
import { packagesAbove } from "../runtime/packages.js";

export interface NativeProgram {
  name: string;
  version: string;
  /** A name on PATH, or the absolute path of the project's own copy. */
  command: string;
}

/** It looks past itself on PATH, and leaves PATH as it is for the scripts that the program goes on to run. */
const standIn = (name: string): string => `#!/bin/sh
IFS=:
for folder in $PATH; do
  case $folder in */msdmd-programs) continue ;; esac
  [ -x "$folder/${name}" ] || continue
  case " $* " in *test* | *task*) exec "$MSDMD_NODE" "$MSDMD_CHILDREN/${name}-stand-in.cjs" "$folder/${name}" "$@" ;; esac
  exec "$folder/${name}" "$@"
done
echo "${name}: not found" >&2
exit 127
`;

/** npm puts the project's own programs first on a script's PATH, so the stand-ins are put before them again. */
const SCRIPT_SHELL = `#!/bin/sh
shell=\${MSDMD_SCRIPT_SHELL:-$(unset npm_config_script_shell; npm config get script-shell 2>/dev/null)}
case $shell in "" | null | undefined) shell=sh ;; esac
PATH="\${0%/*}:$PATH" MSDMD_SCRIPT_SHELL=$shell exec "$shell" "$@"
`;

const found = new WeakMap<RunContext, Map<string, ReturnType<typeof probe>>>();

/** The program, or why it cannot be used. `file` is absolute, and `oldest` a major and a minor version. */
export async function programFor(
  name: string,
  oldest: [major: number, minor: number],
  file: string,
  context: RunContext,
): Promise<NativeProgram | string> {
  const command =
    packagesAbove(file)
      .map((folder) => join(folder, "node_modules/.bin", name))
      .find(existsSync) ?? name;
  const probes = found.get(context) ?? new Map<string, ReturnType<typeof probe>>();
  if (!probes.has(command)) found.set(context, probes.set(command, probe([command, "--version"], context)));
  const { succeeded, output } = await probes.get(command)!;
  const [version, major, minor] = /(\d+)\.(\d+)\.\d+/.exec(output) ?? [];
  if (!succeeded || !version)
    return `this file is written for ${name}, and no working ${name} is on PATH: install it`;
  if ((Number(major) - oldest[0] || Number(minor) - oldest[1]) < 0)
    return `msdmd drives ${name} ${oldest.join(".")} and later, and this machine has ${version}: upgrade it`;
  return { name, version, command };
}

export function withStandIn(
  env: NodeJS.ProcessEnv,
  { name, command }: NativeProgram,
  { scratch }: RunContext,
): NodeJS.ProcessEnv {
  const folder = join(scratch, "msdmd-programs");
  const shell = join(folder, "script-shell");
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, name))) writeFileSync(join(folder, name), standIn(name), { mode: 0o755 });
  if (!existsSync(shell)) writeFileSync(shell, SCRIPT_SHELL, { mode: 0o755 });
  const { npm_config_script_shell: ownShell, PATH = "" } = env;
  const needsShell = command !== name && ownShell !== shell;
  return {
    ...env,
    ...(needsShell && { npm_config_script_shell: shell, MSDMD_SCRIPT_SHELL: ownShell ?? "" }),
    PATH: PATH.startsWith(folder) ? PATH : `${folder}${delimiter}${PATH}`,
    MSDMD_NODE: process.execPath,
    MSDMD_CHILDREN: childScript(""),
  };
}

/** The arguments with which Node starts the program through its stand-in. */
export function throughStandIn({ name, command }: NativeProgram, args: string[]): string[] {
  return [childScript(`${name}-stand-in.cjs`), command, ...args];
}
