// How msdmd recognises and starts the project's jest.
import { join } from "node:path";
import type { Running } from "../../executor/runtime.js";
import { installationFor, signOf } from "../../languages/javascript/runner/installation.js";
import { type RunnerCommand, RunnerRuntime } from "../../languages/javascript/runner/runtime.js";
import { JEST } from "./package.js";

const COMMAND: RunnerCommand = {
  canRehearse: false,
  sessionArguments: ({ folder }, cache) => [
    join(folder, "bin/jest.js"),
    `--cacheDirectory=${cache()}`,
    "--ci",
    "--coverage=false",
    "--reporters=default",
    "--testResultsProcessor=",
    "--bail=0",
    "--passWithNoTests",
    "--runTestsByPath",
  ],
};

export const running: Running = {
  signFor: (file, target, { root }) => signOf(JEST, join(root, file), target, root),
  locate(file, context) {
    const installation = installationFor(JEST, join(context.root, file), context.root);
    if (typeof installation === "string") return installation;
    return {
      key: JSON.stringify(installation),
      open: () => new RunnerRuntime(context, installation, COMMAND),
    };
  },
};
