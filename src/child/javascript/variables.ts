// Reports the environment variables that the project's own code reads.
import { callersOf, isProjectFile } from "./callers.js";

/** These differ from one run to the next, and code meets them only when it copies the whole environment. */
const BOOKKEEPING = /^(?:MSDMD_|NODE_TEST_|_?TAPJS_|TAP_(?:CHILD|JOB)_|(?:_|SHLVL|OLDPWD|NODE_OPTIONS)$)/;

/** `owner` is `process`, or the copy of it that a runner gives to its tests. */
export function observeVariables(
  owner: { env: NodeJS.ProcessEnv },
  top: string,
  note: (name: string) => void,
): { forget(): void } {
  const real = owner.env;

  const reported = new Set<string | symbol>();
  const reading = <Result>(read: (env: object, name: string | symbol) => Result) =>
    function trap(env: object, name: string | symbol): Result {
      if (
        typeof name === "string" &&
        !reported.has(name) &&
        isProjectFile(top, readerAmong(callersOf(trap, 2)))
      ) {
        reported.add(name);
        if (!BOOKKEEPING.test(name) && !(name in Object.prototype)) note(name);
      }
      return read(env, name);
    };
  const watched = new Proxy(real, {
    get: reading(Reflect.get),
    has: reading(Reflect.has),
    getOwnPropertyDescriptor: reading(Reflect.getOwnPropertyDescriptor),
    // With the proxy as its receiver, the assignment would not reach the real environment.
    set: (env, name, value) => Reflect.set(env, name, value),
  });
  owner.env = watched;
  // No proxy can be cloned.
  globalThis.structuredClone = new Proxy(structuredClone, {
    apply: (clone, self, [value, ...rest]: unknown[]) =>
      Reflect.apply(clone, self, [value === watched ? { ...real } : value, ...rest]) as unknown,
  });
  return { forget: () => reported.clear() };
}

/** vitest serves `import.meta.env` through a proxy of its own, which stands between the reader and `process.env`. */
function readerAmong([nearest = "", next = ""]: string[]): string {
  return nearest.includes("/vitest/dist/") ? next : nearest;
}
