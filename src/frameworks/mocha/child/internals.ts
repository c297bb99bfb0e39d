// The private parts of mocha: the names of its programs, and four members that its documentation leaves out.
import childProcess, { type SpawnOptions } from "node:child_process";
import { createRequire, syncBuiltinESMExports } from "node:module";
import type { Recorder } from "../../../child/javascript/testing/recorder.js";
import type { MochaModule, MochaSuite, Runnable } from "./api.js";

const PROGRAM = /^(.*\/mocha)\/(?:bin\/_?mocha(?:\.js)?|lib\/cli\/cli\.c?js|lib\/nodejs\/(worker)\.c?js)$/;

export interface MochaProgram {
  mocha: MochaModule;
  version: string;
  /** A process of `--parallel`, which runs one file after another. */
  isWorker: boolean;
}

/** Undefined where the script is none of mocha's. */
export function mochaOf(script: string | undefined): MochaProgram | undefined {
  const [, folder, worker] = PROGRAM.exec(script ?? "") ?? [];
  if (!folder) return undefined;
  const load = createRequire(script!);
  const loaded = load(folder) as MochaModule & { default?: MochaModule };
  const { version } = load(`${folder}/package.json`) as { version: string };
  return { mocha: loaded.default ?? loaded, version, isWorker: !!worker };
}

/** Where its settings hold flags for Node, mocha starts itself again. That process then gets `flags` as well. */
export function onRestart(flags: string[]): void {
  childProcess.spawn = new Proxy(childProcess.spawn, {
    apply(spawn, self, given: [string, string[], SpawnOptions]) {
      const [command, args, options] = given;
      const isRestart =
        command === process.execPath &&
        Array.isArray(args) &&
        args.some((each) => /\/mocha\/lib\/cli\/cli\.c?js$/.test(each));
      return Reflect.apply(
        spawn,
        self,
        isRestart ? [command, [...flags, ...args], options] : given,
      ) as unknown;
    },
  });
  syncBuiltinESMExports();
}

export function findsPrivateMembers({ Suite, Test }: MochaModule, recorder: Recorder): boolean {
  return (
    recorder.findsPrivate("mocha", new Suite(""), ["hasOnly", "_beforeEach"]) &&
    recorder.findsPrivate("mocha", Test.prototype as object, ["retriedTest"])
  );
}

export function disregardOnly({ Suite }: MochaModule): void {
  Reflect.set(Suite.prototype, "hasOnly", () => false);
}

/** A retry runs a copy of the test. */
export function originalOf(test: Runnable): Runnable {
  return (test as Runnable & { retriedTest?(): Runnable | undefined }).retriedTest?.() ?? test;
}

/** Makes the suite's newest `beforeEach` hook its first. */
export function promoteNewestHook(suite: MochaSuite): void {
  const hooks = Reflect.get(suite, "_beforeEach") as unknown[];
  hooks.unshift(hooks.pop());
}

export function kindOfHook(hook: Runnable): string | undefined {
  return /^"((?:before|after) (?:each|all))" hook/.exec(
    (Reflect.get(hook, "originalTitle") as string | undefined) ?? hook.title,
  )?.[1];
}
