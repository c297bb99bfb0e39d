// Runs one check at a time in one scratch copy, with whatever is planted there.
import { delimiter, isAbsolute, join } from "node:path";
import { checkEnvironment, pythonCommand } from "../../executor/environment.js";
import { Executor } from "../../executor/executor.js";
import { unstarted } from "../../executor/job.js";
import { afterPatiently, spawnChild } from "../../executor/process/child.js";
import type { Groups } from "../../executor/process/groups.js";
import { WarmNode } from "../../frameworks/node-test/warm.js";
import type { Config } from "../../model/config.js";
import type { Execution } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import type { Outcome } from "../../model/outcome.js";
import type { Planting } from "../subject.js";
import type { ScratchCopy } from "./copy.js";

/** One seed for pretense models, so that a mutant and the clean code meet the same sequences. */
const SEED = 1;
const REHEARSAL_MS = 20_000;
const LONGEST_CLEAN_BUILD_MS = 3_600_000;

export interface StationSettings {
  config: Config;
  /** Absolute folders of the user's project that an editable install makes importable. */
  editable: string[];
  timeoutScale: number;
  deny: string[];
  redact: (text: string) => string;
  groups: Groups;
  signal: AbortSignal;
}

export interface Order {
  check: Check;
  plantings: Planting[];
  /** In place of the check's own timeout, before scaling. */
  timeoutMs?: number;
  /** For the build, and again for the imports and the check together. */
  wallMs?: number;
}

export interface Run extends Execution {
  wallMs: number;
  isBuildFailure: boolean;
}

export class Station {
  readonly config: Config;
  readonly env: NodeJS.ProcessEnv;
  #executor: Executor | undefined;
  #warm: WarmNode | undefined;
  #versions: Record<string, string> = {};

  constructor(
    readonly copy: ScratchCopy,
    readonly settings: StationSettings,
  ) {
    const { root } = copy.layout;
    const inCopy = (path: string): string =>
      isAbsolute(path) && `${path}/`.startsWith(`${root}/`) ? join(copy.home, path) : path;
    const { config, editable } = settings;
    this.config = {
      ...config,
      python: pythonCommand(root, config),
      pythonPath: [...config.pythonPath, ...editable].map(inCopy),
    };
    const searchPaths = ["PYTHONPATH", "NODE_PATH"].flatMap((name) => {
      const value = process.env[name];
      return value ? [[name, value.split(delimiter).map(inCopy).join(delimiter)]] : [];
    });
    // Two mutants of one size, planted in one second, would share a .pyc file.
    this.env = { ...Object.fromEntries(searchPaths), PYTHONDONTWRITEBYTECODE: "1" } as NodeJS.ProcessEnv;
  }

  /** Undefined where it was interrupted. */
  async run({ check, plantings, timeoutMs, wallMs }: Order): Promise<Run | undefined> {
    const startedAt = performance.now();
    for (const planting of plantings) this.copy.plant(planting);
    const timed = timeoutMs
      ? { ...check, fields: { ...check.fields, timeout: (timeoutMs / 1000).toFixed(3) } }
      : check;
    const buildFailure = await this.#build(wallMs ?? LONGEST_CLEAN_BUILD_MS);
    const ending = buildFailure ?? (await this.#execute(timed, wallMs));
    if (this.settings.signal.aborted) return undefined;
    const elapsedMs = performance.now() - startedAt;
    this.copy.restore();
    const execution = "status" in ending ? { ...unstarted(ending), attempts: 0 } : ending;
    // Nobody saw what the build read.
    const observed = { ...execution.observed, ...(this.config.mutation.build && { everything: true }) };
    const outcome = this.#redacted(execution.outcome);
    return { ...execution, outcome, check, observed, wallMs: elapsedMs, isBuildFailure: !!buildFailure };
  }

  /**
   * Runs the check in a warm process, with the plantings in memory. A failure there counts only if the clean code
   * then passes in the same process. Undefined where it takes a real run to know.
   */
  async rehearse({ check, plantings, timeoutMs = REHEARSAL_MS }: Order): Promise<Outcome | undefined> {
    const { groups, signal, timeoutScale } = this.settings;
    const { root } = this.copy;
    this.#warm ??= new WarmNode({
      root,
      env: checkEnvironment(root, this.config, this.env),
      groups,
      seed: SEED,
      signal,
    });
    const outcome = await this.#warm.run(check, plantings, timeoutMs * timeoutScale);
    const needsControl =
      outcome && outcome.status !== "PASS" && !(outcome.status === "ERROR" && outcome.reason === "timeout");
    const isSound =
      !needsControl || (await this.#warm.run(check, [], timeoutMs * timeoutScale))?.status === "PASS";
    if (outcome && isSound) return this.#redacted(outcome);
    await this.#warm.close();
    if (!signal.aborted) this.copy.restore();
    return undefined;
  }

  versions(): Record<string, string> {
    return { ...this.#versions, ...this.#executor?.versions() };
  }

  async close(): Promise<void> {
    const executor = this.#executor;
    [this.#versions, this.#executor] = [this.versions(), undefined];
    await Promise.all([executor?.close(), this.#warm?.close()]);
  }

  #redacted(outcome: Outcome): Outcome {
    const { redact } = this.settings;
    if (outcome.status === "FAIL")
      return { ...outcome, assertion: { ...outcome.assertion, message: redact(outcome.assertion.message) } };
    return outcome.status === "PASS" ? outcome : { ...outcome, message: redact(outcome.message) };
  }

  /** The executor's own bound on imports is generous, and a mutant can make an import loop for ever. */
  async #execute(check: Check, wallMs: number | undefined): Promise<Execution | Outcome> {
    const { timeoutScale, deny, signal } = this.settings;
    const { config, env, copy } = this;
    this.#executor ??= new Executor({
      root: copy.root,
      config,
      env,
      jobs: 1,
      timeoutScale,
      seed: SEED,
      signal,
    });
    let closing: Promise<void> | undefined;
    const cancel = afterPatiently((wallMs ?? Infinity) * timeoutScale, () => (closing = this.close()));
    const [execution] = await this.#executor.run([check], { deny, isolation: "check" }).finally(cancel);
    await closing;
    return (
      execution ?? { status: "ERROR", reason: "timeout", message: "it took far longer than its clean run" }
    );
  }

  async #build(limitMs: number): Promise<Outcome | undefined> {
    const { build } = this.config.mutation;
    if (build === undefined) return undefined;
    const { groups, signal, timeoutScale } = this.settings;
    const env = checkEnvironment(this.copy.root, this.config, this.env);
    const { child } = spawnChild(
      { command: "/bin/sh", args: ["-c", build], cwd: this.copy.root, env },
      groups,
    );
    const kill = (): void => void child.kill();
    const cancel = afterPatiently(limitMs * timeoutScale, kill);
    signal.addEventListener("abort", kill);
    const { code } = await child.ended;
    cancel();
    signal.removeEventListener("abort", kill);
    const message = `"mutation.build" failed: ${child.log.text().trim().slice(-500)}`;
    return code === 0 ? undefined : { status: "ERROR", reason: code === null ? "timeout" : "load", message };
  }
}
