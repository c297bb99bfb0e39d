// Runs Python checks: a file is collected once, and each check is a fork of the process that collected it.
import type { Attempt } from "../../../model/execution.js";
import { probe } from "../../../executor/capabilities.js";
import type { Job, Report, RunContext } from "../../../executor/job.js";
import type { Rider, Runtime } from "../../../executor/runtime.js";
import { judge, settle, type Verdict } from "../../../executor/judge.js";
import { Locks } from "../../../executor/locks.js";
import { supervise, watch } from "../../../executor/supervise.js";
import { Transcript } from "../../../executor/transcript.js";
import { importableFolders } from "../host.js";
import { MAIN_SCRIPT, type PythonInstallation } from "./installation.js";
import { Interpreters, type Ready, untilReady, type Waiting } from "./interpreters.js";
import { riderOf } from "./rider.js";
import type { PythonRunner } from "./runner.js";

// === CONTRACTS ===
// id: python_checks_are_isolated
//   given: Python checks in one file that change a module's state and use a module fixture
//   then: none sees another's memory, and the file is imported and the fixture set up and torn down once
//   class: correctness
//
// id: python_pass_needs_every_case
//   given: a Python check with a failing case or subTest, no case, an unawaited coroutine, an early exit or PYTHONOPTIMIZE set
//   then: it does not end as PASS
//   class: evidence
//
// id: python_tear_down_sees_the_check
//   given: a module fixture whose tear-down asserts on what the checks left in memory
//   then: a check that leaves something there does not end as PASS
//   class: evidence
// === END CONTRACTS ===

export class PythonRuntime implements Runtime {
  readonly #interpreters: Interpreters;
  readonly #fixtures = new Locks();
  readonly #packages = new Map<string, Promise<boolean>>();
  readonly rider: Rider;

  constructor(
    readonly python: PythonInstallation,
    readonly runner: PythonRunner,
    readonly context: RunContext,
  ) {
    this.#interpreters = new Interpreters(python.command, runner.servingArguments, context);
    this.rider = riderOf(python, runner, context);
  }

  async run(jobs: Job[], sharesProcess: boolean, report: Report): Promise<void> {
    const inOneProcess = (batch: Job[]): Promise<Map<Job, Verdict>> => this.#inOneProcess(batch);
    if (sharesProcess || jobs.length === 1) return settle(jobs, inOneProcess, report);
    const unforked = await this.#inForks(jobs, report);
    await Promise.all(unforked.map((job) => settle([job], inOneProcess, report)));
  }

