// Keeps a runner's own workers and compilers from counting as processes that read the project unseen.
import { syncBuiltinESMExports } from "node:module";
import type { Inputs } from "./inputs.js";

export interface SpawnOptions {
  args: string[];
  stdio: unknown[];
  envPairs: string[];
}

/** `own` matches an argument of such a process, or the script of such a thread. `prepare` may change how one starts. */
export function admitWorkers(inputs: Inputs, own: RegExp, prepare?: (options: SpawnOptions) => void): void {
  const processes = process.getBuiltinModule("node:child_process").ChildProcess.prototype;
  const spawn = Reflect.get(processes, "spawn") as (options: SpawnOptions) => unknown;
  Reflect.set(processes, "spawn", function (this: unknown, options: SpawnOptions) {
    if (!options.args.some((each) => own.test(each))) return spawn.call(this, options);
    prepare?.(options);
    return inputs.unobserved(() => spawn.call(this, options));
  });

  const threads = process.getBuiltinModule("node:worker_threads");
  const construct = (Worker: typeof threads.Worker, args: unknown[], subclass: Function): object => {
    const start = (): object => Reflect.construct(Worker, args, subclass) as object;
    return own.test(String(args[0])) ? inputs.unobserved(start) : start();
  };
  Reflect.set(threads, "Worker", new Proxy(threads.Worker, { construct }));
  syncBuiltinESMExports();
}
