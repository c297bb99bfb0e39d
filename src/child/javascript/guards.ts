// Watches for whatever would let a process end well although its tests did not. It changes nothing that Node does.
import type { Thrown } from "../../model/outcome.js";
import { callersOf } from "./callers.js";
import { thrownOf } from "./thrown.js";

export interface GuardListener {
  /** For an exception, `error` describes it without saying that it went uncaught. */
  onUncaught(thrown: Thrown, error?: Thrown): void;
  onEarlyExit(thrown: Thrown): void;
  /** Called once every listener for `exit` has run, since any of them may still fail the process. */
  afterExit(code: number): void;
}

/** Code in the files that `mayExit` matches can end the process without blame. */
export function installGuards(mayExit: RegExp, listener: GuardListener): void {
  const { emit, exit } = process;
  process.on("uncaughtExceptionMonitor", (error) =>
    listener.onUncaught(thrownOf(error, "uncaught exception: "), thrownOf(error)),
  );
  // A listener for rejections would take away Node's own crash.
  process.emit = function (this: unknown, name: string, ...args: unknown[]): unknown {
    if (name === "unhandledRejection")
      listener.onUncaught(thrownOf(args[0], "a rejection that nobody awaited: "));
    if (name !== "exit") return Reflect.apply(emit, this, [name, ...args]);
    try {
      return Reflect.apply(emit, this, [name, ...args]);
    } catch (error) {
      listener.onUncaught(thrownOf(error, "a listener for exit failed: "));
      throw error;
    } finally {
      listener.afterExit(Number(process.exitCode ?? args[0] ?? 0));
    }
  } as typeof emit;
  process.exit = function guardedExit(...args): never {
    if (!mayExit.test(callersOf(guardedExit, 1)[0] ?? ""))
      listener.onEarlyExit({
        message: `process.exit(${args[0] ?? ""}) was called`,
        frames: thrownOf(new Error()).frames,
      });
    return exit.apply(process, args);
  };
}
