// Indexes the plug-ins' events by runner and by file, and keeps each job's clock.
import { join } from "node:path";
import { groupBy } from "../../model/lists/group-by.js";
import type { Outcome, Thrown } from "../../model/outcome.js";
import type { CollectedTest, RideEvent } from "../../model/protocol/ride.js";
import { isNamedBy } from "../../model/test-id.js";
import type { Job } from "../job.js";
import { Observations } from "../observations.js";

const MOST_STEPS = 50;
const RUNNING_KEY = "\0running";

export interface LoggedTest extends CollectedTest {
  jobs: Job[];
  isRunning: boolean;
  /** One for each time that it ended. */
  endings: { outcome: Outcome; output?: string | undefined }[];
}

/** A test file, as one project of one runner ran it. */
export interface LoggedFile {
  /** Absolute. */
  path: string;
  project: string | undefined;
  /** By key. */
  tests: Map<string, LoggedTest>;
  clocks: Map<Job, JobClock>;
  wasCollected: boolean;
  isPartial: boolean;
  /** What stands for every check of the file, where it did not load or was refused. */
  outcome?: Outcome;
  sequence?: ModelSequence | undefined;
}

/** The time during which at least one of a job's tests was running. */
export interface JobClock {
  running: number;
  since: number;
  spentMs: number;
}

/** What a pretense model is doing. */
export interface ModelSequence {
  label: string;
  /** The latest few. */
  steps: string[];
  taken: number;
}

export interface LoggedTrouble {
  thrown: Thrown;
  file?: string | undefined;
  path?: string[] | undefined;
  environment?: string | undefined;
}

export interface LoggedRunner {
  versions: Record<string, string>;
  environment?: string | undefined;
  startedAt: number;
  endedAt?: number;
  /** By absolute path. A file is there once for each project that ran it. */
  files: Map<string, LoggedFile[]>;
  /** The projects that hold each file, by absolute path. */
  expected: Map<string, string[]>;
  troubles: LoggedTrouble[];
  /** By the test file that they count against. Those under "" count against all. */
  observations: Map<string, Observations>;
  sequence?: ModelSequence | undefined;
}

/** A job's test that is running at this moment. */
export interface RunningJob {
  job: Job;
  spentMs: number;
  sequence: ModelSequence | undefined;
}

export class RideLog {
  /** By id. Trouble that names no runner is kept under "", and counts against all. */
  readonly runners = new Map<string, LoggedRunner>();
  /** Those of which a test has started. */
  readonly startedJobs = new Set<Job>();
  /** What was observed under no runner's name, and counts against all. */
  readonly shared: Observations;
  readonly #jobsByFile: Map<string, Job[]>;
  readonly #runningClocks = new Map<JobClock, { job: Job; runner: LoggedRunner; file: LoggedFile }>();

  constructor(
    jobs: Job[],
    readonly root: string,
  ) {
    this.shared = new Observations(root);
    this.#jobsByFile = groupBy(jobs, ({ file }) => join(root, file));
  }

  record(event: RideEvent): void {
    if (event.type === "observed" && event.runner === "") return this.shared.add(event);
    const runner = this.#runner(event);
    const file = (path: string): LoggedFile => fileIn(runner, path, event.environment);
    switch (event.type) {
      case "runner-started":
        runner.environment ??= event.environment;
        return void Object.assign(runner.versions, event.versions);
      case "runner-ended":
        return void (runner.endedAt = event.at);
      case "expected":
        return void runner.expected.set(event.file, event.environments);
      case "collected":
        return this.#collect(file(event.file), event);
      case "start":
      case "end":
        return this.#advance(runner, file(event.file), event);
      case "running":
        return this.#moveClock(runner, file(event.file), event);
      case "load-failed": {
        const { message, frames } = event.thrown;
        return void (file(event.file).outcome = { status: "ERROR", reason: "load", message, frames });
      }
      case "refused":
        return void (file(event.file).outcome ??= event.outcome);
      case "trouble":
        return void runner.troubles.push(event);
      case "sequence":
        (event.file ? file(event.file) : runner).sequence = { label: event.label, steps: [], taken: 0 };
        return;
      case "step":
        return addStep((event.file ? file(event.file) : runner).sequence, event.description);
      case "observed":
        for (const path of event.files ?? [""]) {
          if (!runner.observations.has(path)) runner.observations.set(path, new Observations(this.root));
          runner.observations.get(path)!.add(event);
        }
    }
  }

