// How msdmd recognises and starts the project's jest.
import { lstatSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunContext } from "../../executor/job.js";
import type { RunnerKind } from "../../executor/runner.js";
import { signOf } from "../../languages/javascript/runner/installation.js";
import { locatePackage } from "../../languages/javascript/runner/runner.js";
import type { RunnerCommand } from "../../languages/javascript/runner/settings.js";
import { JEST } from "./package.js";

const COMMAND: RunnerCommand = {
  package: JEST,
  script: "bin/jest.js",
  canOverlay: false,
  keptFlags:
    /^--(?:config|rootDir|env|testEnvironment|preset|runInBand|maxWorkers|forceExit|testTimeout|setupFiles(?:AfterEnv)?|(?:clear|reset|restore)Mocks|resetModules)(?:=|$)/,
  takesValue: /^--(?:config|rootDir|env|testEnvironment|preset|maxWorkers|testTimeout|setupFiles\w*)$/,
  longNames: { "-c": "--config", "-i": "--runInBand", "-w": "--maxWorkers" },
  runArguments: (_installation, context) => [
    `--cacheDirectory=${cacheFolder(context)}`,
    "--ci",
    "--coverage=false",
    "--reporters=default",
    "--testResultsProcessor=",
    "--bail=0",
    "--passWithNoTests",
    // watchman would go on watching a copy of the project, and may hear of an edit too late for the next batch.
    ...(context.staysWarm ? ["--watchman=false"] : []),
  ],
  fileArguments: (files) => ["--runTestsByPath", ...files],
  listArguments: ["--listTests", "--json"],
};

export const runner: RunnerKind = {
  name: "jest",
  language: "javascript",
  matchScore: (file, target, { root }) => signOf(JEST, join(root, file), target, root),
  locate: (file, context) => locatePackage(COMMAND, file, context),
};

/** msdmd's own place for what jest compiles. A warm run may be in a copy of the project, and keeps nothing. */
function cacheFolder({ staysWarm, env, scratch }: RunContext): string {
  if (staysWarm || env["MSDMD_NO_CACHE"]) return join(scratch, "compiled");
  const folder = join(tmpdir(), `msdmd_compiled_${process.getuid!()}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Code from a folder that another user made must never be run.
  return lstatSync(folder).uid === process.getuid!() ? folder : join(scratch, "compiled");
}
