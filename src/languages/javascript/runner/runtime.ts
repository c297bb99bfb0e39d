// Runs checks through the project's own vitest or jest: one file at a time, in a session, or as a rehearsal.
import { lstatSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withPreload } from "../../../child/javascript/ride.js";
import type { Job, Report, RunContext } from "../../../executor/job.js";
import { settle, type Verdict } from "../../../executor/judge.js";
import type { FileText, Rehearser, Rider, Runtime } from "../../../executor/runtime.js";
import type { Check } from "../../../model/graph.js";
import type { Outcome } from "../../../model/outcome.js";
import { exposure } from "../../../child/javascript/exposure.js";
import { hasNodePackage } from "../runtime/packages.js";
import type { Installation } from "./installation.js";
import { RunnerProcesses, type RunnerOrder } from "./processes.js";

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

/** What a framework's folder says of its runner, beside the child entries NAME and NAME-preload. */
export interface RunnerCommand {
  canRehearse: boolean;
  /** Files whose checks run as under `--isolation check`. */
  leftOutOfSessions?: RegExp;
  /** The script and the flags that start a session. The files follow them. */
  sessionArguments(installation: Installation, cache: () => string): string[];
}

/** As long as either runner allows a whole test by default. */
const LONGEST_LINGER_MS = 5000;

export class RunnerRuntime implements Runtime {
  readonly rider: Rider;
  readonly rehearser: Rehearser | undefined;
  readonly #processes: RunnerProcesses;

  constructor(
    readonly context: RunContext,
    readonly installation: Installation,
    command: RunnerCommand,
  ) {
    const { name, cwd, config, nodeFlags } = installation;
    this.#processes = new RunnerProcesses(context, installation);
    this.rider = {
      collects: (file, { type }) => type !== "function" && !command.leftOutOfSessions?.test(file),
      attach: (env) =>
        withPreload(env, fileURLToPath(new URL(`./child/${name}-preload.cjs`, import.meta.url))),
      launch: (jobs, env) => ({
        command: process.execPath,
        args: [
          ...nodeFlags,
          ...command.sessionArguments(installation, () => this.#cacheFolder()),
          ...(config ? [`--config=${config}`] : []),
          ...new Set(jobs.map(({ file }) => join(context.root, file))),
        ],
        cwd,
        env: { ...env, PWD: cwd },
      }),
    };
    this.rehearser = command.canRehearse
      ? { serves: () => true, run: (...args) => this.#rehearse(...args) }
      : undefined;
  }

  async run(jobs: Job[], sharesProcess: boolean, report: Report): Promise<void> {
    const attempt = (batch: Job[]): Promise<Map<Job, Verdict>> =>
      this.context.schedule(batch, () => this.#processes.run(batch, this.#orderFor(batch)));
    const batches = sharesProcess ? [jobs] : jobs.map((job) => [job]);
    await Promise.all(batches.map((batch) => settle(batch, attempt, report)));
  }

  async hasPackage(name: string, file: string): Promise<boolean> {
    return hasNodePackage(name, join(this.context.root, file));
  }

  invalidate(files: readonly string[]): void {
    this.#processes.invalidate(files.map((file) => join(this.context.root, file)));
  }

  versions(): Record<string, string> {
    return { [this.installation.name]: this.installation.version };
  }

  close(): Promise<void> {
    return this.#processes.close();
  }

  async #rehearse(
    { file, target }: Check,
    edits: FileText[],
    timeoutMs: number,
  ): Promise<Outcome | undefined> {
    const job: Job = { key: 0, file, target: target!, timeoutMs, surfaces: [], onStart() {}, onOverdue() {} };
    const overlay = Object.fromEntries(edits.map((edit) => [join(this.context.root, edit.file), edit.text]));
    const verdict = (await this.#processes.run([job], { ...this.#orderFor([job]), overlay })).get(job);
    const outcome = typeof verdict === "object" ? verdict.outcome : undefined;
    return outcome?.status === "ERROR" && outcome.reason === "crash" ? undefined : outcome;
  }

  #orderFor(jobs: Job[]): RunnerOrder {
    const { root, top, seed, staysWarm, timeoutScale } = this.context;
    const { folder, config } = this.installation;
    const functions = jobs.flatMap(({ target }) => (target.type === "function" ? target.binding : []));
    return {
      root,
      top,
      file: join(root, jobs[0]!.file),
      targets: jobs.map(({ key, target }) => ({ key, target })),
      timeoutMs: Math.min(...jobs.map((job) => job.timeoutMs)),
      runner: folder,
      exposure: functions.length > 0 ? exposure([...new Set(functions)]) : "",
      lingerMs: Math.min(LONGEST_LINGER_MS * timeoutScale, Math.max(...jobs.map((job) => job.timeoutMs))),
      cache: this.#cacheFolder(),
      staysWarm,
      ...(config !== undefined && { config }),
      ...(seed !== undefined && { seed }),
    };
  }

  /** msdmd's own place for what the runner compiles. A warm run may be in a copy of the project, and keeps nothing. */
  #cacheFolder(): string {
    const { staysWarm, env, scratch } = this.context;
    if (staysWarm || env["MSDMD_NO_CACHE"]) return join(scratch, "compiled");
    const folder = join(tmpdir(), `msdmd_compiled_${process.getuid!()}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Code from a folder that another user made must never be run.
    return lstatSync(folder).uid === process.getuid!() ? folder : join(scratch, "compiled");
  }
}
