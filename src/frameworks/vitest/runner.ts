// How msdmd recognises and starts the project's vitest.
import { join } from "node:path";
import type { RunnerKind } from "../../executor/runner.js";
import { signOf } from "../../languages/javascript/runner/installation.js";
import { locatePackage } from "../../languages/javascript/runner/runner.js";
import type { RunnerCommand } from "../../languages/javascript/runner/settings.js";
import { VITEST } from "./package.js";

const COMMAND: RunnerCommand = {
  package: VITEST,
  script: "vitest.mjs",
  canOverlay: true,
  keptFlags:
    /^--(?:no-)?(?:config(?:Loader)?|root|dir|workspace|mode|environment|globals|dom|pool(?:Options)?|isolate|file-?parallelism|max-?workers|(?:test|hook)-?timeout|retry|execArgv|typecheck(?!\.only))(?:[=.]|$)/i,
  takesValue:
    /^--(?:config(?:Loader)?|root|dir|workspace|mode|environment|pool|max-?workers|(?:test|hook)-?timeout|retry|typecheck\.(?:tsconfig|checker))$/i,
  longNames: { "-c": "--config", "-r": "--root" },
  runArguments: ({ version }) => [
    "run",
    "--no-cache",
    ...(parseInt(version) >= 5 ? ["--no-fsModuleCache"] : []),
    "--coverage.enabled=false",
    "--reporter=dot",
    "--bail=0",
  ],
  // A flag with its value comes first, so that no flag of the script can take a file for its own.
  fileArguments: (files) => ["--passWithNoTests=true", ...files],
  listArguments: ["list", "--filesOnly", "--json"],
};

export const runner: RunnerKind = {
  name: "vitest",
  language: "javascript",
  matchScore: (file, target, { root }) => signOf(VITEST, join(root, file), target, root),
  locate: (file, context) => locatePackage(COMMAND, file, context),
};
