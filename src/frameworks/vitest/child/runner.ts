// The runner in vitest's worker. It extends the project's own, and passes each event on to the file's log.
import { WROTE_SNAPSHOT } from "../../../languages/javascript/runner/child/failures.js";
import { isGenerator, outcomeOfReturn } from "../../../child/javascript/thrown.js";
import { VitestFileLog } from "./vitest-file-log.js";
import {
  afterLastHook,
  type Call,
  checkWorker,
  disownModules,
  dropModules,
  onRegistrations,
  snapshotsWritten,
} from "./internals.js";
import { OBSOLETE_SNAPSHOTS, type Task } from "./tasks.js";
import { type Handover, VitestWorker } from "./worker.js";

interface TestRunner {
  config: {
    name?: string;
    snapshotOptions: { updateSnapshot: string };
    experimental?: { viteModuleRunner?: boolean };
  };
  onBeforeCollect?(paths: string[]): unknown;
  extendTaskContext?(context: { task: Task }): unknown;
  onCollected?(files: Task[]): unknown;
  onBeforeRunTask?(test: Task): unknown;
  runTask?(test: Task): unknown;
  onTaskFinished?(test: Task): unknown;
  onAfterRunTask?(test: Task): unknown;
  onAfterRunSuite?(suite: Task): unknown;
  onAfterRunFiles?(files: Task[]): unknown;
}

/** From the project's vitest, as the worker has loaded it. */
interface TestApi {
  test: (...args: unknown[]) => unknown;
  vi: { resetModules(): void; useRealTimers(): void; unstubAllEnvs(): void; unstubAllGlobals(): void };
  getFn: (test: Task) => () => unknown;
  realm: object;
  /** The project has a runner of its own. */
  isCustom: boolean;
}

type RunnerClass = new (config: unknown) => TestRunner;

let worker: VitestWorker | undefined;
/** The calls of `test` that are under way, outermost first. */
const calls: Call[] = [];

export function extendRunner(
  Base: RunnerClass,
  { test: register, vi, getFn, realm, isCustom }: TestApi,
  handover: Handover,
): RunnerClass {
  const here = (worker ??= new VitestWorker(handover));
  const { ride } = here;
  const snapshotsBefore = new WeakMap<Task, number>();
  let log: VitestFileLog;

  return class extends Base {
    constructor(config: unknown) {
      // A snapshot that is missing fails, and none is written.
      if (ride.selects) (config as TestRunner["config"]).snapshotOptions.updateSnapshot = "none";
      super(config);
    }

    override async onBeforeCollect(paths: string[]): Promise<void> {
      const changed = await here.nextBatch();
      if (changed) {
        for (const reset of ["useRealTimers", "unstubAllEnvs", "unstubAllGlobals", "resetModules"] as const)
          vi[reset]();
        dropModules(realm, changed);
      }
      const { name } = this.config;
      log = new VitestFileLog(ride, paths[0]!, { id: name ?? "", name });
      try {
        checkWorker(register, realm, isCustom ? undefined : this);
      } catch (error) {
        ride.refuse(log.file, "unsupported", `vitest: ${(error as Error).message}`);
        throw error;
      }
      onRegistrations(register, trackCall);
      disownModules(realm, handover.scratch);
      if (isNative(this)) here.exposeNatively(log.file);
      if (ride.plannedIn(log.file).length > 0) log.installHooks(realm, register);
      here.beginFile(log.file);
      await super.onBeforeCollect?.(paths);
    }

    override extendTaskContext(context: { task: Task }): unknown {
      log.register(context.task, calls[0]);
      return super.extendTaskContext?.(context) ?? context;
    }

    override onCollected(files: Task[]): unknown {
      log.select(files[0]!);
      return super.onCollected?.(files);
    }

    override async onBeforeRunTask(test: Task): Promise<void> {
      await super.onBeforeRunTask?.(test);
      if (test.mode !== "run" && test.mode !== "queued") return;
      // vitest has already failed a test that is marked only where that is not allowed.
      if (test.result?.state === "fail") return log.settle(test);
      await log.takeTurn(test);
      snapshotsBefore.set(test, snapshotsWritten(this, log.file));
      log.start(test);
    }

    override async runTask(test: Task): Promise<void> {
      log.bodies.set(test, {});
      try {
        const value = await (super.runTask ? super.runTask(test) : getFn(test)());
        if (isGenerator(value)) log.object(test, outcomeOfReturn(value));
      } catch (thrown) {
        log.bodies.set(test, { thrown });
        throw thrown;
      }
    }

    override onTaskFinished(test: Task): unknown {
      if (test.result?.pending) afterLastHook(test, () => log.settle(test));
      return super.onTaskFinished?.(test);
    }

    override async onAfterRunTask(test: Task): Promise<void> {
      await super.onAfterRunTask?.(test);
      if (snapshotsWritten(this, log.file) > snapshotsBefore.get(test)!) log.object(test, WROTE_SNAPSHOT);
      log.settle(test);
    }

    override async onAfterRunSuite(suite: Task): Promise<void> {
      const errors = [...(suite.result?.errors ?? [])];
      log.settleSuite(suite);
      await super.onAfterRunSuite?.(suite);
      const added = suite.result?.errors?.slice(errors.length) as Error[] | undefined;
      if (ride.selects && added?.length && added.every(({ message }) => OBSOLETE_SNAPSHOTS.test(message)))
        Object.assign(suite.result!, { errors, state: errors.length > 0 ? "fail" : "pass" });
    }

    override async onAfterRunFiles(files: Task[]): Promise<void> {
      await super.onAfterRunFiles?.(files);
      here.endFile(realm, isNative(this));
    }
  };
}

function trackCall(call: Call, proceed: () => unknown): unknown {
  calls.push(call);
  try {
    return proceed();
  } finally {
    calls.pop();
  }
}

function isNative({ config }: TestRunner): boolean {
  return config.experimental?.viteModuleRunner === false;
}