  hasPackage(name: string): Promise<boolean> {
    const { root, config } = this.context;
    if (!this.#packages.has(name)) {
      const found = probe(
        [this.python.command, MAIN_SCRIPT, "has-package", name, ...importableFolders(root, config)],
        this.context,
      );
      this.#packages.set(
        name,
        found.then(({ succeeded }) => succeeded),
      );
    }
    return this.#packages.get(name)!;
  }

  invalidate(files: readonly string[]): void {
    void this.#interpreters.invalidate(files);
  }

  versions(): Record<string, string> {
    return { python: this.python.version, ...this.runner.versions };
  }

  close(): Promise<void> {
    return this.#interpreters.close();
  }

  #load(jobs: Job[]): Promise<Waiting | undefined> {
    return this.context.schedule([], async () =>
      this.context.signal.aborted ? undefined : this.#interpreters.load(jobs),
    );
  }

  async #inOneProcess(jobs: Job[]): Promise<Map<Job, Verdict>> {
    const host = await this.#load(jobs);
    if (!host) return new Map();
    if (host.ending) return judge(host.transcript, jobs, host.ending);
    return this.#fixtures.hold(fixturesOf(jobs, host.ready), () =>
      this.context.schedule(jobs, () => this.#runIn(host.transcript, jobs)),
    );
  }

  #runIn(transcript: Transcript, jobs: Job[]): Promise<Map<Job, Verdict>> {
    if (!this.context.signal.aborted)
      transcript.child.send({ type: "run", keys: jobs.map(({ key }) => key) });
    return supervise(transcript, jobs, this.context);
  }

  /** Returns the jobs that need a process of their own: a fork would lack a live thread, or the host has ended. */
  async #inForks(jobs: Job[], report: Report): Promise<Job[]> {
    const host = await this.#load(jobs);
    if (!host) return [];
    if (host.ending) return reportSettled(judge(host.transcript, jobs, host.ending), report);
    const { transcript, ready } = host;
    const sharing = jobs.filter((job) => fixturesOf([job], ready).length > 0);
    const independent = jobs.filter((job) => !sharing.includes(job));
    if (!ready.canFork) return this.#finish(transcript, jobs).then(() => jobs);

    // These go first, so that they never see a fixture that they did not ask for.
    const unforked = await Promise.all(
      independent.map(async (job) =>
        reportSettled(await this.context.schedule([job], () => this.#inFork(transcript, job)), report),
      ),
    );
    const rest = await this.#fixtures.hold(fixturesOf(sharing, ready), () =>
      this.context.schedule(sharing, () => this.#withSharedFixtures(transcript, sharing)),
    );
    return [...unforked.flat(), ...reportSettled(rest, report)];
  }

  async #inFork(host: Transcript, job: Job): Promise<Map<Job, Verdict>> {
    if (this.context.signal.aborted) return new Map();
    const fork = await this.#interpreters.forks.fork(host.child);
    return fork ? this.#runIn(new Transcript(fork, host.root, host), [job]) : new Map([[job, "alone"]]);
  }

  /** One after another, and none is a PASS until the fixtures have been torn down too. */
  async #withSharedFixtures(host: Transcript, jobs: Job[]): Promise<Map<Job, Verdict>> {
    const verdicts = new Map<Job, Verdict>(jobs.map((job) => [job, "alone"]));
    for (const [at, job] of jobs.entries()) {
      host.child.send({ type: "prepare", key: job.key });
      const prepared = await untilReady(host, jobs.slice(at), this.context);
      if (prepared.ending) {
        // The fixtures were never torn down, so the passes before this one do not stand.
        for (const [earlier, verdict] of verdicts) if (isPass(verdict)) verdicts.set(earlier, "alone");
        return new Map([...verdicts, ...judge(host, [job], prepared.ending)]);
      }
      if (!prepared.ready.canFork) break;
      verdicts.set(job, (await this.#inFork(host, job)).get(job) ?? "interrupted");
    }
    const failure = await this.#finish(host, jobs);
    for (const [job, verdict] of verdicts) {
      if (failure && isPass(verdict))
        verdicts.set(
          job,
          typeof failure === "string"
            ? "interrupted"
            : { ...verdict, outcome: failure.outcome, output: failure.output },
        );
    }
    return verdicts;
  }

  /** Tears down what the host set up and ends it. Returns what went wrong, if anything did. */
  async #finish(host: Transcript, jobs: Job[]): Promise<Verdict | undefined> {
    host.child.send({ type: "run", keys: [] });
    const ending = (await watch(host, jobs, this.context))!;
    const isClean = ending.exit.code === 0 && !ending.overrun && !host.trouble;
    return isClean || !jobs[0] ? undefined : judge(host, [jobs[0]], ending).get(jobs[0]);
  }
}

function fixturesOf(jobs: Job[], { shared }: Ready): string[] {
  return [...new Set(jobs.flatMap(({ key }) => shared?.[key] ?? []))];
}

function isPass(verdict: Verdict): verdict is Attempt {
  return typeof verdict !== "string" && verdict.outcome.status === "PASS";
}

/** Returns the jobs that are still to run. */
function reportSettled(verdicts: Map<Job, Verdict>, report: Report): Job[] {
  for (const [job, verdict] of verdicts) if (typeof verdict !== "string") report(job, verdict);
  return [...verdicts].flatMap(([job, verdict]) => (verdict === "alone" || verdict === "again" ? job : []));
}
