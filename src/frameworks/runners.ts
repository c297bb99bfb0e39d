// The running list of test frameworks. Whoever makes an executor hands it over; the audit never loads it.
import type { Running, Runtime } from "../executor/runtime.js";
import type { Runner, RunnerKind } from "../executor/runner.js";
import { spawnProcess } from "../executor/process/spawn.js";
import { runner as goTest } from "./go-test/runner.js";
import { runner as jest } from "./jest/runner.js";
import { runner as mocha } from "./mocha/runner.js";
import { runner as nodeTest } from "./node-test/runner.js";
import { running as pytest } from "./pytest/running.js";
import { runner as tap } from "./tap/runner.js";
import { running as unittest } from "./unittest/running.js";
import { runner as vitest } from "./vitest/runner.js";

export const RUNNERS: readonly RunnerKind[] = [
  nodeTest,
  tap,
  vitest,
  jest,
  mocha,

  adapted("pytest", "python", pytest),
  adapted("unittest", "python", unittest),
  goTest,
];

function adapted(name: string, language: string, running: Running): RunnerKind {
  return {
    name,
    language,
    matchScore: running.signFor,
    async locate(file, context) {
      const located = await running.locate(file, context);
      if (typeof located === "string") return located;
      const runnerOf = (runtime: Runtime): Runner => ({
        ...runtime.rider!,
        start: async ({ jobs }, env) => spawnProcess(await runtime.rider!.launch(jobs, env), context.groups),
        legacyRun: runtime.run.bind(runtime),
        invalidate: runtime.invalidate.bind(runtime),
        hasPackage: runtime.hasPackage.bind(runtime),
        versions: runtime.versions.bind(runtime),
        close: runtime.close.bind(runtime),
      });
      return { key: located.key, open: () => runnerOf(located.open()) };
    },
  };
}
