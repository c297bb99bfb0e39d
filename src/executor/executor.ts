// Runs checks: admits them, deals them into batches, and has their runners start those. One executor can serve many runs.
import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Config, Isolation } from "../model/config.js";
import type { Execution, ExecutionEvent, Result } from "../model/execution.js";
import type { Check } from "../model/graph.js";
import { groupBy } from "../model/lists/group-by.js";
import type { Outcome } from "../model/outcome.js";
import type { RegisteredTest } from "../model/test-id.js";
import { nearestHolding } from "../project/root.js";
import { type Admission, Admissions } from "./admission.js";
import { batches } from "./batches.js";
import { checkEnvironment } from "./environment.js";
import { type Job, type RunContext, unstarted } from "./job.js";
import { Pool } from "./pool.js";
import { runWithRetries } from "./retries.js";
import { CollectedTests } from "./ride/collected.js";
import { type CommandRun, runCommand, type UserCommand } from "./ride/command.js";
import { type BatchSetting, inEnvironmentOf, runBatch } from "./run-batch.js";
import type { Batch, Runner, RunnerKind } from "./runner.js";
import { Runners } from "./runners.js";

// === CONTRACTS ===
// id: shared_surface_never_overlaps
//   given: checks that mutate the same surface, with workers to spare
//   then: no two of them run at once
//   class: safety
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
  /** Many runs will follow, so runners keep their processes alive. Tell them of edits with `invalidate`. */
  staysWarm?: boolean | undefined;
  /** The root is a scratch copy of the project. */
  isTrial?: boolean | undefined;
}

export interface Plan {
  isolation?: Isolation | undefined;
  retries?: number | undefined;
  deny?: string[] | undefined;
  deprecated?: Set<string>;
  onEvent?: (event: ExecutionEvent) => void;
}

export class Executor {
  readonly #pool: Pool;
  readonly #closing = new AbortController();
  readonly #context: RunContext;
  readonly #runners: Runners;
  readonly #admissions: Admissions;
  #collected = new CollectedTests();

  /** `kinds` is the running list. It is handed in, so that the executor imports no framework. */
  constructor(kinds: readonly RunnerKind[], options: ExecutorOptions) {
    const {
      root,
      config,
      jobs = availableParallelism(),
      timeoutScale = 1,
      seed,
      staysWarm = false,
    } = options;
    const pool = (this.#pool = new Pool(jobs));
    const signal = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(0, signal);
    this.#context = {
      root,
      top: nearestHolding(".git", root) ?? root,
      staysWarm,
      isTrial: !!options.isTrial,
      config,
      env: checkEnvironment(root, config, options.env),
      seed,
      timeoutScale,
      scratch: pool.scratch,
      groups: pool.groups,
      signal,
      schedule: (surfaces, work) => pool.schedule(surfaces, work),
    };
    this.#runners = new Runners(kinds, this.#context);
    this.#admissions = new Admissions(this.#context, this.#runners);
  }

