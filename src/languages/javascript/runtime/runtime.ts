// Runs JavaScript and TypeScript checks in Node itself: plain functions, node:test and tap.
import { existsSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { NodeRequest } from "../../../model/protocol.js";
import type { Job, Report, RunContext } from "../../../executor/job.js";
import type { Rehearser, Runtime } from "../../../executor/runtime.js";
import { settle, type Verdict } from "../../../executor/judge.js";
import { spawnChild } from "../../../executor/process/child.js";
import { supervise } from "../../../executor/supervise.js";
import { Transcript } from "../../../executor/transcript.js";
import { ModuleServer } from "./module-server.js";

const HARNESS = fileURLToPath(new URL("./child/node.cjs", import.meta.url));
export const REPORTER = new URL("./child/node-test-reporter.js", import.meta.url).href;

export class NodeRuntime implements Runtime {
  #modules = new ModuleServer();

  constructor(
    readonly context: RunContext,
    readonly rehearser?: Rehearser & Pick<Runtime, "invalidate" | "close">,
  ) {}

  async run(jobs: Job[], sharesProcess: boolean, report: Report): Promise<void> {
    const attempt = (batch: Job[]): Promise<Map<Job, Verdict>> =>
      this.context.schedule(batch, () => this.#attempt(batch));
    await Promise.all(
      (sharesProcess ? [jobs] : jobs.map((job) => [job])).map((batch) => settle(batch, attempt, report)),
    );
  }

  async hasPackage(name: string, file: string): Promise<boolean> {
    return hasNodePackage(name, join(this.context.root, file));
  }

  invalidate(files: readonly string[]): void {
    this.#modules = new ModuleServer();
    this.rehearser?.invalidate(files);
  }

  versions(): Record<string, string> {
    return {};
  }

  async close(): Promise<void> {
    await this.rehearser?.close();
  }

  async #attempt(jobs: Job[]): Promise<Map<Job, Verdict>> {
    const { root, env, groups, seed, signal } = this.context;
    if (signal.aborted) return new Map();
    const file = join(root, jobs[0]!.file);
    const args = ["--enable-source-maps", `--test-reporter=${REPORTER}`, HARNESS];
    // One pipe for each of the child's threads that loads modules.
    const { child, pipes } = spawnChild(
      { command: process.execPath, args, cwd: root, env, extraPipes: 2 },
      groups,
    );
    const transcript = new Transcript(child, root);
    const onRead = (path: string): void => transcript.record({ type: "observed", how: "read", path });
    const functions = jobs.flatMap(({ target }) => (target.type === "function" ? target.binding : []));
    const entry = { file, functions: [...new Set(functions)] };
    for (const pipe of pipes) this.#modules.serve(pipe, entry, onRead);
    const targets = jobs.map(({ key, target }) => ({ key, target }));
    const request: NodeRequest = {
      token: child.token,
      root,
      top: this.context.top,
      file,
      format: await this.#modules.entryFormat(file),
      targets,
      timeoutMs: Math.min(...jobs.map((job) => job.timeoutMs)),
      ...(seed !== undefined && { seed }),
    };
    child.send(request);
    return supervise(transcript, jobs, this.context);
  }
}

export function hasNodePackage(name: string, from: string): boolean {
  const folders = createRequire(from).resolve.paths("package") ?? [];
  return (
    (name.startsWith("node:") && isBuiltin(name)) ||
    folders.some((folder) => existsSync(join(folder, name, "package.json")))
  );
}
