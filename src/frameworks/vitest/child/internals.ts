// The private parts of vitest that msdmd leans on, for want of a public way.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { required } from "../../../languages/javascript/runner/child/required.js";
import type { Observation } from "../../../model/protocol/ride.js";
import type { Vitest, VitestProject } from "./api.js";
import type { Task } from "./tasks.js";

type VitestFunction = (...args: unknown[]) => unknown;

interface ModuleCache extends Map<string, object> {
  invalidateModule(module: object): void;
}

interface WorkerState {
  /** vitest 3. */
  moduleCache?: ModuleCache;
  /** vitest 5. */
  dependencies?: Set<string>;
  evaluatedModules?: Pick<ModuleCache, "invalidateModule"> & { idToModuleMap: Map<string, object> };
}

/** What is known of the call that is registering a test. */
export interface Call {
  template: string | undefined;
  body: VitestFunction | undefined;
}

/**
 * The scripts of vitest's workers, and the flag of vite's compiler, which is given its sources.
 * Under a hidden folder such as pnpm's, Node leaves tinypool's path as `dist/index.js/../entry`.
 */
export const OWN_WORKERS = /\/(?:tinypool\/dist|vitest\/dist\/workers)\/|^--service=\d/;

/** vitest's command takes no plug-in from outside, and adding a reporter would replace the project's own. */
export async function vitestPrototype(folder: string): Promise<Vitest> {
  const entry = readFileSync(join(folder, "dist/node.js"), "utf8");
  const [chunk] = required(/\.\/chunks\/cli-api[^'"]+/.exec(entry) ?? undefined, "module cli-api");
  const exported = (await import(pathToFileURL(join(folder, "dist", chunk)).href)) as object;
  const prototypes = Object.values(exported).map((each: { prototype?: Vitest }) => each?.prototype);
  return required(
    prototypes.find((each) => each && "runTestSpecifications" in each && "start" in each),
    "class Vitest",
  );
}

/** Call it before any of the functions below that take a `Vitest`. */
export function checkServer(vitest: Vitest): void {
  required(Array.isArray(Reflect.get(vitest, "reporters")), "vitest.reporters");
  required("_teardownGlobalSetup" in vitest.getRootProject(), "project._teardownGlobalSetup");
}

/** Call it before any of the functions below that a worker uses. A project's own runner may keep no snapshots. */
export function checkWorker(test: VitestFunction, realm: object, defaultRunner: object | undefined): void {
  const state = Reflect.get(realm, "__vitest_worker__") as WorkerState | undefined;
  required(state?.evaluatedModules?.idToModuleMap ?? state?.moduleCache, "list of a worker's modules");
  required("fn" in test, "test.fn");
  required(!defaultRunner || "snapshotClient" in defaultRunner, "runner.snapshotClient");
}

export function addReporter(vitest: Vitest, reporter: object): void {
  (Reflect.get(vitest, "reporters") as object[]).unshift(reporter);
}

/** Leaves only the reporter that was added last. */
export function dropOtherReporters(vitest: Vitest): void {
  (Reflect.get(vitest, "reporters") as object[]).length = 1;
}

/** What vitest's own run of the type checker printed. Undefined where it made none, or no longer tells. */
export function checkerOutput(project: VitestProject): string | undefined {
  const checker = Reflect.get(project, "typechecker") as { getOutput?(): string } | undefined;
  return checker?.getOutput?.();
}

/** vitest only prints the failure of a global tear-down. */
export function onFailedTeardown(vitest: Vitest, listener: (error: unknown) => void): void {
  for (const project of new Set([vitest.getRootProject(), ...vitest.projects])) {
    const tearDown = Reflect.get(project, "_teardownGlobalSetup") as () => Promise<void>;
    Reflect.set(project, "_teardownGlobalSetup", () =>
      tearDown.call(project).catch((error: unknown) => {
        listener(error);
        throw error;
      }),
    );
  }
}

/** vitest 5 would record in its cache where it found each module in this folder. */
export function keepOutOfCache(vitest: Vitest, folder: string): void {
  const { _modules: cache } = Reflect.get(vitest, "cache") as {
    _modules?: { recordManifestExternal?: VitestFunction };
  };
  const record = cache?.recordManifestExternal?.bind(cache);
  if (record)
    cache!.recordManifestExternal = (...args) => String(args[2]).includes(folder) || record(...args);
}

/** Ends the workers that vitest 3 would use again. The next run starts new ones. */
export async function closePool(vitest: Vitest): Promise<void> {
  await (Reflect.get(vitest, "pool") as { close?(): Promise<void> } | undefined)?.close?.();
  Reflect.set(vitest, "pool", undefined);
}

/** vitest 3 lists its root to find a workspace file. Receipts notice a new one without depending on every name there. */
export function isSearchForWorkspace({ how }: Observation): boolean {
  return how === "listed" && String(new Error().stack).includes(".resolveWorkspaceConfigPath ");
}

/**
 * vitest keeps neither a table's template nor a test's function, so they are taken from the calls of `test`.
 * Every modifier, such as `test.skip`, copies its members from `test.fn` and ends in `test.fn.apply`.
 */
export function onRegistrations(
  test: VitestFunction,
  around: (call: Call, register: () => unknown) => unknown,
): void {
  const inner = Reflect.get(test, "fn") as VitestFunction;
  if (Object.hasOwn(inner, "apply")) return;
  const announce = (isTable: boolean, register: VitestFunction, self: unknown, args: unknown[]): unknown => {
    const body = args.slice(1).find((each) => typeof each === "function") as VitestFunction | undefined;
    const template = isTable ? String(args[0]) : undefined;
    return around({ template, body }, () => Reflect.apply(register, self, args));
  };
  Object.defineProperty(inner, "apply", {
    value: (self: unknown, args: unknown[]) => announce(false, inner, self, args),
  });
  for (const name of ["each", "for", "extend"]) {
    const original = Reflect.get(inner, name) as VitestFunction;
    const member = function (this: unknown, ...args: unknown[]): unknown {
      const made = Reflect.apply(original, this, args) as VitestFunction;
      if (name !== "extend") return (...rest: unknown[]) => announce(true, made, undefined, rest);
      onRegistrations(made, around);
      return made;
    };
    for (const owner of [test, inner]) Reflect.set(owner, name, member);
  }
}

/** vitest's runner hears nothing more of a test that has skipped itself, but the test's last hooks still run. */
export function afterLastHook(test: Task, action: () => void): void {
  Reflect.set(test, "onFinished", [
    action,
    ...((Reflect.get(test, "onFinished") as VitestFunction[] | undefined) ?? []),
  ]);
}

/** How many of the file's snapshots vitest has written or replaced. */
export function snapshotsWritten(runner: object, file: string): number {
  const client = Reflect.get(runner, "snapshotClient") as
    { getSnapshotState(file: string): object } | undefined;
  const { added = 0, updated = 0 } = (client?.getSnapshotState(file) ?? {}) as Record<string, unknown>;
  return Number(added) + Number(updated);
}

/** The modules that vitest has evaluated in this worker, or has had Node load. */
export function evaluatedFiles(realm: object): { file: string; isNative: boolean }[] {
  return [...modulesIn(realm).byId].map(([id, module]) => {
    const { meta, code } = module as { meta?: object; code?: string };
    return { file: fileOf(id), isNative: meta ? "externalize" in meta : code === undefined };
  });
}

/** vitest 5 stores in its cache which modules each file loaded, and msdmd's own are no part of that. */
export function disownModules(realm: object, folder: string): void {
  const { dependencies } = Reflect.get(realm, "__vitest_worker__") as WorkerState;
  for (const id of dependencies ?? []) if (id.includes(folder)) dependencies!.delete(id);
}

/** Forgets the mocks, and the code of these files, which `vi.resetModules` keeps. */
export function dropModules(realm: object, files: string[]): void {
  const { cache, byId } = modulesIn(realm);
  (Reflect.get(realm, "__vitest_mocker__") as { reset(): void } | undefined)?.reset();
  for (const [id, module] of byId)
    if (id.startsWith("mock:") || files.includes(fileOf(id))) cache.invalidateModule(module);
}

function modulesIn(realm: object): {
  cache: Pick<ModuleCache, "invalidateModule">;
  byId: Map<string, object>;
} {
  const { moduleCache, evaluatedModules } = Reflect.get(realm, "__vitest_worker__") as WorkerState;
  return { cache: evaluatedModules ?? moduleCache!, byId: evaluatedModules?.idToModuleMap ?? moduleCache! };
}

function fileOf(id: string): string {
  return id.startsWith("file:") ? fileURLToPath(id) : id.replace(/^mock:|\?.*/g, "");
}
