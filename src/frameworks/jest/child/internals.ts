// The private parts of jest that msdmd leans on. A setting of its own would change the key of jest's cache.
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Inputs } from "../../../languages/javascript/runner/child/inputs.js";
import { required } from "../../../languages/javascript/runner/child/required.js";
import type { CircusHandler } from "./events.js";

type JestFunction = (...args: unknown[]) => unknown;

export interface ProjectConfig {
  id: string;
  displayName?: { name: string };
  runner: string;
  testRunner: string;
  roots: string[];
}

export interface TestEnvironment {
  global: { process: NodeJS.Process };
  handleTestEvent?: CircusHandler;
}

export interface JestResults {
  success: boolean;
  testResults: {
    testFilePath: string;
    displayName?: { name: string };
    testExecError?: unknown;
    testResults: unknown[];
  }[];
}

export type RunCli = (
  options: object,
  projects: string[],
) => Promise<{ results: JestResults; globalConfig: { forceExit: boolean } }>;

export type CircusRunner = (
  globalConfig: { coverageProvider?: string },
  config: ProjectConfig,
  environment: TestEnvironment,
  runtime: unknown,
  file: string,
  ...rest: unknown[]
) => Promise<unknown>;

export const OWN_WORKERS = /\/jest-worker\/build\//;

/** Loads jest's own packages, as the package in `folder` would. */
export function jestPackages(folder: string): NodeJS.Require {
  return createRequire(createRequire(join(folder, "package.json")).resolve("@jest/core"));
}

/** Stands around each run of jest's command, which takes no plug-in from outside. */
export function aroundCommand(packages: NodeJS.Require, around: (runCLI: RunCli) => RunCli): void {
  const core = packages("@jest/core") as { runCLI: RunCli };
  packages.cache[packages.resolve("@jest/core")]!.exports = {
    ...core,
    runCLI: around(required(core.runCLI, "runCLI")),
  };
}

/** Stands between jest and jest-circus, so that any environment, the project's own too, passes its events on. */
export function aroundCircus(testRunner: string, around: (run: CircusRunner) => CircusRunner): void {
  const load = createRequire(testRunner);
  const loaded = load(testRunner) as CircusRunner | { default: CircusRunner };
  load.cache[load.resolve(testRunner)]!.exports = around(
    typeof loaded === "function" ? loaded : loaded.default,
  );
}

/** jest indexes every file of each project before it runs any, which makes none of them an input. */
export function onEachProject(
  packages: NodeJS.Require,
  inputs: Inputs,
  listener: (config: ProjectConfig) => unknown,
): void {
  type Index = { build(): Promise<unknown> };
  const { default: runtime } = packages("jest-runtime") as {
    default: { createHasteMap(config: ProjectConfig, options: unknown): Promise<Index> };
  };
  required("createHasteMap" in runtime, "Runtime.createHasteMap");
  const create = runtime.createHasteMap.bind(runtime);
  runtime.createHasteMap = async (config, options) => {
    await listener(config);
    const index = await inputs.unobserved(() => create(config, options));
    const build = index.build.bind(index);
    index.build = () => inputs.unobserved(build);
    return index;
  };
}

/** jest keeps each compiled file in memory for as long as its time of change stays the same, whatever it imports. */
export async function forgetCompiled(packages: NodeJS.Require, config: ProjectConfig): Promise<void> {
  const { createScriptTransformer } = packages("@jest/transform") as {
    createScriptTransformer(this: void, config: ProjectConfig): Promise<object>;
  };
  const cache = Reflect.get(await createScriptTransformer(config), "_cache") as
    { transformedFiles?: Map<string, object> } | undefined;
  required(cache?.transformedFiles, "cache of compiled files").clear();
}

/** The coverage report reads every source, the untested ones too. */
export function overlookCoverage(packages: NodeJS.Require, inputs: Inputs): void {
  const { CoverageReporter } = packages("@jest/reporters") as Record<string, { prototype: object }>;
  around(required(CoverageReporter, "CoverageReporter").prototype, "onRunComplete", (proceed) =>
    inputs.unobserved(proceed),
  );
}

/** jest 30 resolves natively. */
export function noteMissingModules(packages: NodeJS.Require, inputs: Inputs): void {
  const { prototype } = (packages("jest-resolve") as { default: { prototype: object } }).default;
  for (const name of ["resolveModule", "resolveModuleAsync"])
    around(prototype, name, (proceed, [importer, specifier]) => {
      const note = (error: unknown): never => {
        inputs.noteMissing(String(specifier), String(importer));
        throw error;
      };
      try {
        const found = proceed();
        return found instanceof Promise ? found.catch(note) : found;
      } catch (error) {
        return note(error);
      }
    });
}

/** jest-circus hears only of a table's rows, so the template is taken from `each`, on `test` and all its modifiers. */
export function onTables(
  test: JestFunction,
  listener: (register: () => unknown, args: unknown[]) => unknown,
): void {
  const variants = new Set([test]);
  for (const variant of variants) {
    for (const [name, member] of Object.entries(variant) as [string, JestFunction][]) {
      if (name !== "each") variants.add(member);
      else
        Reflect.set(variant, name, (...rows: unknown[]) => {
          const register = member(...rows) as JestFunction;
          return (...args: unknown[]) => listener(() => register(...args), args);
        });
    }
  }
}

/** What `jest.retryTimes` has set for the file. */
export function retriesIn(realm: object): number {
  return Number(Reflect.get(realm, Symbol.for("RETRY_TIMES")) ?? 0);
}

function around(
  owner: object,
  name: string,
  wrapper: (proceed: () => unknown, args: unknown[]) => unknown,
): void {
  const original = required(Reflect.get(owner, name) as JestFunction | undefined, name);
  Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
    return wrapper(() => Reflect.apply(original, this, args), args);
  });
}
