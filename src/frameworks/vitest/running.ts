// How msdmd recognises and starts the project's vitest.
import { join } from "node:path";
import type { Running } from "../../executor/runtime.js";
import { installationFor, signOf } from "../../languages/javascript/runner/installation.js";
import { type RunnerCommand, RunnerRuntime } from "../../languages/javascript/runner/runtime.js";
import { TYPE_TEST, VITEST } from "./package.js";

const COMMAND: RunnerCommand = {
  canRehearse: true,
  // A session would wait for the compiler to go through the whole project, and hear nothing of their tests.
  leftOutOfSessions: TYPE_TEST,
  sessionArguments: ({ folder, version }) => [
    join(folder, "vitest.mjs"),
    "run",
    "--no-cache",
    ...(parseInt(version) >= 5 ? ["--no-fsModuleCache"] : []),
    "--coverage.enabled=false",
    "--reporter=dot",
    "--bail=0",
    "--passWithNoTests",
  ],
};

export const running: Running = {
  signFor: (file, target, { root }) => signOf(VITEST, join(root, file), target, root),
  locate(file, context) {
    const installation = installationFor(VITEST, join(context.root, file), context.root);
    if (typeof installation === "string") return installation;
    return {
      key: JSON.stringify(installation),
      open: () => new RunnerRuntime(context, installation, COMMAND),
    };
  },
};
