// msdmd's part in each of jest's processes, in every mode: it follows each test file, and says what the file used.
import fs from "node:fs";
import { join } from "node:path";
import { thrownBy } from "../../../languages/javascript/runner/child/failures.js";
import { FileLog } from "../../../languages/javascript/runner/child/file-log.js";
import { Inputs, SOURCE } from "../../../languages/javascript/runner/child/inputs.js";
import type { CurrentRide } from "../../../languages/javascript/runner/child/current-ride.js";
import { interceptEvents } from "../../../languages/javascript/runner/child/process-events.js";
import { isFile, SharedInputs } from "../../../languages/javascript/runner/child/shared-inputs.js";
import type { Observation } from "../../../model/protocol/ride.js";
import { circusListener } from "./circus.js";
import type { CircusTest } from "./events.js";
import {
  aroundCircus,
  type CircusRunner,
  type JestResults,
  noteMissingModules,
  onEachProject,
  type ProjectConfig,
  type TestEnvironment,
} from "./internals.js";

/** jest and its transformers read such files for one test file, and remember them for the rest. */
const SETTINGS = /\.json$|\/\.[^/]+$|\.config\.\w+$/;
const STRAY_ERRORS: Record<string, string> = {
  uncaughtException: "uncaught exception: ",
  unhandledRejection: "a rejection that nobody awaited: ",
};

export class JestPlugIn {
  readonly inputs: Inputs;
  readonly shared: SharedInputs;
  /** The paths of jest-circus that are being followed. */
  readonly testRunners = new Set<string>();
  /** In jest's own process: the projects that run, by id. */
  readonly projects = new Map<string, ProjectConfig>();
  /** The files that jest-circus has been given in this process. */
  readonly opened = new Set<string>();
  /** What was used outside any test file, such as by set-up files, or by jest looking at the test files. */
  #between: Observation[] = [];
  /** The file that is running, or else the one that ran last. */
  #log: FileLog<CircusTest> | undefined;
  #isInFile = false;

  constructor(
    readonly ride: CurrentRide,
    readonly packages: NodeJS.Require,
    readonly isWorker = false,
  ) {
    // jest takes its own copy of `fs` as it loads.
    if (ride.files.some((file) => ride.exposureFor(file))) this.#appendExposures();
    this.shared = new SharedInputs(ride);
    this.inputs = new Inputs(ride.top, (observation) => this.#sort(observation));
    noteMissingModules(packages, this.inputs);
    // jest lays such an error on whichever test is running, which need not be the one that caused it.
    interceptEvents((name, error) => {
      if (Object.hasOwn(STRAY_ERRORS, name)) this.#log?.trouble(STRAY_ERRORS[name]!, error);
      return false;
    });
    // Naming the file spares the other files of the run the blame.
    process.on("exit", (code) => {
      if (this.#isInFile && !this.#log!.wasCollected)
        ride.refuse(this.#log!.file, "crash", `process.exit(${code}) was called while the file loaded`);
    });
  }

  /** In jest's own process. `then` is called for each project, before any of its tests runs. */
  followProjects(then: (config: ProjectConfig) => unknown): void {
    onEachProject(this.packages, this.inputs, (config) => {
      this.projects.set(config.id, config);
      // Mocks of packages apply unasked, so a new one changes a check that has never read it.
      for (const root of config.roots) this.inputs.note("listed", join(root, "__mocks__"));
      if (config.testRunner.includes("jest-circus")) this.follow(config.testRunner);
      return then(config);
    });
  }

  get hasRun(): boolean {
    return this.#log !== undefined;
  }

  follow(testRunner: string): void {
    if (this.testRunners.has(testRunner)) return;
    this.testRunners.add(testRunner);
    aroundCircus(
      testRunner,
      (run) =>
        (...args) =>
          this.#runFile(run, args),
    );
  }

  /** In jest's own process, once it has its results. */
  conclude({ testResults }: JestResults): void {
    if (!this.hasRun) this.inputs.noteLoadedScripts();
    for (const { testFilePath: file, displayName, testExecError, testResults: tests } of testResults) {
      const place = { file, ...(displayName && { environment: displayName.name }) };
      if (testExecError && tests.length === 0)
        this.ride.send({ type: "load-failed", ...place, thrown: thrownBy(testExecError) });
    }
    this.inputs.noteRequired();
    this.#shareBetween(new Set(testResults.map(({ testFilePath }) => testFilePath)));
  }

  async #runFile(run: CircusRunner, args: Parameters<CircusRunner>): Promise<unknown> {
    const [{ coverageProvider }, { id, displayName }, environment, , file] = args;
    // Node itself has by now loaded the environment, and in jest's own process the configuration.
    if (!this.#log) this.inputs.noteLoadedScripts(coverageProvider === "v8");
    const log = (this.#log = new FileLog<CircusTest>(this.ride, file, { id, name: displayName?.name }));
    this.opened.add(file);
    this.#turn(true);
    this.inputs.note("read", file);
    this.#listenTo(environment, log);
    try {
      return await run(...args);
    } catch (error) {
      log.loadFailed(error);
      throw error;
    } finally {
      this.#turn(false);
      this.inputs.noteRequired();
      // jest's own process has also looked at the test files that are still to come.
      if (this.isWorker) this.#shareBetween(this.opened);
    }
  }

  #listenTo(environment: TestEnvironment, log: FileLog<CircusTest>): void {
    const { version } = this.packages("@jest/core/package.json") as { version: string };
    const own = environment.handleTestEvent?.bind(environment);
    const ours = circusListener(log, environment.global, parseInt(version) < 30);
    environment.handleTestEvent = (event, state) => {
      const pending = own?.(event, state);
      // Registrations are announced synchronously, and nothing waits for a promise then.
      return !pending || event.name === "add_test"
        ? ours(event, state)
        : pending.then(() => ours(event, state));
    };
  }

  /** The text is changed as jest reads it, so it goes through the project's transformer like the rest. */
  #appendExposures(): void {
    const apply = (read: typeof fs.readFileSync, self: unknown, args: unknown[]): unknown => {
      const content: unknown = Reflect.apply(read, self, args);
      // Once its tests have been collected, whatever reads a test file is one of them.
      const exposure = !(this.#isInFile && this.#log?.wasCollected) && this.ride.exposureFor(String(args[0]));
      if (!exposure) return content;
      // ts-jest checks types, and the appended line has none.
      const text = `${String(content)}\n// @ts-ignore${exposure}`;
      return typeof content === "string" ? text : Buffer.from(text);
    };
    fs.readFileSync = new Proxy(fs.readFileSync, { apply });
  }

  #turn(isInFile: boolean): void {
    this.#isInFile = isInFile;
    this.inputs.forget();
  }

  #sort(observation: Observation): void {
    this.shared.stamp(observation);
    const path = "path" in observation ? observation.path : "";
    // jest's resolver also remembers where it looked in vain.
    const isRemembered = SETTINGS.test(path) || this.shared.has(path) || (SOURCE.test(path) && !isFile(path));
    if (isRemembered) this.shared.add(observation);
    else if (!this.#isInFile) this.#between.push(observation);
    else if (this.ride.plannedIn(this.#log!.file).length > 0)
      this.ride.send({ ...observation, files: [this.#log!.file] });
  }

  #shareBetween(testFiles: Set<string>): void {
    for (const each of this.#between.splice(0))
      if (each.how !== "read" || !testFiles.has(each.path)) this.shared.add(each);
  }
}
