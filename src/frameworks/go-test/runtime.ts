// Runs Go tests. In every mode `go test` builds them, and its -exec flag hands each test binary to child/main.ts.
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { probe } from "../../executor/capabilities.js";
import { type Job, type Report, type RunContext, unstarted } from "../../executor/job.js";
import { runSessions } from "../../executor/ride/sessions.js";
import { Sightings } from "../../executor/ride/sightings.js";
import type { Rider, Runtime } from "../../executor/runtime.js";
import type { Outcome } from "../../model/outcome.js";

const CHILD = fileURLToPath(new URL("./child/go-test.cjs", import.meta.url));

/** `go run` honours -exec too, and what it builds is no test. */
const SCRIPT = `#!/bin/sh
case "$1" in *.test) exec "$MSDMD_GO_NODE" "$MSDMD_GO_CHILD" "$@" ;; esac
exec "$@"
`;

export interface GoToolchain {
  /** The absolute folder of go.mod. */
  module: string;
  version: string;
  /** GOFLAGS, from the environment or from `go env -w`. */
  flags: string;
}

export class GoRuntime implements Runtime {
  readonly rider: Rider;

  constructor(
    readonly context: RunContext,
    readonly toolchain: GoToolchain,
  ) {
    this.rider = {
      isSilentUnlessBuilt: true,
      collects: () => true,
      attach: (env) => this.#attach(env),
      launch: (jobs, env) => ({
        command: "go",
        // No result comes from the cache, and the deadline is msdmd's.
        args: ["test", "-count=1", "-timeout=0", ...new Set(jobs.map((job) => this.#packageOf(job)))],
        cwd: toolchain.module,
        env: { ...env, PWD: toolchain.module },
      }),
    };
  }

  async run(jobs: Job[], sharesProcess: boolean, report: Report): Promise<void> {
    const lastResort = { rider: this.rider, run: (unheard: Job[]) => this.#reportUnheard(unheard, report) };
    const batches = sharesProcess ? [jobs] : jobs.map((job) => [job]);
    await Promise.all(
      batches.map((batch) => runSessions(lastResort, batch, this.context, new Sightings(), report)),
    );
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

  /** The script's path is part of the key of cached results, and differs for every run, so none of those is ever used. */
  #attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const script = join(env["MSDMD_RIDE"]!, "go-exec");
    if (!existsSync(script)) writeFileSync(script, SCRIPT, { mode: 0o755 });
    const GOFLAGS = `${this.toolchain.flags} "-exec='${script}'"`.trim();
    return { ...env, GOFLAGS, MSDMD_GO_NODE: process.execPath, MSDMD_GO_CHILD: CHILD };
  }

  /** The jobs are of one file, of which no test binary said anything. */
  async #reportUnheard(jobs: Job[], report: Report): Promise<void> {
    const { succeeded, output } = await this.#go("test", "-count=1", "-exec=true", this.#packageOf(jobs[0]!));
    if (this.context.signal.aborted) return;
    const outcome: Outcome = succeeded
      ? {
          status: "ERROR",
          reason: "not-run",
          message:
            "go test has no such test: it is not a func TestXxx(t *testing.T), or a build constraint leaves its file out",
        }
      : {
          status: "ERROR",
          reason: "load",
          message: `the package does not build: ${output.trim().slice(0, 2000)}`,
        };
    // Nobody saw which files were compiled.
    for (const job of jobs)
      report(job, {
        ...unstarted(outcome),
        observed: { read: [], listed: [], written: [], everything: true },
      });
  }

  #go(...args: string[]): ReturnType<typeof probe> {
    return probe(["go", args[0]!, "-C", this.toolchain.module, ...args.slice(1)], this.context);
  }

  #packageOf({ file }: Job): string {
    return `./${relative(this.toolchain.module, dirname(join(this.context.root, file)))}`;
  }
}
