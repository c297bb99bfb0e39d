// Starts batches in the project's own vitest or jest, by the command that the project itself would type.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withPreload } from "../../../child/javascript/ride.js";
import type { RunContext } from "../../../executor/job.js";
import { spawnProcess } from "../../../executor/process/spawn.js";
import type { Batch, Located, Runner, RunningProcess } from "../../../executor/runner.js";
import { hasNodePackage } from "../runtime/packages.js";
import { type Installation, installationFor } from "./installation.js";
import { type RunnerCommand, type ScriptSettings, settingsFor } from "./settings.js";
import { WarmProcesses } from "./warm-processes.js";

// === CONTRACTS ===
// id: runner_check_passes_only_itself
//   given: a vitest or jest check that is skipped, retried, unmatched, left unfinished, or beside a test marked only
//   then: it ends as PASS only if that very test ran to its end and left no failure behind
//   class: evidence
//
// id: runner_inputs_are_observed
//   given: a vitest or jest check with configuration, set-up files, mocks, snapshots and data files
//   then: each of them is among its observed inputs, and the project's unrelated files are not
//   class: evidence
// === END CONTRACTS ===

/** For `RunnerKind.locate`. The framework's folder also has the child entry NAME-preload. */
export async function locatePackage(
  command: RunnerCommand,
  file: string,
  context: RunContext,
): Promise<Located | string> {
  const path = join(context.root, file);
  const installation = installationFor(command.package, path, context.root);
  if (typeof installation === "string") return installation;
  const settings = await settingsFor(command, installation, path, context);
  return {
    key: JSON.stringify([installation, settings]),
    open: () => new PackageRunner(command, installation, settings, context),
  };
}

class PackageRunner implements Runner {
  readonly canOverlay: boolean;
  readonly #warm: WarmProcesses;

  constructor(
    readonly command: RunnerCommand,
    readonly installation: Installation,
    readonly settings: ScriptSettings,
    readonly context: RunContext,
  ) {
    this.canOverlay = command.canOverlay;
    this.#warm = new WarmProcesses(context);
  }

  /** The plug-in registers a plain function as a test, so that it runs with the file's hooks and mocks. */
  collects(): boolean {
    return true;
  }

  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const preload = new URL(`./child/${this.installation.name}-preload.cjs`, import.meta.url);
    return withPreload(env, fileURLToPath(preload));
  }

  start({ jobs, overlay }: Batch, env: NodeJS.ProcessEnv): RunningProcess | Promise<RunningProcess> {
    const { command, installation, settings, context } = this;
    const { cwd, folder } = installation;
    const files = [...new Set(jobs.map(({ file }) => join(context.root, file)))];
    const own = [...command.runArguments(installation, context), ...settings.flags];
    const launch = {
      command: process.execPath,
      args: [...settings.nodeFlags, join(folder, command.script), ...own, ...command.fileArguments(files)],
      cwd,
      // The script may set NODE_OPTIONS.
      env: this.attach({ ...env, ...settings.env, PWD: cwd }),
    };
    return context.staysWarm || overlay
      ? this.#warm.start(launch, { files, overlay })
      : spawnProcess(launch, context.groups);
  }

  async hasPackage(name: string, file: string): Promise<boolean> {
    return hasNodePackage(name, join(this.context.root, file));
  }

  invalidate(files: readonly string[]): void {
    this.#warm.invalidate(files.map((file) => join(this.context.root, file)));
  }

  versions(): Record<string, string> {
    return { node: process.versions.node, [this.installation.name]: this.installation.version };
  }

  close(): Promise<void> {
    return this.#warm.close();
  }
}
