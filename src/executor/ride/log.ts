// Records what the plug-ins report, by runner and by file, and keeps each job's clock.
import { join } from "node:path";
import { groupBy } from "../../model/lists/group-by.js";
import type { Outcome, Thrown } from "../../model/outcome.js";
import type { CollectedTest, RideEvent } from "../../model/protocol/ride.js";
import { isNamedBy } from "../../model/test-id.js";
import type { Job } from "../job.js";
import { Observations } from "../observations.js";

export interface LoggedTest extends CollectedTest {
  jobs: Job[];
  isRunning: boolean;
  /** One for each time that it ended. */
  endings: { outcome: Outcome; output?: string | undefined }[];
}

export interface LoggedFile {
  /** By key. */
  tests: Map<string, LoggedTest>;
  wasCollected: boolean;
  isPartial: boolean;
  /** What stands for every check of the file, where it did not load or was refused. */
  outcome?: Outcome;
  observations: Observations;
}

/** The time during which at least one of a job's tests was running. */
export interface JobClock {
  running: number;
  since: number;
  spentMs: number;
}

export interface LoggedRunner {
  versions: Record<string, string>;
  startedAt: number;
  endedAt?: number;
  /** By absolute path. */
  files: Map<string, LoggedFile>;
  clocks: Map<Job, JobClock>;
  troubles: { thrown: Thrown; file?: string | undefined; path?: string[] | undefined }[];
  observations: Observations;
}

export class RideLog {
  /** By id. Trouble that names no runner is kept under "", and counts against all. */
  readonly runners = new Map<string, LoggedRunner>();
  readonly #jobsByFile: Map<string, Job[]>;

  constructor(
    jobs: Job[],
    readonly root: string,
  ) {
    this.#jobsByFile = groupBy(jobs, ({ file }) => join(root, file));
  }

  record(event: RideEvent): void {
    const runner = this.#runner(event);
    switch (event.type) {
      case "runner-started":
        return void Object.assign(runner.versions, event.versions);
      case "runner-ended":
        return void (runner.endedAt = event.at);
      case "collected":
        return this.#collect(this.#file(runner, event.file), event);
      case "start":
      case "end":
        return this.#advance(runner, event);
      case "load-failed":
        this.#file(runner, event.file).outcome = {
          status: "ERROR",
          reason: "load",
          message: event.thrown.message,
          frames: event.thrown.frames,
        };
        return;
      case "refused":
        return void (this.#file(runner, event.file).outcome ??= event.outcome);
      case "trouble":
        return void runner.troubles.push(event);
      case "observed":
        for (const { observations } of event.files?.map((file) => this.#file(runner, file)) ?? [runner])
          observations.add(event);
    }
  }

  /** The jobs that are running now, and have used up their time. */
  overdue(now: number): Job[] {
    return [...this.runners.values()].flatMap(({ clocks, endedAt }) =>
      endedAt === undefined
        ? [...clocks].flatMap(([job, clock]) =>
            clock.running > 0 && spentBy(now, clock) > job.timeoutMs ? job : [],
          )
        : [],
    );
  }

  isAnyRunning(): boolean {
    return [...this.runners.values()].some(
      ({ clocks, endedAt }) =>
        endedAt === undefined && [...clocks.values()].some(({ running }) => running > 0),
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

  #advance(runner: LoggedRunner, event: RideEvent & { type: "start" | "end" }): void {
    const test = runner.files.get(event.file)?.tests.get(event.key);
    if (!test) return;
    if (event.type === "end") test.endings.push({ outcome: event.outcome, output: event.output });
    if (test.isRunning === (event.type === "start")) return;
    test.isRunning = event.type === "start";
    for (const job of test.jobs) {
      if (!runner.clocks.has(job)) job.onStart();
      const clock = runner.clocks.get(job) ?? { running: 0, since: event.at, spentMs: 0 };
      const running = clock.running + (test.isRunning ? 1 : -1);
      runner.clocks.set(job, { running, since: event.at, spentMs: spentBy(event.at, clock) });
    }
  }

  #runner({ runner: id, at }: RideEvent): LoggedRunner {
    if (!this.runners.has(id)) {
      const observations = new Observations(this.root);
      this.runners.set(id, {
        versions: {},
        startedAt: at,
        files: new Map(),
        clocks: new Map(),
        troubles: [],
        observations,
      });
    }
    return this.runners.get(id)!;
  }

  #file({ files }: LoggedRunner, path: string): LoggedFile {
    if (!files.has(path))
      files.set(path, {
        tests: new Map(),
        wasCollected: false,
        isPartial: false,
        observations: new Observations(this.root),
      });
    return files.get(path)!;
  }
}

export function spentBy(now: number, { running, since, spentMs }: JobClock): number {
  return spentMs + (running > 0 ? Math.max(0, now - since) : 0);
}
