// Reports whatever would let a process end well although its check did not.
import type { WitnessHook } from "../../model/witness.js";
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

export function installWitnessHook(seed: number | undefined): void {
  const hook: WitnessHook = {
    ...(seed !== undefined && { seed }),
    sequence: (label) => send({ type: "sequence", label }),
    step: (description) => send({ type: "step", description: description.slice(0, 2000) }),
  };
  Reflect.set(globalThis, Symbol.for("msdmd.pretense"), hook);
}
