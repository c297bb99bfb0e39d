// Schedules checks over the runtimes. One executor can serve many runs, and keeps its interpreters warm between them.
import { setMaxListeners } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Config, Isolation } from "../model/config.js";
import { timeoutOf } from "../model/declaration.js";
import type { Attempt, Execution, ExecutionEvent } from "../model/execution.js";
import type { CallTarget, Check } from "../model/graph.js";
import { groupBy } from "../model/group-by.js";
import { UsageError } from "../model/usage-error.js";
import { nearestHolding } from "../project/root.js";
import { Capabilities } from "./capabilities.js";
import { checkEnvironment } from "./environment.js";
import { refusal } from "./gate.js";
import { type Job, type RunContext, unstarted } from "./job.js";
import type { FileText, Runtime } from "./runtime.js";
import type { Outcome } from "../model/outcome.js";
import { seconds } from "./judge.js";
import { Locks } from "./locks.js";
import { Groups } from "./process/groups.js";
import { runWithRetries } from "./retries.js";
import { Runtimes } from "./runtimes.js";
import { sharedSurfacesOf } from "./surfaces.js";

// === CONTRACTS ===
// id: shared_surface_never_overlaps
//   given: checks that mutate the same surface, with workers to spare
//   then: no two of them run at once
//   class: safety
//
// id: same_function_runs_once
//   given: two checks that name the same function
//   then: it runs once, and both get its result
//   class: correctness
// === END CONTRACTS ===

export interface ExecutorOptions {
  /** Absolute, with no symbolic link in it. */
  root: string;
  config: Config;
  jobs?: number | undefined;
  timeoutScale?: number | undefined;
  seed?: number | undefined;
  /** Added to the checks' environment. */
  env?: NodeJS.ProcessEnv | undefined;
  signal?: AbortSignal | undefined;
  /** Many runs will follow, so runtimes keep their runners alive. Tell them of edits with `invalidate`. */
  staysWarm?: boolean | undefined;
}

export interface Plan {
  isolation?: Isolation | undefined;
  retries?: number | undefined;
  deny?: string[] | undefined;
  deprecated?: Set<string>;
  onEvent?: (event: ExecutionEvent) => void;
}

type Resolved = Check & { target: CallTarget };

/** A socket's path may be about a hundred bytes long at most. */
const LONGEST_SCRATCH_PARENT = 60;

export class Executor {
  readonly #context: RunContext;
  readonly #runtimes: Runtimes;
  readonly #capabilities: Capabilities;
  readonly #workers: number;
  readonly #closing = new AbortController();
  #nextKey = 0;

