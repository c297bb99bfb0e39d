// Runs checks in one scratch copy, with whatever edits are asked for. One request is served at a time.
import { checkEnvironment } from "../../executor/environment.js";
import { Executor } from "../../executor/executor.js";
import { unstarted } from "../../executor/job.js";
import type { Pool } from "../../executor/pool.js";
import { afterPatiently } from "../../executor/process/timers.js";
import { RUNNERS } from "../../frameworks/runners.js";
import type { Redirection } from "../../languages/mutating.js";
import type { Config } from "../../model/config.js";
import type { Execution } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import type { Outcome } from "../../model/outcome.js";
import type { Overlay } from "../../project/tree.js";
import type { EditedFile } from "../text-edits.js";
import { build } from "./build.js";
import type { ScratchCopy } from "./copy.js";

/** One seed for pretense models, so that edited and clean code meet the same sequences. */
const SEED = 1;
const REHEARSAL_MS = 20_000;
const TOO_SLOW: Outcome = {
  status: "ERROR",
  reason: "timeout",
  message: "it took far longer than its clean run",
};

export interface ScratchSettings {
  config: Config;
  redirections: Redirection[];
  /** What every copy holds in place of the files on disk. */
  overlay: Overlay;
  timeoutScale: number;
  deny: string[];
  /** Hides secrets in what checks say. */
  redact: <Value>(value: Value) => Value;
}

export interface RunRequest {
  checks: Check[];
  edits: EditedFile[];
  /** In place of the checks' own timeouts, before scaling. */
  timeoutMs?: number;
  /** For the build, and again for the imports and the checks together. */
  wallMs?: number;
}

export interface ScratchRun extends Execution {
  /** About what it would take alone: with the start of its runner, and the last build. */
  wallMs: number;
  isBuildFailure: boolean;
  /** It started a process that msdmd could not watch. `observed` also says so of every check that follows a build. */
  isPartlyUnseen: boolean;
}

export class ScratchRunner {
  readonly #config: Config;
  readonly #env: NodeJS.ProcessEnv;
  /** Rehearsals have an executor to themselves, which stays warm because it only ever meets the clean copy. */
  readonly #executors = new Map<"runs" | "rehearsals", Executor>();
  #versions: Record<string, string> = {};
  #built: { failure: Outcome | undefined; durationMs: number } | undefined;
  /** No check has run since the copy was last put back. */
  #isUnused = false;

  constructor(
    readonly copy: ScratchCopy,
    readonly pool: Pool,
    readonly settings: ScratchSettings,
    readonly jobs: number,
  ) {
    const { redirect } = copy;
    const changes = settings.redirections.map((each) => each((path) => redirect.path(path)));
    this.#config = Object.assign({ ...settings.config }, ...changes) as Config;
    this.#env = redirect.variables(process.env);
  }

