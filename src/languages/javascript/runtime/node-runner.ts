// Starts the batches of a framework that loads modules as Node does.
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { withPreload } from "../../../child/javascript/ride.js";
import { nearestTsconfig } from "../../../child/javascript/tsconfigs.js";
import type { RunContext } from "../../../executor/job.js";
import { spawnProcess } from "../../../executor/process/spawn.js";
import type { Batch, Located, Runner, RunningProcess } from "../../../executor/runner.js";
import type { CallTarget } from "../../../model/graph.js";
import { formatOf } from "./formats.js";
import { childScript, Loading } from "./loading.js";
import type { NodeCommand } from "./node-command.js";
import { hasNodePackage } from "./packages.js";

/** How a framework is started. Files are absolute, and `flags` are those that Node needs to load them. */
export interface NodeFramework {
  /** Its plug-in is NAME-ride.entry.cts. */
  name: string;
  versions: Record<string, string>;
  command: NodeCommand;
  /** Whatever else tells two ways of starting it apart. */
  variant?: unknown;
  argumentsFor(files: string[], flags: string[]): string[];
  plainArgumentsFor(file: string, format: "module" | "commonjs", flags: string[]): string[];
  /** Starts the batches that have an overlay. */
  openWarm?: (() => Warm) | undefined;
}

export type Warm = Pick<Runner, "start" | "invalidate" | "close">;

/** `file` is absolute. */
export function locateInNode(framework: NodeFramework, file: string, context: RunContext): Located {
  const { name, versions, command, variant } = framework;
  return {
    key: JSON.stringify([name, versions, command, variant, command.hasLoader || nearestTsconfig(file)]),
    open: () => new NodeRunner(context, framework),
  };
}

class NodeRunner implements Runner {
  readonly canOverlay: boolean;
  readonly #warm: Warm | undefined;
  #loading: Loading;

  constructor(
    readonly context: RunContext,
    readonly framework: NodeFramework,
  ) {
    this.#warm = framework.openWarm?.();
    this.canOverlay = !!this.#warm;
    this.#loading = new Loading(context, framework.command);
  }

  collects(_file: string, target: CallTarget): boolean {
    return target.type !== "function";
  }

  /** The plug-in is copied under a node_modules, which coverage tools leave out, wherever msdmd itself is installed. */
  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const [folder, name] = [join(this.context.scratch, "node_modules"), `${this.framework.name}-ride.cjs`];
    mkdirSync(folder, { recursive: true });
    // A plug-in that follows imports expects the parser beside it.
    for (const script of [childScript(name), childScript("../typescript-parser.cjs")])
      if (!existsSync(join(folder, basename(script)))) copyFileSync(script, join(folder, basename(script)));
    return withPreload(env, join(folder, name));
  }

  async start(batch: Batch, env: NodeJS.ProcessEnv): Promise<RunningProcess> {
    if (batch.overlay) return this.#warm!.start(batch, env);
    const { framework, context } = this;
    const files = [...new Set(batch.jobs.map(({ file }) => join(context.root, file)))];
    const functions = batch.jobs.flatMap(({ target }) => (target.type === "function" ? target.binding : []));
    const options = await this.#loading.optionsFor(files, batch.isPlain ? functions : undefined);
    const args = batch.isPlain
      ? framework.plainArgumentsFor(files[0]!, await formatOf(files[0]!), options.flags)
      : framework.argumentsFor(files, options.flags);
    const { cwd } = framework.command;
    const NODE_OPTIONS = [env["NODE_OPTIONS"], options.env["NODE_OPTIONS"]].filter(Boolean).join(" ");
    return spawnProcess(
      { command: process.execPath, args, cwd, env: { ...env, ...options.env, PWD: cwd, NODE_OPTIONS } },
      context.groups,
    );
  }

  async hasPackage(name: string, file: string): Promise<boolean> {
    return hasNodePackage(name, join(this.context.root, file));
  }

  invalidate(files: readonly string[]): void {
    this.#loading = new Loading(this.context, this.framework.command);
    this.#warm?.invalidate(files);
  }

  versions(): Record<string, string> {
    return { node: process.versions.node, ...this.framework.versions };
  }

  async close(): Promise<void> {
    await this.#warm?.close();
  }
}
