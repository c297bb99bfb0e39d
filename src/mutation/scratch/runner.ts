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
import type { EditedFile } from "../text-edits.js";
import { build } from "./build.js";
import type { ScratchCopy } from "./copy.js";
import { redirected } from "./redirect.js";

/** One seed for pretense models, so that edited and clean code meet the same sequences. */
const SEED = 1;
const REHEARSAL_MS = 20_000;

export interface ScratchSettings {
  config: Config;
  redirections: Redirection[];
  timeoutScale: number;
  deny: string[];
  /** Hides secrets in what checks say. */
  redact: (text: string) => string;
}

export interface RunRequest {
  check: Check;
  edits: EditedFile[];
  /** In place of the check's own timeout, before scaling. */
  timeoutMs?: number;
  /** For the build, and again for the imports and the check together. */
  wallMs?: number;
}

export interface ScratchRun extends Execution {
  /** With the last build, where there is one. */
  wallMs: number;
  isBuildFailure: boolean;
}

export class ScratchRunner {
  readonly #config: Config;
  readonly #env: NodeJS.ProcessEnv;
  /** Rehearsals have an executor to themselves, which stays warm because it only ever meets the clean copy. */
  readonly #executors = new Map<"runs" | "rehearsals", Executor>();
  #versions: Record<string, string> = {};
  #built: { fingerprint: string; failure: Outcome | undefined; durationMs: number } | undefined;
  #isUnused = true;

  constructor(
    readonly copy: ScratchCopy,
    readonly pool: Pool,
    readonly settings: ScratchSettings,
  ) {
    ({ config: this.#config, env: this.#env } = redirected(copy, settings.config, settings.redirections));
  }

  async run({ check, edits, timeoutMs, wallMs }: RunRequest): Promise<ScratchRun> {
    await this.#prepare(edits, wallMs);
    const startedAt = performance.now();
    const timed = timeoutMs
      ? { ...check, fields: { ...check.fields, timeout: (timeoutMs / 1000).toFixed(3) } }
      : check;
    const failure = this.#built?.failure;
    this.#isUnused = false;
    const ending = failure ?? (await this.#execute(timed, wallMs));
    this.pool.signal.throwIfAborted();
    const execution = "status" in ending ? { ...unstarted(ending), attempts: 0 } : ending;
    return {
      ...execution,
      check,
      outcome: this.#redacted(execution.outcome),
      // Nobody saw what the build read.
      observed: { ...execution.observed, ...(this.#built && { everything: true }) },
      wallMs: performance.now() - startedAt + (this.#built?.durationMs ?? 0),
      isBuildFailure: !!failure,
    };
  }

  /**
   * Runs the check in a warm process, with the edits in memory. A failure there counts only if the clean code then
   * passes in the same process. Undefined where it takes a real run to know.
   */
  async rehearse({ check, edits, timeoutMs = REHEARSAL_MS }: RunRequest): Promise<Outcome | undefined> {
    const executor = this.#executor("rehearsals");
    if (!(await executor.canRehearse(check))) return undefined;
    if (!this.#isUnused) await this.#prepare([]);
    const limitMs = timeoutMs * this.settings.timeoutScale;
    const outcome = await executor.rehearse(check, edits, limitMs);
    const needsControl =
      outcome && outcome.status !== "PASS" && !(outcome.status === "ERROR" && outcome.reason === "timeout");
    const isSound = !needsControl || (await executor.rehearse(check, [], limitMs))?.status === "PASS";
    this.pool.signal.throwIfAborted();
    if (outcome && isSound) return this.#redacted(outcome);
    this.#isUnused = false;
    await this.#close("rehearsals");
    return undefined;
  }

  versions(): Record<string, string> {
    return { ...this.#versions, ...this.#executors.get("runs")?.versions() };
  }

  async close(): Promise<void> {
    await Promise.all([this.#close("runs"), this.#close("rehearsals")]);
  }

  /** One build serves every run on the same edits, until a check disturbs a file. */
  async #prepare(edits: EditedFile[], buildLimitMs?: number): Promise<void> {
    const { copy, pool } = this;
    if (this.#built && copy.holds(edits) && this.#built.fingerprint === copy.fingerprint()) return;
    const changed = copy.reset(edits);
    this.#isUnused = true;
    const command = this.#config.mutation.build;
    if (command !== undefined) {
      const startedAt = performance.now();
      const launch = { cwd: copy.root, env: checkEnvironment(copy.root, this.#config, this.#env) };
      const failure = await build(
        command,
        launch,
        (buildLimitMs ?? Infinity) * this.settings.timeoutScale,
        pool,
      );
      this.#built = { fingerprint: copy.fingerprint(), failure, durationMs: performance.now() - startedAt };
      changed.push(...copy.changedFiles());
    }
    if (changed.length > 0) this.#executors.get("runs")?.invalidate([...new Set(changed)]);
  }

  /** The executor's own bound on imports is generous, and a mutant can make an import loop for ever. */
  async #execute(check: Check, wallMs = Infinity): Promise<Execution | Outcome> {
    const { timeoutScale, deny } = this.settings;
    let closing: Promise<void> | undefined;
    const cancel = afterPatiently(wallMs * timeoutScale, () => (closing = this.#close("runs")));
    const [execution] = await this.#executor("runs").run([check], { deny }).finally(cancel);
    await closing;
    return (
      execution ?? { status: "ERROR", reason: "timeout", message: "it took far longer than its clean run" }
    );
  }

  #executor(purpose: "runs" | "rehearsals"): Executor {
    const { timeoutScale } = this.settings;
    const options = { root: this.copy.root, config: this.#config, env: this.#env, jobs: 1, timeoutScale };
    if (!this.#executors.has(purpose))
      this.#executors.set(
        purpose,
        new Executor(RUNNERS, { ...options, seed: SEED, signal: this.pool.signal, staysWarm: true }),
      );
    return this.#executors.get(purpose)!;
  }

  async #close(purpose: "runs" | "rehearsals"): Promise<void> {
    const executor = this.#executors.get(purpose);
    this.#versions = this.versions();
    this.#executors.delete(purpose);
    await executor?.close();
  }

  #redacted(outcome: Outcome): Outcome {
    const { redact } = this.settings;
    if (outcome.status === "FAIL")
      return { ...outcome, assertion: { ...outcome.assertion, message: redact(outcome.assertion.message) } };
    return outcome.status === "PASS" ? outcome : { ...outcome, message: redact(outcome.message) };
  }
}
