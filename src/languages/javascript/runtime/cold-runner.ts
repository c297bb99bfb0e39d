// A runner that is started anew for every batch, by the framework's own command.
import { join } from "node:path";
import { newRunnerId, Ride } from "../../../child/javascript/ride.js";
import type { RunContext } from "../../../executor/job.js";
import { type Launch, spawnProcess } from "../../../executor/process/spawn.js";
import type { Batch, Runner, RunningProcess } from "../../../executor/runner.js";
import type { CallTarget } from "../../../model/graph.js";
import { hasNodePackage } from "./packages.js";

export interface ColdFramework {
  name: string;
  /** The runtime's comes first. */
  versions: Record<string, string>;
  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
  /** `files` are the batch's, and absolute. The launch's `env` overrides the batch's own. */
  launch(batch: Batch, files: string[]): Launch;
}

export class ColdRunner implements Runner {
  constructor(
    readonly context: RunContext,
    readonly framework: ColdFramework,
  ) {}

  collects(_file: string, target: CallTarget): boolean {
    return target.type !== "function";
  }

  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return this.framework.attach(env);
  }

  start(batch: Batch, env: NodeJS.ProcessEnv): RunningProcess | Promise<RunningProcess> {
    const files = [...new Set(batch.jobs.map(({ file }) => join(this.context.root, file)))];
    if (batch.isPlain) return this.#refusePlain(files[0]!, env);
    const launch = this.framework.launch(batch, files);
    // The test script may set NODE_OPTIONS or PATH, which is where the plug-in rides.
    const attached = this.attach({ ...env, ...launch.env, PWD: launch.cwd });
    return spawnProcess({ ...launch, env: attached }, this.context.groups);
  }

  async hasPackage(name: string, file: string): Promise<boolean> {
    return hasNodePackage(name, join(this.context.root, file));
  }

  invalidate(): void {}

  versions(): Record<string, string> {
    return this.framework.versions;
  }

  async close(): Promise<void> {}

  /** These frameworks load a test file only by themselves, so msdmd's small runner cannot reach a function in it. */
  #refusePlain(file: string, env: NodeJS.ProcessEnv): RunningProcess {
    const message = `${this.framework.name} runs only the tests that a file registers: register the function as a test, and name that`;
    const ride = Ride.open(newRunnerId(), env["MSDMD_RIDE"], this.versions())!;
    ride.send({ type: "runner-started", versions: {} });
    ride.send({ type: "refused", file, outcome: { status: "ERROR", reason: "unsupported", message } });
    ride.close();
    return { ended: Promise.resolve({ code: 1, signal: null }), kill() {}, output: () => "" };
  }
}

/** Whether two of the batch's tests share a surface, and so must not run at once. */
export function hasSharedSurface({ jobs }: Batch): boolean {
  const surfaces = jobs.flatMap((job) => [...new Set(job.surfaces)]);
  return new Set(surfaces).size < surfaces.length;
}
