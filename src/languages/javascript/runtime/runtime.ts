// Runs JavaScript and TypeScript checks in Node, through the adapter of a framework that loads modules as Node does.
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { withPreload } from "../../../child/javascript/ride.js";
import type { Job, Report, RunContext } from "../../../executor/job.js";
import { settle, type Verdict } from "../../../executor/judge.js";
import { type Launch, spawnChild } from "../../../executor/process/child.js";
import type { Located, Rehearser, Rider, Runtime } from "../../../executor/runtime.js";
import { supervise } from "../../../executor/supervise.js";
import { Transcript } from "../../../executor/transcript.js";
import type { NodeRequest } from "../../../model/protocol/child.js";
import { nearestTsconfig } from "../../../child/javascript/tsconfigs.js";
import { formatOf } from "./formats.js";
import { childScript, Loading, type NodeOptions } from "./loading.js";
import type { NodeCommand } from "./node-command.js";
import { hasNodePackage } from "./packages.js";

/** How a framework is started. Files are absolute. */
export interface NodeFramework {
  /** Its preloads are NAME-check.entry.cts and NAME-ride.entry.cts. */
  name: string;
  versions: Record<string, string>;
  command: NodeCommand;
  /** Whatever else tells two ways of starting it apart. */
  variant?: unknown;
  /** Node's arguments for a process that runs the checks of one file, given the flags that load it. */
  checkArguments(file: string, flags: string[]): string[];
  sessionArguments(files: string[], flags: string[]): string[];
  openRehearser?(): Rehearser & Pick<Runtime, "invalidate" | "close">;
}

/** `file` is absolute. */
export function locateInNode(framework: NodeFramework, file: string, context: RunContext): Located {
  const { name, versions, command, variant } = framework;
  return {
    key: JSON.stringify([name, versions, command, variant, command.hasLoader || nearestTsconfig(file)]),
    open: () => new NodeRuntime(context, framework),
  };
}

class NodeRuntime implements Runtime {
  readonly rehearser: (Rehearser & Pick<Runtime, "invalidate" | "close">) | undefined;
  readonly rider: Rider = {
    collects: (_file, target) => target.type !== "function",
    attach: (env) => withPreload(env, this.#ridePreload()),
    launch: async (jobs, env) => {
      const files = [...new Set(jobs.map(({ file }) => join(this.context.root, file)))];
      const options = await this.#loading.optionsFor(files);
      return this.#launch(this.framework.sessionArguments(files, options.flags), options, env);
    },
  };
  #loading: Loading;

  constructor(
    readonly context: RunContext,
    readonly framework: NodeFramework,
  ) {
    this.rehearser = framework.openRehearser?.();
    this.#loading = new Loading(context, framework.command);
  }

  async run(jobs: Job[], sharesProcess: boolean, report: Report): Promise<void> {
    const attempt = (batch: Job[]): Promise<Map<Job, Verdict>> =>
      this.context.schedule(batch, () => this.#attempt(batch));
    const batches = sharesProcess ? [jobs] : jobs.map((job) => [job]);
    await Promise.all(batches.map((batch) => settle(batch, attempt, report)));
  }

  async hasPackage(name: string, file: string): Promise<boolean> {
    return hasNodePackage(name, join(this.context.root, file));
  }

  invalidate(files: readonly string[]): void {
    this.#loading = new Loading(this.context, this.framework.command);
    this.rehearser?.invalidate(files);
  }

  versions(): Record<string, string> {
    return this.framework.versions;
  }

  async close(): Promise<void> {
    await this.rehearser?.close();
  }

  async #attempt(jobs: Job[]): Promise<Map<Job, Verdict>> {
    const { root, top, env, groups, seed, signal } = this.context;
    const file = join(root, jobs[0]!.file);
    const functions = jobs.flatMap(({ target }) => (target.type === "function" ? target.binding : []));
    const [options, format] = await Promise.all([
      this.#loading.optionsFor([file], [...new Set(functions)]),
      formatOf(file),
    ]);
    if (signal.aborted) return new Map();
    const flags = [
      "--enable-source-maps",
      `--require=${childScript(`${this.framework.name}-check.cjs`)}`,
      ...options.flags,
    ];
    const { child } = spawnChild(
      this.#launch(this.framework.checkArguments(file, flags), options, env),
      groups,
    );
    const transcript = new Transcript(child, root);
    transcript.record({ type: "observed", how: "read", path: file });
    const request: NodeRequest = {
      token: child.token,
      root,
      top,
      file,
      format,
      targets: jobs.map(({ key, target }) => ({ key, target })),
      timeoutMs: Math.min(...jobs.map((job) => job.timeoutMs)),
      ...(seed !== undefined && { seed }),
    };
    child.send(request);
    return supervise(transcript, jobs, this.context);
  }

  #launch(args: string[], options: NodeOptions, env: NodeJS.ProcessEnv): Launch {
    const { cwd } = this.framework.command;
    const nodeOptions = [env["NODE_OPTIONS"], options.env["NODE_OPTIONS"]].filter(Boolean).join(" ");
    const all = { ...env, ...options.env, PWD: cwd, ...(nodeOptions && { NODE_OPTIONS: nodeOptions }) };
    return { command: process.execPath, args, cwd, env: all };
  }

  /** Coverage tools leave out whatever is under a node_modules, wherever msdmd itself is installed. */
  #ridePreload(): string {
    const [folder, name] = [join(this.context.scratch, "node_modules"), `${this.framework.name}-ride.cjs`];
    mkdirSync(folder, { recursive: true });
    if (!existsSync(join(folder, name))) copyFileSync(childScript(name), join(folder, name));
    return join(folder, name);
  }
}
