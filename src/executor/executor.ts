// Schedules checks over the runtimes. One executor can serve many runs, and keeps its interpreters warm between them.
import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import type { Config, Isolation } from "../model/config.js";
import type { Attempt, Execution, ExecutionEvent } from "../model/execution.js";
import type { Check } from "../model/graph.js";
import { groupBy } from "../model/lists/group-by.js";
import type { Outcome } from "../model/outcome.js";
import type { RegisteredTest } from "../model/test-id.js";
import { nearestHolding } from "../project/root.js";
import { type Admission, Admissions } from "./admission.js";
import { checkEnvironment } from "./environment.js";
import { type Job, type Report, type RunContext, unstarted } from "./job.js";
import { Pool } from "./pool.js";
import { runWithRetries } from "./retries.js";
import { type CommandRun, runCommand, type UserCommand } from "./ride/command.js";
import { Sightings } from "./ride/sightings.js";
import { runSessions } from "./ride/sessions.js";
import type { FileText, Runtime } from "./runtime.js";
import { Runtimes } from "./runtimes.js";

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

type Finish = (check: Check, attempt: Attempt, attempts: number) => void;

export class Executor {
  readonly #pool: Pool;
  readonly #closing = new AbortController();
  readonly #context: RunContext;
  readonly #runtimes: Runtimes;
  readonly #admissions: Admissions;
  #sightings = new Sightings();

  constructor(options: ExecutorOptions) {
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
      config,
      env: checkEnvironment(root, config, options.env),
      seed,
      timeoutScale,
      scratch: pool.scratch,
      groups: pool.groups,
      signal,
      schedule: (batch, work) =>
        pool.schedule(
          batch.flatMap((job) => job.surfaces),
          work,
        ),
    };
    this.#runtimes = new Runtimes(this.#context);
    this.#admissions = new Admissions(this.#context, this.#runtimes);
  }

  /** Runs the checks that resolve, and returns their results in the order given. An interruption leaves some out. */
  async run(checks: Check[], plan: Plan = {}): Promise<Execution[]> {
    const { isolation = this.#context.config.isolation } = plan;
    const executions = new Map<Check, Execution>();
    const finish: Finish = (check, attempt, attempts) => {
      executions.set(check, { ...attempt, check, attempts });
      plan.onEvent?.({ type: "finished", execution: executions.get(check)! });
    };
    this.#sightings = new Sightings();
    const admissions = await this.#admit(checks, plan);
    for (const { refused } of admissions)
      for (const [check, outcome] of refused) finish(check, unstarted(outcome), 0);
    const runnable = admissions.filter(({ admitted }) => admitted.length > 0);
    const collected = new Set<Admission>();
    for (const each of isolation === "session" ? runnable : [])
      if (await (each.runtime as Runtime).rider?.collects(each.job.file, each.job.target))
        collected.add(each);

    await Promise.all([
      this.#runEach([...collected], plan, finish, (runtime, jobs, report) =>
        runSessions(runtime, jobs, this.#context, this.#sightings, report),
      ),
      this.#runFiles(
        runnable.filter((each) => !collected.has(each)),
        { ...plan, isolation },
        finish,
      ),
    ]);
    return checks.flatMap((check) => executions.get(check) ?? []);
  }

  /** Runs the user's own command, and takes the checks' results from the runners that it starts. */
  async ride(command: UserCommand, checks: Check[], plan: Plan): Promise<CommandRun> {
    this.#sightings = new Sightings();
    const ran = await runCommand(command, await this.#admit(checks, plan), this.#admissions, this.#sightings);
    for (const execution of ran.executions) plan.onEvent?.({ type: "finished", execution });
    return ran;
  }

  /** What the project's own runners collected in the last run. Files are from the root. */
  collectedTests(): (RegisteredTest & { line?: number | undefined })[] {
    return this.#sightings.tests;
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
    const all = [...this.#runtimes.all().map((runtime) => runtime.versions()), this.#sightings.versions];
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
    await Promise.all(this.#runtimes.all().map((runtime) => runtime.close()));
    this.#pool.close();
  }

  #admit(checks: Check[], { deny = [], deprecated = new Set(), onEvent }: Plan): Promise<Admission[]> {
    return this.#admissions.of(checks, { deny, deprecated }, onEvent);
  }

  async #runFiles(admissions: Admission[], plan: Plan, finish: Finish): Promise<void> {
    const files = [...groupBy(admissions, ({ job }) => job.file).values()];
    // The file that may take longest starts first, so that it is not left running alone at the end.
    const allowance = (file: Admission[]): number => file.reduce((sum, { job }) => sum + job.timeoutMs, 0);
    files.sort((a, b) => allowance(b) - allowance(a));
    const openFiles = pLimit(this.#pool.size === 1 ? 1 : this.#pool.size + 1);
    const runFile = (file: Admission[]): Promise<void> =>
      this.#runEach(file, plan, finish, (runtime, jobs, report) =>
        runtime.run(jobs, plan.isolation === "file", report),
      );
    await Promise.all(files.map((file) => openFiles(runFile, file)));
  }

  /** One runtime after another, since a project's runner takes all the processors for itself. */
  async #runEach(
    admissions: Admission[],
    { retries = 0 }: Plan,
    finish: Finish,
    run: (runtime: Runtime, jobs: Job[], report: Report) => Promise<void>,
  ): Promise<void> {
    for (const [runtime, own] of groupBy(admissions, (each) => each.runtime as Runtime)) {
      if (this.#context.signal.aborted) return;
      const checksOf = new Map(own.map(({ job, admitted }) => [job, admitted]));
      await runWithRetries(
        (jobs, report) => run(runtime, jobs, report),
        [...checksOf.keys()],
        retries,
        (job, attempt, attempts) => {
          for (const check of checksOf.get(job)!)
            finish(check, this.#admissions.withinOwnTimeout(check, attempt), attempts);
        },
      );
    }
  }
}
