// What runs in a Node process that mutation keeps warm: one trial after another, until one leaves something behind.
import { describe, mock } from "node:test";
import { installGuards } from "../../../child/javascript/guards.js";
import { blockOnOutput } from "../../../child/javascript/internals.js";
import { observe } from "../../../child/javascript/observe.js";
import type { Adapter, Body, RecordedTest, Registered } from "../../../child/javascript/testing/adapter.js";
import { Recorder } from "../../../child/javascript/testing/recorder.js";
import { readPlan } from "../../../child/javascript/testing/ride-process.js";
import { thrownOf } from "../../../child/javascript/thrown.js";
import { readLine, writeLine } from "../../../child/javascript/wire.js";
import { provideWitnessHook } from "../../../child/javascript/witness-hook.js";
import { attachToNodeTest } from "./adapter.js";
import { loadAfresh } from "./warm-modules.js";
import { ORDERS, type WarmOrder } from "./warm-order.js";

// Taken now, before a check can mock them.
const { exit } = process;
const { setImmediate: soon } = globalThis;

const nextTurn = (): Promise<unknown> => new Promise((resolve) => soon(resolve));

/** Each trial loads the file inside a suite of its own, which is no part of a test's path. */
class TrialRecorder extends Recorder {
  override collect(file: string, test: Registered): RecordedTest {
    return super.collect(file, test.isFunction ? test : { ...test, path: test.path.slice(1) });
  }
}

export async function main(): Promise<void> {
  const [root = ""] = process.argv.splice(2);
  process.execArgv = [];
  const recorder = new TrialRecorder({ selects: true, files: {} }, () => ({}));
  let [file, hasSideEffects] = ["", false];
  const adapter = attachToNodeTest(recorder, () => file);
  const expose = (found: Record<string, Body>): unknown => (recorder.exposed = found);
  Reflect.set(globalThis, Symbol.for("msdmd.harness"), { expose });
  provideWitnessHook(() => recorder.witnessHook());
  // A runner that never reaches its end gives no result, and msdmd then tries the edit in a process of its own.
  const giveUp = (): never => exit(1);
  installGuards(adapter.ownFiles, { onUncaught: giveUp, onEarlyExit() {}, afterExit() {} });
  // Once the event loop has run dry, node:test takes no more tests.
  process.on("beforeExit", giveUp);
  blockOnOutput();
  observe(root, (observation) => {
    if (observation.how !== "written" && observation.how !== "everything") return;
    hasSideEffects = true;
    recorder.send(observation);
  });
  await describe("start", () => {});
  // The reporter's file may still be being read, which is no part of the state to compare with.
  while (process.getActiveResourcesInfo().some((kind) => kind.includes("Req"))) await nextTurn();
  writeLine(ORDERS, { type: "ready" });
  const pristine = sharedState();
  for (;;) {
    const order = readLine<WarmOrder>(ORDERS);
    [file, recorder.folder, recorder.plan] = [order.file, order.folder, readPlan(undefined, order.folder)!];
    await describe("trial", () => register(order, root, recorder, adapter));
    mock.reset();
    // A rejection that nobody awaited shows only after a turn of the event loop.
    await nextTurn();
    if (sharedState() !== pristine) recorder.send({ type: "observed", how: "everything" });
    if (hasSideEffects || sharedState() !== pristine) giveUp();
    recorder.close();
    writeLine(ORDERS, { type: "ready" });
  }
}

function register(order: WarmOrder, root: string, recorder: Recorder, adapter: Adapter): void {
  try {
    loadAfresh(order, root);
  } catch (error) {
    return recorder.loadFailed(order.file, thrownOf(error));
  }
  for (const plain of recorder.plainFunctions(order.file)) adapter.runAsTest!(plain);
}

/** What one trial could hand on to the next. The standard streams open when they are first used. */
function sharedState(): string {
  const open = process.getActiveResourcesInfo().filter((kind) => kind !== "PipeWrap" && kind !== "Immediate");
  const globals = Reflect.ownKeys(globalThis)
    .map(String)
    .filter((name) => !name.startsWith("Symbol(undici"));
  return JSON.stringify([open, globals, process.cwd(), process.env]);
}