  /** Every check that is asked for has a result. */
  async run({ checks, edits, timeoutMs, wallMs }: RunRequest): Promise<Map<Check, ScratchRun>> {
    await this.#prepare(edits, wallMs);
    const startedAt = performance.now();
    const timed = checks.map((check) =>
      timeoutMs ? { ...check, fields: { ...check.fields, timeout: (timeoutMs / 1000).toFixed(3) } } : check,
    );
    const failure = this.#built?.failure;
    this.#isUnused = false;
    const executions = failure ? [] : await this.#execute(timed, wallMs);
    this.pool.signal.throwIfAborted();
    const byCheck = new Map(executions.map((execution) => [execution.check, execution]));
    const inChecksMs = executions.reduce((sum, { durationMs }) => sum + durationMs, 0);
    const overheadMs =
      Math.max(0, performance.now() - startedAt - inChecksMs) + (this.#built?.durationMs ?? 0);
    const cutShort = { ...unstarted(failure ?? TOO_SLOW), environments: [], attempts: 0, killed: true };
    return new Map(
      checks.map((check, at) => {
        const execution = byCheck.get(timed[at]!) ?? cutShort;
        // Nobody saw what the build read.
        const observed = { ...execution.observed, ...(this.#built && { everything: true }) };
        this.copy.noteRun({ ...observed, everything: observed.everything || execution.killed });
        const run: ScratchRun = {
          ...execution,
          check,
          outcome: this.settings.redact(execution.outcome),
          observed,
          wallMs: overheadMs + execution.durationMs,
          isBuildFailure: !!failure,
          isPartlyUnseen: execution.observed.everything,
        };
        return [check, run];
      }),
    );
  }

  /**
   * Runs the check in a warm process, with the edits in memory. A failure there counts only if the clean code then
   * passes in the same process. Undefined where it takes a real run to know.
   */
  async rehearse(check: Check, edits: EditedFile[], timeoutMs = REHEARSAL_MS): Promise<Outcome | undefined> {
    const executor = this.#executor("rehearsals");
    if (!(await executor.canRehearse(check))) return undefined;
    if (!this.#isUnused || !this.copy.holds([])) await this.#prepare([]);
    const limitMs = timeoutMs * this.settings.timeoutScale;
    const outcome = await executor.rehearse(check, edits, limitMs);
    const needsControl =
      outcome && outcome.status !== "PASS" && !(outcome.status === "ERROR" && outcome.reason === "timeout");
    const isSound = !needsControl || (await executor.rehearse(check, [], limitMs))?.status === "PASS";
    this.pool.signal.throwIfAborted();
    if (outcome && isSound) return this.settings.redact(outcome);
    this.#isUnused = false;
    this.copy.findsDamagedPackages();
    await this.#close("rehearsals");
    return undefined;
  }

  versions(): Record<string, string> {
    return { ...this.#versions, ...this.#executors.get("runs")?.versions() };
  }

  async close(): Promise<void> {
    await Promise.all([this.#close("runs"), this.#close("rehearsals")]);
  }

  /** One build serves every run on the same edits. */
  async #prepare(edits: EditedFile[], buildLimitMs = Infinity): Promise<void> {
    const { copy, pool } = this;
    if (this.#built && copy.holds(edits)) return;
    const changed = copy.reset(edits);
    this.#isUnused = true;
    const command = this.#config.mutation.build;
    if (command === undefined) return this.#executors.get("runs")?.invalidate(changed);
    // A warm runner cannot be told what the build changes.
    await this.#close("runs");
    const startedAt = performance.now();
    const launch = { cwd: copy.root, env: checkEnvironment(copy.root, this.#config, this.#env) };
    const failure = await build(command, launch, buildLimitMs * this.settings.timeoutScale, pool);
    this.#built = { failure, durationMs: performance.now() - startedAt };
  }

  /** The executor's own bound on imports is generous, and a mutant can make an import loop for ever. */
  async #execute(checks: Check[], wallMs = Infinity): Promise<Execution[]> {
    const { timeoutScale, deny } = this.settings;
    let closing: Promise<void> | undefined;
    const cancel = afterPatiently(wallMs * timeoutScale, () => (closing = this.#close("runs")));
    const executions = await this.#executor("runs").run(checks, { deny }).finally(cancel);
    await closing;
    return executions;
  }

  #executor(purpose: "runs" | "rehearsals"): Executor {
    const { timeoutScale } = this.settings;
    const options = {
      root: this.copy.root,
      config: this.#config,
      env: this.#env,
      jobs: this.jobs,
      timeoutScale,
    };
    if (!this.#executors.has(purpose))
      this.#executors.set(
        purpose,
        new Executor(RUNNERS, {
          ...options,
          seed: SEED,
          signal: this.pool.signal,
          staysWarm: !this.#built,
          isTrial: true,
        }),
      );
    return this.#executors.get(purpose)!;
  }

  async #close(purpose: "runs" | "rehearsals"): Promise<void> {
    const executor = this.#executors.get(purpose);
    this.#versions = this.versions();
    this.#executors.delete(purpose);
    await executor?.close();
  }
}
