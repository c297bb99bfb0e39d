// Sets up a process of node:test, tap or mocha, or of msdmd's small runner, to report to msdmd.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import type { Thrown } from "../../../model/outcome.js";
import type { Observation, RidePlan } from "../../../model/protocol/ride.js";
import { installGuards } from "../guards.js";
import { blockOnOutput } from "../internals.js";
import { observeWithModules } from "../loaded-modules.js";
import { Ride, SNAPSHOTS_WRITTEN } from "../ride.js";
import { provideWitnessHook } from "../witness-hook.js";
import type { Adapter, Body } from "./adapter.js";
import { runPlainFunctions } from "./plain-runner.js";
import { Recorder } from "./recorder.js";
import { steersWorkers } from "./supervisor.js";

/** Where node:test and tap keep snapshots. */
const SNAPSHOT_FILE = /\.[cm]?[jt]sx?\.snapshot$|\/tap-snapshots\//;

export interface RunnerProcess {
  plan: RidePlan;
  /** The test file, where the process runs only one. */
  file?: string | undefined;
  /** It may turn out to leave all tests to workers. */
  maySupervise?: boolean;
  versions(this: void): Record<string, string>;
  /** The adapter calls `endRun` where one process serves several runs, and is killed when the last is over. */
  attach(recorder: Recorder, endRun: () => void): Adapter;
  /** Says which test files each observation counts against. Without it, each counts against all. */
  attribute?(observations: Observation[]): (Observation & { files?: string[] })[];
}

export function prepareRideProcess(runner: RunnerProcess): void {
  const { plan, file } = runner;
  const recorder = new Recorder(plan, runner.versions, file);
  const observations: Observation[] = [];
  const forWorkers: Observation[] = [];
  let [sent, hasSubprocess] = [0, false];
  const noteLastModules = observeWithModules(plan.top, (observation) => {
    observations.push(observation);
    if (runner.maySupervise && !recorder.isOpen && steersWorkers(plan.top, observation))
      forWorkers.push(observation);
    // Once a subprocess may rebuild a file, msdmd has to see each file as it was when it was read.
    hasSubprocess ||= observation.how === "everything";
    if (hasSubprocess && recorder.isOpen)
      while (sent < observations.length) recorder.send(observations[sent++]!);
  });
  let earlyExit: Thrown | undefined;

  const endRun = (): void => {
    noteLastModules();
    for (const each of runner.attribute?.(observations) ?? observations) {
      recorder.send(each);
      if (each.how === "written" && SNAPSHOT_FILE.test(each.path))
        recorder.trouble({
          message: SNAPSHOTS_WRITTEN,
          frames: [],
        });
    }
    recorder.close(earlyExit);
  };
  const adapter = runner.attach(recorder, endRun);
  provideWitnessHook(() => recorder.witnessHook());
  if (plan.selects) {
    blockOnOutput();
    // A test that forks Node hands on the project's flags, and not msdmd's reporter.
    process.execArgv = process.execArgv.filter((flag) => !flag.startsWith("--test-reporter"));
    Reflect.set(globalThis, Symbol.for("msdmd.harness"), {
      expose: (found: Record<string, Body>) => (recorder.exposed = found),
      run: () => runPlainFunctions(file!, recorder, adapter),
    });
    // The runner is known to be this one, even if the file turns out to register nothing.
    if (file) recorder.send({ type: "collected", file, tests: [] });
  }
  installGuards(adapter.ownFiles, {
    onUncaught: (thrown, error) =>
      file && !recorder.hasBegun && error ? recorder.loadFailed(file, error) : recorder.noteUncaught(thrown),
    onEarlyExit: (thrown) => (earlyExit ??= thrown),
    afterExit(code) {
      adapter.finish?.();
      if (file && earlyExit && !recorder.hasBegun)
        recorder.refuse(file, { status: "ERROR", reason: "crash", ...earlyExit });
      if (runner.maySupervise && !recorder.isOpen) {
        noteLastModules();
        forWorkers.forEach(Ride.open("")!.send);
      }
      if (!recorder.isOpen) return;
      if (code !== 0 && !recorder.hasFailure && !earlyExit)
        recorder.noteUncaught({
          message: `the process exited with code ${code}, though no test failed`,
          frames: [],
        });
      endRun();
    },
  });
}

/** Undefined where msdmd is not riding along, and where the plan has no word of `file`. */
export function readPlan(file?: string, folder = process.env["MSDMD_RIDE"]): RidePlan | undefined {
  if (!folder || !existsSync(`${folder}/plan.json`)) return undefined;
  const text = readFileSync(`${folder}/plan.json`, "utf8");
  return file === undefined || text.includes(JSON.stringify(file))
    ? (JSON.parse(text) as RidePlan)
    : undefined;
}

/** The real path of the script that this process runs, or of the file that msdmd's small runner is to load. */
export function mainScript(): string | undefined {
  const script = process.argv[process.argv[1]?.endsWith("/child/run-file.cjs") ? 2 : 1];
  // A thread has the arguments of its process, and runs another script.
  return isMainThread && script && existsSync(script) ? realpathSync(script) : undefined;
}

/** For a framework whose test files are programs: the plan, if this process runs a file that it may serve. */
export function plannedProgram(framework: string): { plan: RidePlan; file: string } | undefined {
  const file = mainScript();
  // `node --test FILE` only starts FILE, and a test file that forks itself is no second runner.
  if (
    !file ||
    process.execArgv.includes("--test") ||
    process.env["MSDMD_RIDDEN"] === `${process.ppid}:${file}`
  )
    return undefined;
  const plan = readPlan(file);
  const isServed = plan?.files[file]?.some(({ target }) =>
    [framework, "globals"].includes(target.framework ?? "globals"),
  );
  if (!plan || !isServed) return undefined;
  process.env["MSDMD_RIDDEN"] = `${process.pid}:${file}`;
  return { plan, file };
}
