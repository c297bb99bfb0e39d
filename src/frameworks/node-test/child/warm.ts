// What runs in a Node process that mutation keeps warm: one trial after another, until one leaves something behind.
import { describe, mock } from "node:test";
import { CHANNEL, request, send } from "../../../child/javascript/channel.js";
import { installGuards, installWitnessHook } from "../../../child/javascript/guards.js";
import { blockOnOutput } from "../../../child/javascript/internals.js";
import { observe } from "../../../child/javascript/observe.js";
import type { Adapter, Body, RecordedTest, Registered } from "../../../child/javascript/testing/adapter.js";
import { ChannelRecorder } from "../../../child/javascript/testing/channel-recorder.js";
import { errorOutcome } from "../../../child/javascript/thrown.js";
import { readLine } from "../../../child/javascript/wire.js";
import { attachToNodeTest } from "./adapter.js";
import { loadAfresh } from "./warm-modules.js";
import type { WarmOrder } from "./warm-order.js";

// Taken now, before a check can mock them.
const { exit } = process;
const { setImmediate: soon } = globalThis;

const nextTurn = (): Promise<unknown> => new Promise((resolve) => soon(resolve));

/** Each trial loads the file inside a suite of its own, which is no part of a test's path. */
class TrialRecorder extends ChannelRecorder {
  override collect(file: string, test: Registered): RecordedTest {
    return super.collect(file, { ...test, path: test.path.slice(1) });
  }
}

export async function main(): Promise<void> {
  process.execArgv = [];
  Error.stackTraceLimit = 50;
  const recorder = new TrialRecorder(send);
  let file = "";
  const adapter = attachToNodeTest(recorder, () => file);
  const expose = (found: Record<string, Body>): unknown => (recorder.exposed = found);
  Reflect.set(globalThis, Symbol.for("msdmd.harness"), { expose });
  installWitnessHook(request, send);
  const trouble = recorder.trouble.bind(recorder);
  installGuards(adapter.ownFiles, { onUncaught: trouble, onEarlyExit: trouble, afterExit() {} });
  // Once the event loop has run dry, node:test takes no more tests.
  process.on("beforeExit", () => exit(1));
  blockOnOutput();
  observe(request.root, send);
  await describe("start", () => {});
  // The reporter's file may still be being read, which is no part of the state to compare with.
  while (process.getActiveResourcesInfo().some((kind) => kind.includes("Req"))) await nextTurn();
  send({ type: "ready", canFork: false });
  const pristine = sharedState();
  for (;;) {
    const order = readLine<WarmOrder>(CHANNEL);
    file = order.file;
    await describe("trial", () => register(order, recorder, adapter));
    mock.reset();
    // A rejection that nobody awaited shows only after a turn of the event loop.
    await nextTurn();
    if (sharedState() !== pristine) exit(1);
    send({ type: "ready", canFork: false });
  }
}

function register(order: WarmOrder, recorder: ChannelRecorder, adapter: Adapter): void {
  recorder.expect(order.file, [order.target]);
  try {
    loadAfresh(order, request.root);
  } catch (error) {
    return send({ type: "end", key: order.target.key, outcome: errorOutcome("load", error) });
  }
  for (const plain of recorder.plainFunctions()) adapter.runAsTest!(plain);
}

/** What one trial could hand on to the next. The standard streams open when they are first used. */
function sharedState(): string {
  const open = process.getActiveResourcesInfo().filter((kind) => kind !== "PipeWrap" && kind !== "Immediate");
  const globals = Reflect.ownKeys(globalThis)
    .map(String)
    .filter((name) => !name.startsWith("Symbol(undici"));
  return JSON.stringify([open, globals, process.cwd(), process.env]);
}
