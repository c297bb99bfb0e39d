// What runs in a Node process that mutation keeps warm: one trial after another, until one leaves something behind.
import type { WarmOrder } from "./warm-order.js";
import { request, send } from "../../../child/javascript/channel.js";
import { blockOnOutput, installGuards, installWitnessHook } from "../../../child/javascript/guards.js";
import { observe } from "../../../child/javascript/observe.js";
import { type Body, end, noteReturn } from "../../../child/javascript/selection.js";
import { errorOutcome, outcomeOfThrow } from "../../../child/javascript/thrown.js";
import { loadAfresh } from "./warm-modules.js";
import { encloseNodeTest, type Enclosure, onEnclosedEvent } from "./warm-suite.js";
import { readLine } from "../../../child/javascript/wire.js";

const CHANNEL = 3;
// Taken now, before a check can mock them.
const { exit } = process;
const { setImmediate: soon } = globalThis;

let functions: Record<string, Body> = {};

export async function main(): Promise<void> {
  process.execArgv = [];
  Error.stackTraceLimit = 50;
  const expose = (found: typeof functions): unknown => (functions = found);
  Reflect.set(globalThis, Symbol.for("msdmd.harness"), { onTestEvent: onEnclosedEvent, expose });
  installWitnessHook(request.seed);
  installGuards();
  blockOnOutput();
  observe(request.root, send);
  send({ type: "ready", canFork: false });
  const pristine = sharedState();
  for (;;) {
    const isSound = await trial(readLine<WarmOrder>(CHANNEL));
    // A rejection that nobody awaited shows only after a turn of the event loop.
    await new Promise((resolve) => soon(resolve));
    if (!isSound || sharedState() !== pristine) exit(1);
    send({ type: "ready", canFork: false });
  }
}

async function trial(order: WarmOrder): Promise<boolean> {
  const { key, target } = order.target;
  Object.assign(request, { file: order.file, targets: [order.target] });
  let enclosure: Enclosure | undefined;
  try {
    loadAfresh(order, request.root, () => (enclosure ??= encloseNodeTest()).api);
  } catch (error) {
    end([key], errorOutcome("load", error));
    return true;
  }
  if (target.type === "function") {
    const body = async (): Promise<void> => noteReturn(key, await functions[target.binding]!());
    if (enclosure) enclosure.runAsTest(key, target.name, body);
    else end([key], await body().then(() => ({ status: "PASS" }) as const, outcomeOfThrow));
  }
  return (await enclosure?.run()) ?? true;
}

/** What one trial could hand on to the next. The standard streams open when they are first used. */
function sharedState(): string {
  const open = process.getActiveResourcesInfo().filter((kind) => kind !== "PipeWrap" && kind !== "Immediate");
  const globals = Reflect.ownKeys(globalThis)
    .map(String)
    .filter((name) => !name.startsWith("Symbol(undici"));
  return JSON.stringify([open, globals, process.cwd(), process.env]);
}
