// msdmd's part in vitest's own process, in every mode: a runner for each project's workers, and a reporter.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { thrownBy } from "../../../child/javascript/runner/failures.js";
import type { ErrorReason } from "../../../model/outcome.js";
import type { Specification, TestModule, Vitest, VitestProject } from "./api.js";
import { addReporter, isTypeCheck, onFailedTeardown } from "./internals.js";
import { OBSOLETE_SNAPSHOTS } from "./tasks.js";
import type { ServerInputs } from "./server-inputs.js";
import type { Handover } from "./worker.js";

export interface PlugInOptions {
  /** The folder of the project's vitest. */
  folder: string;
  scratch: string;
  handover: Handover;
}

const OWN_POOLS = ["forks", "threads", "vmForks", "vmThreads"];

export function plugIn(vitest: Vitest, server: ServerInputs, options: PlugInOptions): void {
  const { listener, inputs } = server;
  server.watch(vitest);
  inputs.unobserved(() =>
    vitest.projects.filter(isSupported).forEach((project, at) => useOwnRunner(project, at, options)),
  );
  for (const { config } of listener.selects ? vitest.projects : [])
    if (config.experimental) config.experimental = { ...config.experimental, fsModuleCache: false };
  onFailedTeardown(vitest, (error) =>
    listener.send({ type: "trouble", thrown: thrownBy(error, "in the global tear-down: ") }),
  );

  let unfinished = 0;
  // Before a run vitest searches for test files, and after it coverage and reporters read every source.
  let resume = inputs.pause();
  addReporter(vitest, {
    onTestRunStart(specifications: Specification[]): void {
      resume();
      unfinished = specifications.length;
      for (const { moduleId, project } of specifications) {
        server.testFiles.add(moduleId);
        if (!isSupported(project)) refuseProject(server, moduleId);
      }
    },
    onTestModuleQueued: () => server.beginServing(),
    onTestModuleEnd(): void {
      if (--unfinished === 0) resume = inputs.pause();
    },
    onTestRunEnd(modules: TestModule[], unhandled: { cause?: unknown; VITEST_TEST_PATH?: string }[]): void {
      for (const module of modules) {
        const error = errorOutsideTests(module);
        if (error)
          listener.send({
            type: "trouble",
            file: module.moduleId,
            thrown: thrownBy(error, "outside the test: "),
          });
      }
      for (const error of unhandled) {
        const file = error.VITEST_TEST_PATH;
        const isPlaced = file !== undefined && server.testFiles.has(file);
        listener.send({
          type: "trouble",
          thrown: thrownBy(error.cause ?? error, "vitest: "),
          ...(isPlaced && { file }),
        });
      }
      inputs.noteRequired();
      server.settle(
        vitest,
        modules.map(({ moduleId }) => moduleId),
      );
    },
  });
}

export function isSupported({ config }: VitestProject): boolean {
  return !config.browser?.enabled && OWN_POOLS.includes(config.pool);
}

export function refuseProject(server: ServerInputs, file: string): void {
  refuse(
    server,
    file,
    "unsupported",
    `msdmd runs vitest's ${OWN_POOLS.join(", ")} pools, not a browser or a custom pool`,
  );
}

export function refuseLeftOut(server: ServerInputs, file: string): void {
  refuse(server, file, "not-run", "vitest's configuration leaves this file out: see its include and exclude");
}

export function refuseTypeTest(server: ServerInputs, file: string): void {
  refuse(
    server,
    file,
    "unsupported",
    'vitest at most type-checks this file, and msdmd takes no result from that: list it under "harness" in msdmd.json',
  );
}

function refuse({ listener }: ServerInputs, file: string, reason: ErrorReason, message: string): void {
  listener.send({ type: "refused", file, outcome: { status: "ERROR", reason, message } });
}

/** A type check runs in no worker, so only here is its failure heard of. */
function errorOutsideTests(module: TestModule): Error | undefined {
  const failed = isTypeCheck(module) ? [...module.children.allTests("failed")] : [];
  const errors = [...module.errors(), ...failed.flatMap((test) => test.result().errors ?? [])];
  return errors.find(({ message }) => !OBSOLETE_SNAPSHOTS.test(message));
}

function useOwnRunner({ vite, config }: VitestProject, at: number, options: PlugInOptions): void {
  // vitest leaves a module in node_modules to Node, and keeps it out of its cache. A project's runner needs vite.
  const runner = join(
    options.scratch,
    config.runner ? "" : "node_modules",
    `runner-${process.pid}-${at}.mjs`,
  );
  mkdirSync(dirname(runner), { recursive: true });
  writeFileSync(runner, runnerSource(options, config.runner));
  vite.config.server.fs.allow.push(options.scratch);
  config.runner = runner;
}

/** A module that extends the project's runner, or vitest's default one, with imports from the project's vitest. */
function runnerSource({ folder, handover }: PlugInOptions, custom: string | undefined): string {
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as { version: string };
  const [index, runners, suite] = ["index", "runners", "suite"].map((name) =>
    JSON.stringify(join(folder, `dist/${name}.js`)),
  );
  const parts = /^(?:3|4\.0)\./.test(version)
    ? `import { VitestTestRunner as TestRunner } from ${runners}; import { getFn } from ${suite};`
    : `import { TestRunner } from ${index}; const getFn = TestRunner.getTestFn;`;
  const worker = JSON.stringify(join(__dirname, "vitest-worker.cjs"));
  return `import { test, vi } from ${index};
${parts}
${custom ? `import Base from ${JSON.stringify(custom)};` : "const Base = TestRunner;"}
const { extendRunner } = process.getBuiltinModule("module").createRequire(${worker})(${worker});
export default extendRunner(Base, { test, vi, getFn, realm: globalThis }, ${JSON.stringify(handover)});
`;
}
