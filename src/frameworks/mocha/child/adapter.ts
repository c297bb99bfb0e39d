// Collects each test that a file gives to mocha, and leaves out those that no target names where msdmd selects.
import { AsyncLocalStorage } from "node:async_hooks";
import { existsSync, realpathSync } from "node:fs";
import { Ride } from "../../../child/javascript/ride.js";
import type { Adapter, Body, RecordedTest } from "../../../child/javascript/testing/adapter.js";
import type { Recorder } from "../../../child/javascript/testing/recorder.js";
import { objectionTo, registered, watched } from "../../../child/javascript/testing/registering.js";
import { thrownOf } from "../../../child/javascript/thrown.js";
import type { Mocha, MochaModule, Runnable } from "./api.js";
import { preparesOtherFiles } from "./file-kinds.js";
import { Follower, type MochaTest } from "./follower.js";
import { disregardOnly, findsPrivateMembers, promoteNewestHook } from "./internals.js";

const UNFINISHED =
  "mocha exited before its parallel run had ended: a worker died, perhaps of an error that a test left behind";

export interface MochaHost {
  recorder: Recorder;
  /** Whether any test may have to wait for a surface. */
  hasLocks: boolean;
  onLoaded?(file: string): void;
  onRunEnd?(): void;
}

export function attachToMocha(module: MochaModule, host: MochaHost): Adapter {
  const { recorder } = host;
  const adapter: Adapter = { ownFiles: /\/node_modules\/(?:mocha|workerpool)\// };
  if (!findsPrivateMembers(module, recorder)) return adapter;
  const tests = new Map<Runnable, MochaTest>();
  const origin = new AsyncLocalStorage<MochaTest | undefined>();
  const { loadFilesAsync, run } = module.prototype;
  const { addTest } = module.Suite.prototype;
  const { run: runTests } = module.Runner.prototype;
  let [loading, follower] = ["", undefined as Follower | undefined];

  const follow = (runnable: Runnable, file: string, recording: RecordedTest): void => {
    const test: MochaTest = { file, recording, hasStarted: false, isRetried: false };
    tests.set(runnable, test);
    runnable.fn &&= watched(runnable.fn, (body) => {
      test.hasStarted = true;
      const returned = origin.run(test, body);
      test.objection = objectionTo(returned);
      return returned;
    });
  };

  module.Suite.prototype.addTest = function (test) {
    const result = addTest.call(this, test);
    const file = test.file && existsSync(test.file) ? realpathSync(test.file) : loading;
    const recording = recorder.collect(
      file,
      registered(recorder, file, test.titlePath(), test.fn ?? undefined),
    );
    if (recorder.selects && !recording.isNamed) this.tests.pop();
    else follow(test, file, recording);
    return result;
  };

  module.prototype.loadFilesAsync = async function (...args) {
    if (recorder.selects) narrow(this, recorder);
    const { files } = this;
    for (const file of files) {
      [loading, this.files] = [existsSync(file) ? realpathSync(file) : file, [file]];
      try {
        await loadFilesAsync.apply(this, args);
      } catch (error) {
        if (recorder.targetsIn(loading).length > 0) recorder.loadFailed(loading, thrownOf(error));
        else recorder.trouble(thrownOf(error, `${file} failed to load: `));
        // In a session, one file that fails to load does not keep the others from running.
        if (!recorder.selects || recorder.targetsIn(loading).length === 0) throw error;
        console.error(error);
        for (const [runnable, test] of tests) if (test.file === loading) remove(runnable);
      }
      // A file that registers nothing has still been through the runner.
      recorder.send({ type: "collected", file: loading, tests: [] });
      host.onLoaded?.(loading);
    }
    this.files = files;
    for (const { name, body, recording } of recorder.exposed ? recorder.plainFunctions(loading) : []) {
      const runnable = new module.Test(name, body as Body);
      addTest.call(this.suite, runnable);
      runnable.timeout(0);
      follow(runnable, loading, recording);
    }
    if (!host.hasLocks) return;
    this.suite.beforeEach(function () {
      this.timeout(0);
      return follower?.turn;
    });
    promoteNewestHook(this.suite);
  };

  module.prototype.run = function (...args) {
    // The main process of a parallel run loads no file.
    if (recorder.selects) narrow(this, recorder);
    const runner = run.apply(this, args);
    if (!this.options["parallel"]) return runner;
    // If a worker dies between two files, mocha can exit with 0 and no summary, whatever has failed.
    adapter.finish = () =>
      Ride.open("")?.send({ type: "trouble", thrown: { message: UNFINISHED, frames: [] } });
    return runner.once("end", () => delete adapter.finish);
  };

  module.Runner.prototype.run = function (...args) {
    follower = new Follower(this, recorder, tests, origin);
    this.on("end", () => host.onRunEnd?.());
    return runTests.apply(this, args);
  };

  if (recorder.selects) disregardOnly(module);
  return adapter;
}

/** Keeps the files that hold targets, after those that may set things up for them, and drops the settings that pick tests. */
function narrow(mocha: Mocha, recorder: Recorder): void {
  const files = [...new Set(mocha.files.filter(existsSync).map((file) => realpathSync(file)))];
  const wanted = files.filter((file) => recorder.targetsIn(file).length > 0);
  mocha.files = [...files.filter((file) => !wanted.includes(file) && preparesOtherFiles(file)), ...wanted];
  Object.assign(mocha.options, {
    grep: undefined,
    invert: false,
    forbidOnly: false,
    bail: false,
    failZero: false,
  });
  mocha.suite.bail(false);
}

function remove(test: Runnable): void {
  test.parent!.tests = test.parent!.tests.filter((each) => each !== test);
}