  /** Runs the checks that resolve, and returns their results in the order given. An interruption leaves some out. */
  async run(checks: Check[], plan: Plan = {}): Promise<Execution[]> {
    const { isolation = this.#context.config.isolation, retries = 0 } = plan;
    const executions = new Map<Check, Execution>();
    const finish = (check: Check, result: Result, attempts: number): void => {
      executions.set(check, { ...result, check, attempts });
      plan.onEvent?.({ type: "finished", execution: executions.get(check)! });
    };
    this.#collected = new CollectedTests();
    const admissions = await this.#admit(checks, plan);
    for (const { runner, refused } of admissions)
      for (const [check, outcome] of refused) finish(check, inEnvironmentOf(runner, unstarted(outcome)), 0);
    const byJob = new Map(
      admissions.filter((each) => each.checks.length > 0).map((each) => [each.job, each]),
    );
    await runWithRetries(
      (jobs, report) =>
        this.#runJobs(
          jobs.map((job) => byJob.get(job)!),
          isolation,
          report,
        ),
      [...byJob.keys()],
      retries,
      (job, result, attempts) => {
        for (const check of byJob.get(job)!.checks)
          finish(check, this.#admissions.withinOwnTimeout(check, result), attempts);
      },
    );
    return checks.flatMap((check) => executions.get(check) ?? []);
  }

  /** Runs the user's own command, and takes the checks' results from the runners that it starts. */
  async ride(command: UserCommand, checks: Check[], plan: Plan): Promise<CommandRun> {
    this.#collected = new CollectedTests();
    const ran = await runCommand(command, await this.#admit(checks, plan), this.#admissions, this.#collected);
    for (const execution of ran.executions) plan.onEvent?.({ type: "finished", execution });
    return ran;
  }

  /** What the project's own runners collected in the last run. Files are from the root. */
  collectedTests(): (RegisteredTest & { line?: number | undefined })[] {
    return this.#collected.tests;
  }

  /** Whether `rehearse` could serve the check. */
  async canRehearse({ file, target }: Check): Promise<boolean> {
    const runner = target && (await this.#runners.for(file, target));
    return typeof runner === "object" && !!runner.canOverlay;
  }

  /** Runs the check quickly, with these texts in place of the files' own. Undefined where it takes a real run to know. */
  async rehearse(
    check: Check,
    edits: { file: string; text: string }[],
    timeoutMs: number,
  ): Promise<Outcome | undefined> {
    const [admission] = await this.#admit([check], {});
    if (!admission?.checks.length) return undefined;
    const [job, runner] = [{ ...admission.job, timeoutMs }, admission.runner as Runner];
    const overlay = Object.fromEntries(edits.map(({ file, text }) => [join(this.#context.root, file), text]));
    const isPlain = !(await runner.collects(job.file, job.target));
    let result: Result | undefined;
    await runBatch(
      { jobs: [job], isPlain, overlay },
      {
        ...this.#settingFor(runner, "check", (_job, own) => (result = own)),
        collected: new CollectedTests(),
      },
    );
    if (!result) return undefined;
    const { outcome, observed } = result;
    const reason = outcome.status === "ERROR" ? outcome.reason : undefined;
    // Another process would not see the edits, and a written file would outlast them.
    const hasSideEffects = observed.everything || observed.written.length > 0;
    return reason !== "timeout" && (hasSideEffects || reason === "crash" || reason === "not-run")
      ? undefined
      : outcome;
  }

  /** These files, from the root, have been edited, added or removed since the last run. */
  invalidate(files: readonly string[]): void {
    for (const runner of this.#runners.all()) runner.invalidate(files);
  }

  versions(): Record<string, string> {
    const all = [...this.#runners.all().map((runner) => runner.versions()), this.#collected.versions];
    return Object.assign({ node: process.versions.node }, ...all) as Record<string, string>;
  }

  /** The command lines of the processes that checks had left running and that were ended, since the last call. */
  takeStrays(): string[] {
    return this.#pool.groups.takeStrays();
  }

  /** Ends the checks that are running. Nothing but `close` is of use afterwards. */
  interrupt(): void {
    this.#closing.abort();
  }

  async close(): Promise<void> {
    this.interrupt();
    await Promise.all(this.#runners.all().map((runner) => runner.close()));
    this.#pool.close();
  }

  #admit(checks: Check[], { deny = [], deprecated = new Set(), onEvent }: Plan): Promise<Admission[]> {
    return this.#admissions.of(checks, { deny, deprecated }, onEvent);
  }

  async #runJobs(
    admissions: Admission[],
    isolation: Isolation,
    report: BatchSetting["report"],
  ): Promise<void> {
    const dealt: { batch: Batch; runner: Runner }[] = [];
    for (const [runner, own] of groupBy(admissions, (each) => each.runner as Runner)) {
      const [collected, plain]: [Job[], Job[]] = [[], []];
      for (const { job } of own)
        ((await runner.collects(job.file, job.target)) ? collected : plain).push(job);
      for (const batch of batches(collected, plain, isolation)) dealt.push({ batch, runner });
    }
    // The batch that may take longest starts first, so that it is not left running alone at the end.
    const allowance = ({ jobs }: Batch): number => jobs.reduce((sum, job) => sum + job.timeoutMs, 0);
    dealt.sort((a, b) => allowance(b.batch) - allowance(a.batch));
    await Promise.all(
      dealt.map(({ batch, runner }) => runBatch(batch, this.#settingFor(runner, isolation, report))),
    );
  }

  #settingFor(runner: Runner, isolation: Isolation, report: BatchSetting["report"]): BatchSetting {
    return { runner, isolation, report, context: this.#context, collected: this.#collected };
  }
}
