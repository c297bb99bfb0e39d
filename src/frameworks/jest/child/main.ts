// Runs one file through the project's jest, in this process, with its configuration left as it is.
import fs from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Inputs } from "../../../child/javascript/runner/inputs.js";
import { Link } from "../../../child/javascript/runner/link.js";
import { type CircusHandler, circusListener } from "./circus.js";

interface ProjectConfig {
  testRunner: string;
  roots: string[];
}

interface Jest {
  runCLI(
    options: object,
    projects: string[],
  ): Promise<{ results: { success: boolean; testResults: { testExecError?: unknown }[] } }>;
}

interface Runtime {
  createHasteMap(config: ProjectConfig, options: unknown): Promise<{ build(): Promise<unknown> }>;
}

interface Environment {
  global: object;
  handleTestEvent?: CircusHandler;
}

interface Progress {
  hasRun: boolean;
  /** The file has loaded, so whatever reads it now is the check. */
  isTesting: boolean;
}

type TestRunner = (global: unknown, config: unknown, environment: Environment, ...rest: unknown[]) => unknown;

const NO_TIMEOUT = 2 ** 31 - 1;

export async function main(): Promise<void> {
  const link = Link.open();
  const { file, config, runner } = link.request;
  process.env["NODE_ENV"] ??= "test";
  const inputs = new Inputs(link);
  const progress: Progress = { hasRun: false, isTesting: false };
  appendExposure(link, progress);
  await link.drive(async () => {
    const fromJest = createRequire(join(runner, "package.json"));
    const fromCore = createRequire(fromJest.resolve("@jest/core"));
    const jest = inputs.unobserved(() => fromJest("@jest/core") as Jest);
    onEachProject(
      (fromCore("jest-runtime") as { default: Runtime }).default,
      inputs,
      ({ testRunner, roots }) => {
        // Mocks of packages apply unasked, so a new one changes a check that has never read it.
        for (const root of roots) inputs.note("listed", join(root, "__mocks__"));
        if (testRunner.includes("jest-circus")) listenTo(testRunner, link, progress);
      },
    );
    const options = {
      _: [file],
      ...(config && { config }),
      runTestsByPath: true,
      runInBand: true,
      passWithNoTests: true,
      // A snapshot that is missing fails, and none is written.
      ci: true,
      // The deadline is msdmd's.
      testTimeout: NO_TIMEOUT,
      // Console output goes straight to the log, where it survives a kill.
      verbose: true,
      reporters: ["summary"],
      testResultsProcessor: "",
      collectCoverage: false,
      onlyChanged: false,
      onlyFailures: false,
      notify: false,
      watch: false,
      watchAll: false,
      watchman: false,
      bail: 0,
    };
    const { results } = await jest.runCLI(options, [process.cwd()]);
    inputs.noteLoadedScripts();
    const failure = results.testResults.find(({ testExecError }) => testExecError)?.testExecError;
    if (failure && progress.hasRun) link.trouble("jest: ", failure);
    else if (failure) link.loadFailed(failure);
    else if (results.testResults.length === 0)
      link.refuse(
        "not-run",
        "jest's configuration leaves this file out: see its testMatch, roots and ignore patterns",
      );
    else if (!progress.hasRun)
      link.refuse("unsupported", "msdmd needs jest's default runner and testRunner, jest-circus");
    return results.success;
  });
}

/** The text is changed as jest reads it, so it goes through the project's transformer like the rest. */
function appendExposure({ request: { file, exposure } }: Link, progress: Progress): void {
  if (!exposure) return;
  // ts-jest checks types, which the appended line has none of.
  const addition = `\n// @ts-ignore${exposure}`;
  fs.readFileSync = new Proxy(fs.readFileSync, {
    apply(read, self, args: unknown[]): unknown {
      const content: unknown = Reflect.apply(read, self, args);
      if (args[0] !== file || progress.isTesting) return content;
      return typeof content === "string" ? content + addition : Buffer.from(String(content) + addition);
    },
  });
}

/** jest indexes every file of each project before it runs any, which makes none of them an input. */
function onEachProject(runtime: Runtime, inputs: Inputs, listener: (config: ProjectConfig) => void): void {
  const create = runtime.createHasteMap.bind(runtime);
  runtime.createHasteMap = async (config, options) => {
    listener(config);
    const index = await inputs.unobserved(() => create(config, options));
    const build = index.build.bind(index);
    index.build = () => inputs.unobserved(build);
    return index;
  };
}

const listened = new Set<string>();

/** Stands between jest and jest-circus, so that any environment, the project's own too, passes its events on. */
function listenTo(testRunner: string, link: Link, progress: Progress): void {
  if (listened.has(testRunner)) return;
  listened.add(testRunner);
  const load = createRequire(testRunner);
  const loaded = load(testRunner) as TestRunner | { default: TestRunner };
  const run = typeof loaded === "function" ? loaded : loaded.default;
  const listening: TestRunner = async (global, config, environment, ...rest) => {
    progress.hasRun = true;
    const [own, ours] = [
      environment.handleTestEvent?.bind(environment),
      circusListener(link, environment.global),
    ];
    environment.handleTestEvent = (event, state) => {
      if (event.name === "run_start" || event.name === "run_finish")
        progress.isTesting = event.name === "run_start";
      const pending = own?.(event, state);
      // Registrations are announced synchronously, and nothing waits for a promise then.
      const isSynchronous = !pending || event.name === "add_test";
      return isSynchronous ? ours(event, state) : pending.then(() => ours(event, state));
    };
    try {
      return await run(global, config, environment, ...rest);
    } catch (error) {
      link.loadFailed(error);
      throw error;
    }
  };
  load.cache[load.resolve(testRunner)]!.exports = listening;
}
