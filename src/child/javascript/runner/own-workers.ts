// Keeps a runner's own workers and compilers from counting as processes that read the project unseen.
import { syncBuiltinESMExports } from "node:module";
import type { Inputs } from "./inputs.js";
import { interceptEvents } from "./process-events.js";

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
  const admitted = new WeakSet<object>();
  const construct = (Worker: typeof threads.Worker, args: unknown[], subclass: Function): object => {
    const worker = Reflect.construct(Worker, args, subclass) as object;
    if (own.test(String(args[0]))) admitted.add(worker);
    return worker;
  };
  Reflect.set(threads, "Worker", new Proxy(threads.Worker, { construct }));
  interceptEvents((name, worker) => name === "worker" && admitted.has(worker as object));
  syncBuiltinESMExports();
}
