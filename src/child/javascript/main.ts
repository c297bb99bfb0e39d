// What runs in a JavaScript child: load the test file, run the requested targets, and say how each ended.
import type { KeyedTarget } from "../../model/protocol.js";
import { request, send } from "./channel.js";
import { blockOnOutput, installGuards, installWitnessHook } from "./guards.js";
import { hookImport, loadTestFile } from "./loader.js";
import { onTestEvent } from "../../frameworks/node-test/child/events.js";
import { filterNodeTest } from "../../frameworks/node-test/child/filter.js";
import { observe } from "./observe.js";
import { type Body, end, type FilteredFramework, noteReturn, start, unmatchedKeys } from "./selection.js";
import { filterTap } from "../../frameworks/tap/child/filter.js";
import { outcomeOfThrow, thrownOf } from "./thrown.js";

const frameworks = new Map<string, FilteredFramework>();
let functions: Record<string, Body> = {};
/** What the harness is waiting for, should the event loop run dry. */
let awaiting: string | undefined;

export async function main(): Promise<void> {
  // A check that forks Node must not inherit the harness's flags.
  process.execArgv = [];
  // The deadline is msdmd's.
  process.env["TAP_TIMEOUT"] = "0";
  Error.stackTraceLimit = 50;
  Reflect.set(globalThis, Symbol.for("msdmd.harness"), {
    filter,
    onTestEvent,
    expose: (found: typeof functions) => (functions = found),
  });
  installWitnessHook(request.seed, request.timeoutMs);
  installGuards();
  blockOnOutput();
  observe(request.top, send);
  process.on("exit", reportUnfinished);
  if (request.format === "module") hookImport();

  try {
    awaiting = "the file's top-level await";
    await loadTestFile(request.file, request.format, {
      filter,
      onUnseenImports: () => send({ type: "observed", how: "everything" }),
    });
    awaiting = undefined;
  } catch (error) {
    send({ type: "load-failed", thrown: thrownOf(error) });
    console.error(error);
    process.exit(1);
  }
  for (const target of request.targets) await runFunction(target);
}

function filter(name: string, real: unknown): unknown {
  if (!frameworks.has(name))
    frameworks.set(name, name === "tap" ? filterTap(real as never) : filterNodeTest(real as never));
  return frameworks.get(name)!.api;
}

async function runFunction({ key, target }: KeyedTarget): Promise<void> {
  if (target.type !== "function") return;
  const check = functions[target.binding];
  if (typeof check !== "function")
    return end([key], {
      status: "ERROR",
      reason: "not-run",
      message: `${target.name} is not a function once the file has loaded`,
    });
  const body = async (): Promise<void> => noteReturn(key, await check());
  const framework = frameworks.get(target.framework ?? "") ?? frameworks.values().next().value;
  if (framework) return framework.runAsTest(key, target.name, body);

  awaiting = "the check's promise";
  start([key]);
  const outcome = await body().then(() => ({ status: "PASS" }) as const, outcomeOfThrow);
  end([key], outcome);
  awaiting = undefined;
  if (process.exitCode)
    send({
      type: "trouble",
      thrown: { message: `the check set process.exitCode to ${process.exitCode}`, frames: [] },
    });
}

function reportUnfinished(): void {
  if (awaiting)
    return send({ type: "trouble", thrown: { message: `${awaiting} never settled`, frames: [] } });
  const message =
    frameworks.size > 0
      ? "the file registered no such test when it was loaded"
      : "the file registered no test with node:test or tap when it was loaded";
  end(unmatchedKeys(), { status: "ERROR", reason: "not-run", message });
}
