// Reports each test that AVA runs, and leaves out those that no target names where msdmd selects.
import { AsyncLocalStorage } from "node:async_hooks";
import { stripVTControlCharacters } from "node:util";
import { SNAPSHOTS_WRITTEN } from "../../../child/javascript/ride.js";
import type { Adapter, RecordedTest } from "../../../child/javascript/testing/adapter.js";
import type { Recorder } from "../../../child/javascript/testing/recorder.js";
import { skipped } from "../../../child/javascript/testing/registering.js";
import { errorOutcome, outcomeOfThrow, thrownOf } from "../../../child/javascript/thrown.js";
import { type Outcome, worstOf } from "../../../model/outcome.js";
import {
  type AvaError,
  type AvaResult,
  type AvaTask,
  type FileRunner,
  onUncaughtInThread,
  PRIVATE_MEMBERS,
} from "./internals.js";

export function attachToAva(prototype: FileRunner, recorder: Recorder): Adapter {
  const adapter = { ownFiles: /\/node_modules\/ava\// };
  if (!recorder.findsPrivate("ava", prototype, PRIVATE_MEMBERS)) return adapter;
  const { start, runTest, runSingle, saveSnapshotState } = prototype;
  const recordings = new Map<AvaTask, RecordedTest>();
  /** Those of the running test's body and hooks. AVA runs a file's tests at once. */
  const outcomes = new AsyncLocalStorage<Outcome[]>();

  onUncaughtInThread((error) => {
    if (recorder.file && !recorder.hasBegun) recorder.loadFailed(recorder.file, thrownOf(error));
  });

  prototype.start = function () {
    if (recorder.selects) {
      this.runOnlyExclusive = false;
      this.checkSelectedByLineNumbers ??= () => true;
    }
    for (const task of [...this.tasks.serial, ...this.tasks.concurrent, ...this.tasks.todo]) {
      const { metadata, title } = task;
      const recording = recorder.collect(this.file, { path: [title] });
      recordings.set(task, recording);
      if (recorder.selects) metadata.selected = recording.isNamed;
      const isChosen = metadata.selected !== false && (metadata.exclusive || !this.runOnlyExclusive);
      if (isChosen && (metadata.skipped || metadata.todo)) recording.end(skipped(undefined));
    }
    return start.call(this);
  };

  prototype.runTest = async function (task, ...rest) {
    const [recording, own] = [recordings.get(task)!, [] as Outcome[]];
    const turn = recording.begin();
    if (turn) await turn;
    const passed = await outcomes.run(own, () => runTest.call(this, task, ...rest));
    recording.end(
      own.length > 0 ? worstOf(own) : { status: "ERROR", reason: "not-run", message: "AVA did not run it" },
    );
    return passed;
  };

  prototype.runSingle = async function (runnable) {
    const own = outcomes.getStore();
    const result = await runSingle.call(this, runnable);
    const { type } = runnable.metadata;
    if (type === "test") own?.push(outcomeOfBody(runnable, result));
    else if (!result.passed && own)
      own.push(
        errorOutcome(type === "beforeEach" ? "load" : "exception", causeOf(result.error), "a hook failed: "),
      );
    else if (!result.passed)
      recorder.trouble(thrownOf(causeOf(result.error), "a hook failed: "), { file: this.file });
    return result;
  };

  prototype.saveSnapshotState = async function () {
    const state = await saveSnapshotState.call(this);
    if (state.touchedFiles?.changedFiles.length)
      recorder.trouble({ message: SNAPSHOTS_WRITTEN, frames: [] }, { file: this.file });
    return state;
  };
  return adapter;
}

function outcomeOfBody({ metadata }: AvaTask, { passed, error }: AvaResult): Outcome {
  if (!passed) return outcomeOfThrow(causeOf(error));
  return metadata.failing
    ? { status: "SKIP", reason: "skipped", message: "the test is expected to fail", isExpectedFailure: true }
    : { status: "PASS" };
}

/** What the test threw, or AVA's own assertion with its details in its message. */
function causeOf(error: AvaError | null | undefined): unknown {
  if (error?.name !== "AssertionError") return error;
  if (!error.assertion && error.cause !== undefined) return error.cause;
  const details = (error.formattedDetails ?? []).map(({ label, formatted = "" }) => `${label}\n${formatted}`);
  const message = stripVTControlCharacters([error.message, ...details].join("\n").trim());
  return { name: error.name, message, stack: error.assertionStack ?? error.stack, cause: error.cause };
}
