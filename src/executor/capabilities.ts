// Decides whether this machine meets a name in a check's `requires`.
import { existsSync, readdirSync } from "node:fs";
import { delimiter } from "node:path";
import type { Capability } from "../model/config.js";
import { HOSTS, isExecutable } from "./environment.js";
import { type RunContext, setupBudgetMs } from "./job.js";
import { spawnProcess } from "./process/spawn.js";
import { afterPatiently } from "./process/timers.js";
import type { Runner } from "./runner.js";

// === CONTRACTS ===
// id: unmet_requirement_refuses_the_check
//   given: a check that requires what this machine lacks
//   then: it ends as ERROR requires, and is never started
//   class: safety
// === END CONTRACTS ===

const LIBRARY_FOLDERS = ["/usr/local/lib", "/usr/lib", "/usr/lib64", "/lib", "/opt/homebrew/lib"];

export class Capabilities {
  readonly #defined = new Map<string, Promise<string | undefined>>();
  readonly #executables = new Map<string, boolean>();
  #libraries: Promise<string[]> | undefined;

  constructor(readonly context: RunContext) {}

  /** Why the name is not met, or undefined where it is. */
  async lack(name: string, file: string, runner: Runner): Promise<string | undefined> {
    const { capabilities } = this.context.config;
    if (Object.hasOwn(capabilities, name)) {
      if (!this.#defined.has(name)) this.#defined.set(name, this.#lackOfDefined(name, capabilities[name]!));
      return this.#defined.get(name);
    }
    if (!this.#executables.has(name)) this.#executables.set(name, this.#isCommand(name));
    if (this.#executables.get(name) || (await runner.hasPackage(name, file)) || (await this.#isLibrary(name)))
      return undefined;
    return `${name} is not an executable on PATH, a package or a shared library; install it, or define it under "capabilities" in msdmd.json`;
  }

  #isCommand(name: string): boolean {
    const { root, config, env } = this.context;
    const aliases = Object.assign(
      { posix_shell: "/bin/sh" },
      ...HOSTS.map((host) => host.programs?.(root, config)),
    ) as Record<string, string>;
    return isExecutable(Object.hasOwn(aliases, name) ? aliases[name]! : name, root, env);
  }

  async #lackOfDefined(name: string, capability: Capability): Promise<string | undefined> {
    if ("env" in capability)
      return this.context.env[capability.env]
        ? undefined
        : `${name} needs the environment variable ${capability.env}`;
    const { command } = capability;
    const { succeeded, output } = await probe(
      typeof command === "string" ? ["/bin/sh", "-c", command] : command,
      this.context,
    );
    const lastLine = output.trim().split("\n").at(-1)!.slice(0, 200);
    return succeeded
      ? undefined
      : `${name} needs \`${[command].flat().join(" ")}\` to exit 0${lastLine && ` (it said: ${lastLine})`}`;
  }

  async #isLibrary(name: string): Promise<boolean> {
    if (!name.startsWith("lib")) return false;
    const files = await (this.#libraries ??= this.#listLibraries());
    return files.some(
      (file) =>
        file.startsWith(name) &&
        /^(?:$|(?:[.-]\d+)*\.(?:so|dylib)\b|\.\d)/.test(file.slice(name.length)) &&
        /\.(?:so|dylib)\b/.test(file),
    );
  }

  async #listLibraries(): Promise<string[]> {
    const { env } = this.context;
    const named = [
      env["LD_LIBRARY_PATH"],
      env["DYLD_LIBRARY_PATH"],
      env["CONDA_PREFIX"] && `${env["CONDA_PREFIX"]}/lib`,
    ];
    const folders = [...named.flatMap((list) => list?.split(delimiter) ?? []), ...LIBRARY_FOLDERS].filter(
      existsSync,
    );
    const { output } = await probe(["/sbin/ldconfig", "-p"], this.context);
    return [...(output.match(/(?<=^\s+)\S+/gm) ?? []), ...folders.flatMap((folder) => readdirSync(folder))];
  }
}

/** Runs a short command in a group of its own, under the bound for set-up. */
export async function probe(
  [command, ...args]: string[],
  context: RunContext,
): Promise<{ succeeded: boolean; output: string }> {
  const child = spawnProcess(
    { command: command!, args, cwd: context.root, env: context.env },
    context.groups,
  );
  let wasKilled = false;
  const kill = (): void => {
    wasKilled = true;
    child.kill();
  };
  const cancel = afterPatiently(setupBudgetMs([], context), kill);
  context.signal.addEventListener("abort", kill);
  const { code } = await child.ended;
  cancel();
  context.signal.removeEventListener("abort", kill);
  return { succeeded: code === 0 && !wasKilled, output: child.output() };
}
