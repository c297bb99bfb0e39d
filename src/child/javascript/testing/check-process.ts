// What runs in a process that msdmd starts for the checks of one file.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { request, send } from "../channel.js";
import { installGuards, installWitnessHook } from "../guards.js";
import { blockOnOutput } from "../internals.js";
import { observeWithModules } from "../loaded-modules.js";
import { outcomeOfThrow, thrownOf } from "../thrown.js";
import type { Adapter, Body, PlainFunction } from "./adapter.js";
import { ChannelRecorder } from "./channel-recorder.js";

/** What the process is waiting for, should the event loop run dry. */
let awaiting: string | undefined;

/** Called from a preload, so that the project's own preloads are watched too. */
export function prepareCheckProcess(attach: (recorder: ChannelRecorder, file: string) => Adapter): void {
  // A check that forks Node inherits the project's flags, and not those of the harness.
  process.execArgv = process.execArgv.filter(
    (flag) => !flag.includes(__filename) && !flag.startsWith("--test"),
  );
  Error.stackTraceLimit = 50;
  let hasTrouble = false;
  const recorder = new ChannelRecorder((message) => {
    hasTrouble ||= message.type === "trouble" || message.type === "load-failed";
    send(message);
  });
  recorder.expect(request.file, request.targets);
  const noteLastModules = observeWithModules(request.top, send);
  const adapter = attach(recorder, request.file);
  Reflect.set(globalThis, Symbol.for("msdmd.harness"), {
    expose: (found: Record<string, Body>) => (recorder.exposed = found),
    run: () => runFile(recorder, adapter),
  });
  installWitnessHook(request, send);
  blockOnOutput();
  installGuards(adapter.ownFiles, {
    onUncaught: (thrown) => recorder.trouble(thrown),
    onEarlyExit: (thrown) => recorder.trouble(thrown),
    afterExit() {
      adapter.finish?.();
      if (awaiting) recorder.trouble({ message: `${awaiting} never settled`, frames: [] });
      if (!hasTrouble) recorder.reportUnended();
      noteLastModules();
    },
  });
}

async function runFile(recorder: ChannelRecorder, adapter: Adapter): Promise<void> {
  const { file, format } = request;
  try {
    awaiting = "the file's top-level await";
    if (format === "commonjs") createRequire(file)(file);
    else await import(pathToFileURL(file).href);
    awaiting = undefined;
  } catch (error) {
    recorder.loadFailed(file, thrownOf(error));
    console.error(error);
    process.exit(1);
  }
  for (const plain of recorder.plainFunctions())
    if (!adapter.runAsTest?.(plain)) await runDirectly(plain, recorder);
}

async function runDirectly({ body, recording }: PlainFunction, recorder: ChannelRecorder): Promise<void> {
  awaiting = "the check's promise";
  void recording.begin();
  recording.end(await body().then(() => ({ status: "PASS" }) as const, outcomeOfThrow));
  awaiting = undefined;
  if (process.exitCode)
    recorder.trouble({ message: `the check set process.exitCode to ${process.exitCode}`, frames: [] });
}
