// Hands msdmd's channel to vitest's own workers, which report for themselves and so are not unseen processes.
import { readFileSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import type { RunnerRequest } from "../../../child/javascript/runner/request.js";
import type { Inputs } from "../../../child/javascript/runner/inputs.js";
import { CHANNEL, Link } from "../../../child/javascript/runner/link.js";

interface SpawnOptions {
  args: string[];
  stdio: unknown[];
  envPairs: string[];
}

/** Holds the channel's descriptor in the worker, and the file with the request. */
const HANDOVER = "MSDMD_VITEST_WORKER";
const WORKER = /\/(?:tinypool\/dist\/entry|vitest\/dist\/workers)\//;
/** Vite's compiler is given its sources. */
const COMPILER = /^--service=\d/;

export function admitWorkers({ request }: Link, inputs: Inputs): void {
  const requestFile = join(request.scratch, "request.json");
  writeFileSync(requestFile, JSON.stringify(request));

  const processes = process.getBuiltinModule("node:child_process").ChildProcess.prototype;
  const spawn = Reflect.get(processes, "spawn") as (options: SpawnOptions) => unknown;
  Reflect.set(processes, "spawn", function (this: unknown, options: SpawnOptions) {
    const isWorker = options.args.some((each) => WORKER.test(each));
    if (isWorker) {
      options.envPairs.push(`${HANDOVER}=${options.stdio.length} ${requestFile}`);
      options.stdio = [...options.stdio, CHANNEL];
    }
    const start = (): unknown => spawn.call(this, options);
    return isWorker || options.args.some((each) => COMPILER.test(each)) ? inputs.unobserved(start) : start();
  });

  const threads = process.getBuiltinModule("node:worker_threads");
  const admitted = new WeakSet<object>();
  const construct = (
    Worker: typeof threads.Worker,
    [entry, options]: [string, { env?: object }?],
  ): object => {
    if (!WORKER.test(String(entry))) return new Worker(entry, options as object);
    const env = { ...(options?.env ?? process.env), [HANDOVER]: `${CHANNEL} ${requestFile}` };
    const worker = new Worker(entry, { ...options, env });
    admitted.add(worker);
    return worker;
  };
  Reflect.set(threads, "Worker", new Proxy(threads.Worker, { construct }));
  const { emit } = process;
  process.emit = ((name: string, ...args: object[]) =>
    !(name === "worker" && admitted.has(args[0]!)) &&
    Reflect.apply(emit, process, [name, ...args])) as typeof emit;
  syncBuiltinESMExports();
}

/** In a worker. What the check itself starts does not inherit the handover. */
export function workerLink(): Link {
  const [, descriptor, requestFile] = /^(\d+) (.*)$/s.exec(process.env[HANDOVER] ?? "") ?? [];
  if (!requestFile)
    throw new Error("this version of vitest starts its workers in a way that msdmd does not know");
  delete process.env[HANDOVER];
  return new Link(JSON.parse(readFileSync(requestFile, "utf8")) as RunnerRequest, Number(descriptor));
}
