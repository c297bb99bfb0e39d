// Notices the threads that may read the project unseen. Those that only transpile a module for its loader cannot.
import Module from "node:module";
import { type AnyFunction, callersOf } from "./callers.js";

/** These read no file but the module that they are asked for, and its tsconfig. A type checker reads many more. */
const TRANSPILER = /(?:^|\/node_modules\/)(?:tsx|jiti|@tapjs|@swc-node|@oxc-node)(?:\/|$)/;
const TS_NODE = /(?:^|\/)ts-node[\w-]*(?:\/|$)/;
const LOADER_FLAG = /--(?:experimental-)?loader[=\s]+"?([^\s"]+)/g;
const DEEPEST_CALLER = 12;

export function observeThreads(onUnseen: () => void): void {
  const flags = `${process.execArgv.join(" ")} ${process.env["NODE_OPTIONS"] ?? ""}`;
  for (const [, loader] of flags.matchAll(LOADER_FLAG)) if (!onlyTranspiles(loader!)) onUnseen();

  const apply = (target: AnyFunction, self: unknown, args: unknown[]): unknown => {
    const [caller = ""] = outsideEsbuild(callersOf(apply, DEEPEST_CALLER));
    if (!onlyTranspiles(caller)) onUnseen();
    return Reflect.apply(target, self, args);
  };
  Reflect.set(Module, "register", new Proxy(Module.register as AnyFunction, { apply }));

  const threads = process.getBuiltinModule("node:worker_threads");
  const construct = (Worker: typeof threads.Worker, args: unknown[], subclass: Function): object => {
    const worker = Reflect.construct(Worker, args, subclass) as InstanceType<typeof Worker>;
    // All who use esbuild share one thread, so each request to it is judged by who makes it.
    if (String(args[0]).includes("/node_modules/esbuild/"))
      worker.postMessage = new Proxy(Reflect.get(worker, "postMessage") as AnyFunction, { apply });
    else onUnseen();
    return worker;
  };
  Reflect.set(threads, "Worker", new Proxy(threads.Worker, { construct }));
}

function onlyTranspiles(loader: string): boolean {
  if (TS_NODE.test(loader)) return /^(?:1|true)$/.test(process.env["TS_NODE_TRANSPILE_ONLY"] ?? "");
  return TRANSPILER.test(loader) || loader.endsWith("/child/loading.cjs");
}

function outsideEsbuild(callers: string[]): string[] {
  return callers.filter((file) => !file.includes("/node_modules/esbuild/"));
}