  runningJobs(now: number): RunningJob[] {
    return [...this.#runningClocks].flatMap(([clock, { job, runner, file }]) =>
      runner.endedAt === undefined
        ? { job, spentMs: spentBy(now, clock), sequence: file.sequence ?? runner.sequence }
        : [],
    );
  }

  #collect(file: LoggedFile, event: RideEvent & { type: "collected" }): void {
    const jobs = this.#jobsByFile.get(event.file) ?? [];
    file.wasCollected = true;
    file.isPartial ||= !!event.isPartial;
    for (const test of event.tests) {
      if (file.tests.has(test.key)) continue;
      const named = jobs.filter(({ target }) => isNamedBy(target, test));
      file.tests.set(test.key, { ...test, jobs: named, isRunning: false, endings: [] });
    }
  }

  #advance(runner: LoggedRunner, file: LoggedFile, event: RideEvent & { type: "start" | "end" }): void {
    const test = file.tests.get(event.key);
    if (!test) return;
    if (event.type === "end") test.endings.push({ outcome: event.outcome, output: event.output });
    else file.sequence = runner.sequence = undefined;
    this.#setRunning(runner, file, test, event.type === "start", event.at);
  }

  /** The running test is in the file under a key of its own, and only until the next such event. */
  #moveClock(runner: LoggedRunner, file: LoggedFile, event: RideEvent & { type: "running" }): void {
    const earlier = file.tests.get(RUNNING_KEY);
    if (earlier) this.#setRunning(runner, file, earlier, false, event.at);
    file.tests.delete(RUNNING_KEY);
    if (!event.path) return;
    this.#collect(file, { ...event, type: "collected", tests: [{ key: RUNNING_KEY, path: event.path }] });
    this.#setRunning(runner, file, file.tests.get(RUNNING_KEY)!, true, event.at);
  }

  #setRunning(
    runner: LoggedRunner,
    file: LoggedFile,
    test: LoggedTest,
    isRunning: boolean,
    at: number,
  ): void {
    if (test.isRunning === isRunning) return;
    test.isRunning = isRunning;
    for (const job of test.jobs) {
      this.startedJobs.add(job);
      if (!file.clocks.has(job)) file.clocks.set(job, { running: 0, since: at, spentMs: 0 });
      const clock = file.clocks.get(job)!;
      const running = clock.running + (test.isRunning ? 1 : -1);
      Object.assign(clock, { running, since: at, spentMs: spentBy(at, clock) });
      if (running > 0) this.#runningClocks.set(clock, { job, runner, file });
      else this.#runningClocks.delete(clock);
    }
  }

  #runner({ runner: id, at }: RideEvent): LoggedRunner {
    if (!this.runners.has(id))
      this.runners.set(id, {
        versions: {},
        startedAt: at,
        files: new Map(),
        expected: new Map(),
        troubles: [],
        observations: new Map(),
      });
    return this.runners.get(id)!;
  }
}

export function spentBy(now: number, { running, since, spentMs }: JobClock): number {
  return spentMs + (running > 0 ? Math.max(0, now - since) : 0);
}

export function filesOf({ files }: LoggedRunner): LoggedFile[] {
  return [...files.values()].flat();
}

function fileIn({ files }: LoggedRunner, path: string, project: string | undefined): LoggedFile {
  const known = files.get(path) ?? [];
  const found = known.find((each) => each.project === project);
  if (found) return found;
  const file = { path, project, tests: new Map(), clocks: new Map(), wasCollected: false, isPartial: false };
  files.set(path, [...known, file]);
  return file;
}

function addStep(sequence: ModelSequence | undefined, description: string): void {
  if (!sequence) return;
  sequence.taken++;
  if (sequence.steps.push(description) > MOST_STEPS) sequence.steps.shift();
}
