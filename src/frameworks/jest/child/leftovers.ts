// What tests leave behind in jest's own process, where they run unless jest starts workers.
import { createHook } from "node:async_hooks";

/** As long as jest allows a whole test by default. */
const LONGEST_WAIT_MS = 5000;
/** Enough for jest's own last writes. */
const SHORTEST_WAIT_MS = 20;
const SPIED_MODULES = "fs fs/promises os path child_process crypto http https net util".split(" ");

/** Waits until the process has nothing left to do, as jest does before it exits. False if it gave up waiting. */
export function hasDrained(isForcedToExit: boolean): Promise<boolean> {
  return new Promise((resolve) => {
    const settle = (isDrained: boolean): void => {
      clearTimeout(timer);
      process.off("beforeExit", onDrained);
      resolve(isDrained);
    };
    const onDrained = (): void => settle(true);
    const timer = setTimeout(settle, isForcedToExit ? SHORTEST_WAIT_MS : LONGEST_WAIT_MS, false).unref();
    process.on("beforeExit", onDrained);
  });
}

/** Returns a function that says whether anything is left that a later batch could meet, though it keeps no process alive. */
export function watchLeftovers(): () => boolean {
  const cwd = process.cwd();
  const timers = new Set<{ _destroyed?: boolean }>();
  createHook({
    init(_id, type, _trigger, resource) {
      if (type === "Timeout") timers.add(resource);
    },
  }).enable();
  return () => {
    for (const timer of timers) if (timer._destroyed) timers.delete(timer);
    return timers.size > 0 || process.cwd() !== cwd || SPIED_MODULES.some(hasSpy);
  };
}

/** Every batch shares Node's own modules. A spy on one is a function of the test's realm. */
function hasSpy(name: string): boolean {
  return Object.values(Object.getOwnPropertyDescriptors(process.getBuiltinModule(name))).some(
    ({ value }) => typeof value === "function" && !(value instanceof Function),
  );
}
