// Runs checks through the project's own vitest or jest, started afresh for each process's worth of checks.
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { RunnerRequest } from "../../../child/javascript/runner/request.js";
import type { Job, Report, RunContext } from "../../../executor/job.js";
import type { Runtime } from "../../../executor/runtime.js";
import { settle, type Verdict } from "../../../executor/judge.js";
import { spawnChild } from "../../../executor/process/child.js";
import { supervise } from "../../../executor/supervise.js";
import { Transcript } from "../../../executor/transcript.js";
import { exposure } from "../runtime/module-server.js";
import { hasNodePackage } from "../runtime/runtime.js";
import type { Installation } from "./installation.js";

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

/** As long as either runner allows a whole test by default. */
const LONGEST_LINGER_MS = 5000;

export class RunnerRuntime implements Runtime {
  constructor(
    readonly context: RunContext,
    readonly installation: Installation,
  ) {}

  async run(jobs: Job[], sharesProcess: boolean, report: Report): Promise<void> {
    const attempt = (batch: Job[]): Promise<Map<Job, Verdict>> =>
      this.context.schedule(batch, () => this.#attempt(batch));
    const batches = sharesProcess ? [jobs] : jobs.map((job) => [job]);
    await Promise.all(batches.map((batch) => settle(batch, attempt, report)));
  }

  async hasPackage(name: string, file: string): Promise<boolean> {
    return hasNodePackage(name, join(this.context.root, file));
  }

  invalidate(): void {}

  versions(): Record<string, string> {
    return { [this.installation.name]: this.installation.version };
  }

  async close(): Promise<void> {}

  async #attempt(jobs: Job[]): Promise<Map<Job, Verdict>> {
    const { root, env, groups, seed, signal, timeoutScale } = this.context;
    if (signal.aborted) return new Map();
    const { name, folder, cwd, config, nodeFlags } = this.installation;
    const harness = fileURLToPath(new URL(`./child/${name}.cjs`, import.meta.url));
    const { child } = spawnChild(
      { command: process.execPath, args: [...nodeFlags, harness], cwd, env: { ...env, PWD: cwd } },
      groups,
    );
    const transcript = new Transcript(child, root);
    const functions = jobs.flatMap(({ target }) => (target.type === "function" ? target.binding : []));
    const request: RunnerRequest = {
      token: child.token,
      root,
      top: this.context.top,
      file: join(root, jobs[0]!.file),
      targets: jobs.map(({ key, target }) => ({ key, target })),
      timeoutMs: Math.min(...jobs.map((job) => job.timeoutMs)),
      runner: folder,
      exposure: functions.length > 0 ? exposure([...new Set(functions)]) : "",
      lingerMs: Math.min(LONGEST_LINGER_MS * timeoutScale, Math.max(...jobs.map((job) => job.timeoutMs))),
      scratch: mkdtempSync(join(this.context.scratch, `${name}-`)),
      ...(config !== undefined && { config }),
      ...(seed !== undefined && { seed }),
    };
    child.send(request);
    const verdicts = await supervise(transcript, jobs, this.context);
    rmSync(request.scratch, { recursive: true, force: true });
    return verdicts;
  }
}
