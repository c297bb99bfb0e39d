// msdmd's part in vitest's own process: a runner for each project's workers, and a reporter for what they cannot see.
import { thrownBy } from "../../../languages/javascript/runner/child/failures.js";
import type { Specification, TestModule, UnhandledError, Vitest, VitestProject } from "./api.js";
import { addReporter, keepOutOfCache, onFailedTeardown } from "./internals.js";
import { useOwnRunner } from "./runner-module.js";
import type { ServerInputs } from "./server-inputs.js";
import { OBSOLETE_SNAPSHOTS } from "./tasks.js";
import type { Handover } from "./worker.js";

/** How the latest run went. */
export interface VitestRun {
  specifications: Specification[];
  hasFailed: boolean;
}

const OWN_POOLS = ["forks", "threads", "vmForks", "vmThreads"];

/** `folder` is that of the project's vitest. The value that it returns is updated with each run. */
export function plugIn(vitest: Vitest, server: ServerInputs, folder: string, handover: Handover): VitestRun {
  const { ride, inputs } = server;
  const run: VitestRun = { specifications: [], hasFailed: false };
  server.watch(vitest);
  keepOutOfCache(vitest, handover.scratch);
  inputs.unobserved(() =>
    vitest.projects.filter(isSupported).forEach((project, at) => useOwnRunner(project, at, folder, handover)),
  );
  for (const { config } of ride.selects ? vitest.projects : [])
    if (config.experimental) config.experimental = { ...config.experimental, fsModuleCache: false };
  onFailedTeardown(vitest, (error) =>
    ride.send({ type: "trouble", thrown: thrownBy(error, "in the global tear-down: ") }),
  );

  let unfinished = 0;
  // Before a run vitest searches for test files, and after it coverage and reporters read every source.
  let resume = inputs.pause();
  addReporter(vitest, {
    onTestRunStart(specifications: Specification[]): void {
      unfinished = specifications.length;
      if (unfinished > 0) resume();
      run.specifications = specifications;
      for (const { moduleId, project } of specifications) {
        server.testFiles.add(moduleId);
        if (isSupported(project)) continue;
        const message = `msdmd runs vitest's ${OWN_POOLS.join(", ")} pools, not a browser or a custom pool`;
        const outcome = { status: "ERROR", reason: "unsupported", message } as const;
        ride.send({ type: "refused", ...placeOf(moduleId, project), outcome });
      }
    },
    onTestModuleQueued: () => server.beginServing(),
    onTestModuleEnd(): void {
      if (--unfinished === 0) resume = inputs.pause();
    },
    onTestRunEnd(modules: TestModule[], unhandled: UnhandledError[]): void {
      run.hasFailed = unhandled.length > 0 || !modules.every((module) => module.ok());
      for (const module of modules) {
        const error = module.errors().find(({ message }) => !OBSOLETE_SNAPSHOTS.test(message));
        const place = placeOf(module.moduleId, module.project);
        if (error) ride.send({ type: "trouble", ...place, thrown: thrownBy(error, "outside the test: ") });
      }
      reportUnhandled(server, unhandled);
      inputs.noteRequired();
      server.settle(
        vitest,
        run.specifications.map(({ moduleId }) => moduleId),
      );
    },
  });
  return run;
}

export function isSupported({ config }: VitestProject): boolean {
  return !config.browser?.enabled && OWN_POOLS.includes(config.pool);
}

export function reportUnhandled({ ride, testFiles }: ServerInputs, errors: UnhandledError[]): void {
  for (const error of errors) {
    const file = error.VITEST_TEST_PATH;
    const isPlaced = file !== undefined && testFiles.has(file);
    const thrown = thrownBy(error.cause ?? error, "vitest: ");
    ride.send({ type: "trouble", thrown, ...(isPlaced && { file }) });
  }
}

function placeOf(file: string, { name }: VitestProject): { file: string; environment?: string } {
  return { file, ...(name && { environment: name }) };
}
