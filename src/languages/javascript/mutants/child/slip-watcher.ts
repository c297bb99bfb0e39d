// Sees errors where they are raised, through V8's debugger, and so also those that something catches and hides.
import { type Debugger, type Runtime, Session } from "node:inspector";
import { nextTick } from "node:process";
import { fileURLToPath } from "node:url";
import type { WatchedSlip } from "../../../../model/probe-event.js";

/** Each pause takes a millisecond or so, and a property test may throw without end. */
const MOST_PAUSES = 2000;
const BUILT_IN = /^(?:Type|Reference|Syntax|Range|URI)Error$/;
const TYPO = /^(?:Type|Reference)Error\b|^RangeError: Maximum call stack/;

export class SlipWatcher {
  readonly #session = new Session();
  readonly #files = new Map<string, string>();
  readonly #lines = new Map<string, string[]>();
  readonly #editedFunctions = new Set<string>();
  readonly #editedFiles = new Set<string>();
  readonly #reported = new Set<string>();
  #pauses = 0;

  /** A debugger slows a process down, so in a warm one it goes with the first script after `isWanted` turns false. */
  constructor(
    readonly folder: string,
    readonly report: (slip: WatchedSlip) => void,
    isWanted: () => boolean,
  ) {
    this.#session.connect();
    this.#session.on("Debugger.scriptParsed", ({ params: { scriptId, url } }) => {
      this.#files.set(scriptId, url.startsWith("file:///") ? fileURLToPath(url) : url);
      if (!isWanted()) nextTick(() => this.close());
    });
    // A session in the same thread is told of a pause at once, and the code goes on when the listener returns.
    this.#session.on("Debugger.paused", ({ params }) => this.#onPause(params));
    this.#session.post("Debugger.enable");
    this.#session.post("Debugger.setPauseOnExceptions", { state: "all" });
    process.on("uncaughtExceptionMonitor", this.#onUncaught);
  }

  /** Takes the function that called `__msdmd__` for an edited one. */
  markCaller(): void {
    this.#session.post("Debugger.pause");
  }

  close(): void {
    this.#session.disconnect();
    process.off("uncaughtExceptionMonitor", this.#onUncaught);
  }

  /** A test runner listens for these itself, and its process lives on. */
  readonly #onUncaught = (error: unknown): void => {
    if (process.listenerCount("uncaughtException") > 0 || process.hasUncaughtExceptionCaptureCallback())
      return;
    const message = String(error).split("\n", 1)[0]!;
    this.report({
      key: `fatal ${message.split(":", 1)[0]}`,
      message,
      raisedIn: "",
      seenIn: "",
      isGrave: true,
    });
  };

  #onPause({ reason, data, callFrames }: Debugger.PausedEventDataType): void {
    if (reason === "exception" || reason === "promiseRejection") {
      this.#onThrow((data ?? {}) as Runtime.RemoteObject, callFrames);
      if (++this.#pauses === MOST_PAUSES)
        this.#session.post("Debugger.setPauseOnExceptions", { state: "none" });
      return;
    }
    const at = callFrames.findLastIndex(({ functionName }) => functionName.startsWith("__msdmd__"));
    const caller = at < 0 ? undefined : callFrames[at + 1];
    if (!caller) return;
    this.#editedFunctions.add(functionOf(caller));
    this.#editedFiles.add(this.#fileOf(caller));
  }

  #onThrow({ className = "", description = "" }: Runtime.RemoteObject, frames: Debugger.CallFrame[]): void {
    const own = frames.find((frame) => this.#isProjects(this.#fileOf(frame)));
    // An error that the system gives later has the function that awaits it in its stack, and no frame.
    const awaitedIn = own
      ? undefined
      : [...this.#editedFiles].find((file) => description.includes(`${file}:`));
    if ((!own && !awaitedIn) || className.includes("Assertion")) return;
    const message = description.split("\n", 1)[0]!.slice(0, 300);
    const firstFrame = /^\s+at .*/m.exec(description)?.[0] ?? "";
    const isFromSystem =
      /^\s+at (?:async )?(?:.* \()?node:/.test(firstFrame) || /^Error: E[A-Z]+:/.test(message);
    if (!isFromSystem && !(BUILT_IN.test(className) && frames[0] && !this.#throws(frames[0], className)))
      return;
    const isTypo = !isFromSystem && own === frames[0] && TYPO.test(message);
    const file = awaitedIn ?? this.#fileOf(own!);
    // Other messages name temporary files, which differ from run to run.
    const kind = isTypo ? message : /^\w+(?: \[\w+\]|: E[A-Z]+)?/.exec(message)?.[0];
    const slip = {
      key: `${kind} ${own?.functionName} ${file}`,
      message,
      raisedIn: file,
      seenIn: file,
      isGrave: isTypo || !own || this.#editedFunctions.has(functionOf(own)),
    };
    const identity = `${slip.isGrave} ${slip.key}`;
    if (!this.#reported.has(identity)) this.report(slip);
    this.#reported.add(identity);
  }

  /** Whether a statement there throws or rejects on purpose. */
  #throws(
    { location: { scriptId, lineNumber, columnNumber = 0 } }: Debugger.CallFrame,
    className: string,
  ): boolean {
    if (!this.#lines.has(scriptId))
      this.#session.post("Debugger.getScriptSource", { scriptId }, (_error, answer) =>
        this.#lines.set(scriptId, answer?.scriptSource.split(/\r\n?|[\n\u2028\u2029]/) ?? []),
      );
    const line = this.#lines.get(scriptId)?.[lineNumber] ?? "";
    return /^(?:throw|reject)\b/.test(line.slice(columnNumber)) || line.includes(`${className}(`);
  }

  #fileOf({ location }: Debugger.CallFrame): string {
    return this.#files.get(location.scriptId) ?? "";
  }

  #isProjects(file: string): boolean {
    const isOwn = file.startsWith(`${this.folder}/`) && !file.includes("/node_modules/", this.folder.length);
    return isOwn || this.#editedFiles.has(file);
  }
}

function functionOf({ functionLocation }: Debugger.CallFrame): string {
  return `${functionLocation?.scriptId} ${functionLocation?.lineNumber} ${functionLocation?.columnNumber}`;
}
