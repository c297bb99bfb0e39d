// Reports whatever would let a process end well although its check did not.
import type { WitnessHook } from "./witness-hook.js";
import { send } from "./channel.js";
import { thrownOf } from "./thrown.js";

export function installGuards(): void {
  const { exit } = process;
  process.on("uncaughtExceptionMonitor", (error) =>
    send({ type: "trouble", thrown: thrownOf(error, "uncaught exception: ") }),
  );
  process.on("unhandledRejection", (error) => {
    send({ type: "trouble", thrown: thrownOf(error, "a rejection that nobody awaited: ") });
    // Listening takes away Node's own crash; a framework that listens too ends the test itself.
    if (process.listenerCount("unhandledRejection") === 1) exit.call(process, 1);
  });
  process.exit = (code): never => {
    const { frames } = thrownOf(new Error());
    send({ type: "trouble", thrown: { message: `process.exit(${code ?? ""}) was called`, frames } });
    return exit.call(process, code);
  };
}

/** Node queues what a pipe cannot take yet, so a noisy check would fill memory, and lose its last words if killed. */
export function blockOnOutput(): void {
  for (const name of ["stdout", "stderr"] as const) {
    const { get: open, ...rest } = Object.getOwnPropertyDescriptor(process, name)!;
    const get = (): unknown => {
      const stream = open!.call(process) as { _handle?: { setBlocking?(blocking: boolean): void } };
      stream._handle?.setBlocking?.(true);
      return stream;
    };
    Object.defineProperty(process, name, { ...rest, get });
  }
}

export function installWitnessHook(seed: number | undefined, timeoutMs?: number): void {
  const hook: WitnessHook = {
    ...(seed !== undefined && { seed }),
    ...(timeoutMs !== undefined && { timeoutMs }),
    sequence: (label) => send({ type: "sequence", label }),
    step: (description) => send({ type: "step", description: description.slice(0, 2000) }),
  };
  Reflect.set(globalThis, Symbol.for("msdmd.pretense"), hook);
}
