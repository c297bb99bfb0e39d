// Starts Go tests. `go test` builds them, and its -exec flag hands each test binary to child/main.ts.
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { newRunnerId, Ride } from "../../child/javascript/ride.js";
import { probe } from "../../executor/capabilities.js";
import type { RunContext } from "../../executor/job.js";
import { spawnProcess } from "../../executor/process/spawn.js";
import type { Batch, Runner, RunningProcess } from "../../executor/runner.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Outcome } from "../../model/outcome.js";
import { attachToGo, type GoSettings } from "./attach.js";

export interface GoToolchain {
  /** The absolute folder of go.mod. */
  module: string;
  version: string;
  settings: GoSettings;
}

export class GoRunner implements Runner {
  constructor(
    readonly context: RunContext,
    readonly toolchain: GoToolchain,
  ) {}

  collects(): boolean {
    return true;
  }

  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return attachToGo(env, this.toolchain.settings);
  }

  start({ jobs }: Batch, env: NodeJS.ProcessEnv): RunningProcess {
    const { module } = this.toolchain;
    const files = new Set(jobs.map(({ file }) => join(this.context.root, file)));
    const packages = groupBy([...files], dirname);
    // No result comes from the cache, and the deadline is msdmd's.
    const args = ["test", "-count=1", "-timeout=0", ...[...packages.keys()].map((each) => this.#named(each))];
    const child = spawnProcess(
      { command: "go", args, cwd: module, env: { ...env, PWD: module } },
      this.context.groups,
    );
    const ended = child.ended.then(async (exit) => {
      if (!exit.signal) await this.#reportUnbuilt(packages, env["MSDMD_RIDE"]!);
      return exit;
    });
    return { ...child, ended };
  }

  async hasPackage(name: string): Promise<boolean> {
    return name.includes("/") && (await this.#go("list", "--", name)).succeeded;
  }

  /** The go command's own build cache goes by content. */
  invalidate(): void {}

  versions(): Record<string, string> {
    return { go: this.toolchain.version };
  }

  async close(): Promise<void> {}

  /** A package with no test binary has no plug-in to speak for it. `packages` holds the test files by folder. */
  async #reportUnbuilt(packages: Map<string, string[]>, events: string): Promise<void> {
    const built = readFileSync(join(events, "go-built"), { encoding: "utf8", flag: "a+" }).split("\n");
    for (const [folder, files] of packages) {
      if (built.includes(folder)) continue;
      const { succeeded, output } = await this.#go("test", "-count=1", "-exec=true", this.#named(folder));
      const outcome: Outcome = succeeded
        ? { status: "ERROR", reason: "not-run", message: "a build constraint leaves its file out" }
        : {
            status: "ERROR",
            reason: "load",
            message: `the package does not build: ${output.trim().slice(0, 2000)}`,
          };
      const ride = Ride.open(newRunnerId(), events, this.versions())!;
      ride.send({ type: "runner-started", versions: {} });
      // Nobody saw which files were compiled.
      ride.send({ type: "observed", how: "everything" });
      for (const file of files) ride.send({ type: "refused", file, outcome });
      ride.send({ type: "runner-ended" });
      ride.close();
    }
  }

  #go(...args: string[]): ReturnType<typeof probe> {
    return probe(["go", args[0]!, "-C", this.toolchain.module, ...args.slice(1)], this.context);
  }

  #named(folder: string): string {
    return `./${relative(this.toolchain.module, folder)}`;
  }
}