  constructor({
    root,
    config,
    jobs = availableParallelism(),
    timeoutScale = 1,
    seed,
    env,
    signal,
    staysWarm = false,
  }: ExecutorOptions) {
    if (process.platform === "win32")
      throw new UsageError("running checks needs POSIX process groups; on Windows, use WSL");
    const temporary = realpathSync(tmpdir());
    const scratch = mkdtempSync(
      join(Buffer.byteLength(temporary) > LONGEST_SCRATCH_PARENT ? "/tmp" : temporary, "msdmd-"),
    );
    const [workers, surfaces] = [pLimit(jobs), new Locks()];
    this.#workers = jobs;
    this.#context = {
      root,
      top: nearestHolding(".git", root) ?? root,
      staysWarm,
      config,
      env: checkEnvironment(root, config, env),
      seed,
      timeoutScale,
      scratch,
      groups: new Groups(scratch),
      signal: AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]),
      schedule: (batch, work) =>
        surfaces.hold([...new Set(batch.flatMap((job) => job.surfaces))], () => workers(work)),
    };
    setMaxListeners(0, this.#context.signal);
    this.#runtimes = new Runtimes(this.#context);
    this.#capabilities = new Capabilities(this.#context);
  }

  /** Runs the checks that resolve, and returns their results in the order given. An interruption leaves some out. */
  async run(checks: Check[], plan: Plan = {}): Promise<Execution[]> {
    const executions = new Map<Check, Execution>();
    const finish = (check: Check, attempt: Attempt, attempts: number): void => {
      executions.set(check, { ...attempt, check, attempts });
      plan.onEvent?.({ type: "finished", execution: executions.get(check)! });
    };
    const resolved = checks.filter((check): check is Resolved => check.target !== undefined);
    const files = [...groupBy(resolved, ({ file }) => file).values()];
    // The file that may take longest starts first, so that it is not left running alone at the end.
    const allowance = (file: Check[]): number => file.reduce((sum, check) => sum + this.#timeoutMs(check), 0);
    const openFiles = pLimit(this.#workers === 1 ? 1 : this.#workers + 1);
    files.sort((a, b) => allowance(b) - allowance(a));
    await Promise.all(files.map((file) => openFiles(() => this.#runFile(file, plan, finish))));
    return checks.flatMap((check) => executions.get(check) ?? []);
  }

  /** Whether `rehearse` could serve the check. */
  async canRehearse({ file, target }: Check): Promise<boolean> {
    const runtime = target && (await this.#runtimes.for(file, target));
    return typeof runtime === "object" && !!runtime.rehearser?.serves(target!);
  }

  /** Runs the check quickly, with these texts in place of the files' own. Undefined where it takes a real run to know. */
  async rehearse(check: Check, edits: FileText[], timeoutMs: number): Promise<Outcome | undefined> {
    const runtime = await this.#runtimes.for(check.file, check.target!);
    return typeof runtime === "object" ? runtime.rehearser?.run(check, edits, timeoutMs) : undefined;
  }

  /** These files, from the root, have been edited, added or removed since the last run. */
  invalidate(files: readonly string[]): void {
    for (const runtime of this.#runtimes.all()) runtime.invalidate(files);
  }

  versions(): Record<string, string> {
    return Object.assign(
      { node: process.versions.node },
      ...this.#runtimes.all().map((runtime) => runtime.versions()),
    ) as Record<string, string>;
  }

  /** Ends the checks that are running. Nothing but `close` is of use afterwards. */
  interrupt(): void {
    this.#closing.abort();
  }

  async close(): Promise<void> {
    this.interrupt();
    await Promise.all(this.#runtimes.all().map((runtime) => runtime.close()));
    try {
      rmSync(this.#context.scratch, { recursive: true, force: true });
    } catch {
      // A check left something that cannot be removed in its temporary folder.
    }
    this.#context.groups.close();
  }

  async #runFile(
    checks: Resolved[],
    plan: Plan,
    finish: (check: Check, attempt: Attempt, attempts: number) => void,
  ): Promise<void> {
    const { signal, config } = this.#context;
    const { deny = [], deprecated = new Set(), retries = 0, isolation = config.isolation } = plan;
    const admitted = new Map<Job, { runtime: Runtime; checks: Check[] }>();
    for (const twins of groupBy(checks, ({ target }) => identityOf(target)).values()) {
      const { file, target } = twins[0]!;
      const runtime = await this.#runtimes.for(file, target);
      const passing: Check[] = [];
      for (const check of twins) {
        const outcome = signal.aborted
          ? undefined
          : await refusal(check, twins, runtime, { deny, deprecated }, this.#capabilities);
        if (signal.aborted) return;
        if (outcome) finish(check, unstarted(outcome), 0);
        else passing.push(check);
      }
      if (passing.length === 0 || typeof runtime === "string") continue;
      const job: Job = {
        key: this.#nextKey++,
        file,
        target,
        timeoutMs: Math.max(...passing.map((check) => this.#timeoutMs(check))),
        surfaces: twins.flatMap(sharedSurfacesOf),
        onStart: () => passing.forEach((check) => plan.onEvent?.({ type: "started", check })),
        onOverdue: (step) => passing.forEach((check) => plan.onEvent?.({ type: "overdue", check, step })),
      };
      admitted.set(job, { runtime, checks: passing });
    }
    for (const [runtime, jobs] of groupBy(admitted.keys(), (job) => admitted.get(job)!.runtime)) {
      await runWithRetries(
        runtime,
        jobs,
        { retries, sharesProcess: isolation === "file" },
        (job, attempt, attempts) => {
          for (const check of admitted.get(job)!.checks)
            finish(check, this.#withinOwnTimeout(check, attempt), attempts);
        },
      );
    }
  }

  #timeoutMs(check: Check): number {
    return (timeoutOf(check) ?? this.#context.config.timeout) * 1000 * this.#context.timeoutScale;
  }

  /** A function that several checks name runs under the longest of their timeouts. */
  #withinOwnTimeout(check: Check, attempt: Attempt): Attempt {
    const limitMs = this.#timeoutMs(check);
    if (attempt.outcome.status !== "PASS" || attempt.durationMs <= limitMs) return attempt;
    const message = `took ${seconds(attempt.durationMs)}, over its timeout of ${seconds(limitMs)}`;
    return { ...attempt, outcome: { status: "ERROR", reason: "timeout", message } };
  }
}

function identityOf(target: CallTarget): string {
  return target.type === "function"
    ? target.binding
    : JSON.stringify(target.type === "suite" ? target.path : target.registration);
}
