// How msdmd recognises and starts the project's tap.
import { join } from "node:path";
import { IMPORTED, type RunnerKind } from "../../executor/runner.js";
import { type RunnerPackage, installationFor } from "../../languages/javascript/runner/installation.js";
import { ImportGraph } from "../../languages/javascript/runtime/imports.js";
import {
  argumentsForFiles,
  argumentsForPlainFunctions,
} from "../../languages/javascript/runtime/node-arguments.js";
import { nodeCommandFor, nodeCommandOf } from "../../languages/javascript/runtime/node-command.js";
import { manifestIn, packageFolder } from "../../languages/javascript/runtime/packages.js";
import { locateInNode, type NodeFramework } from "../../languages/javascript/runtime/node-runner.js";
import { parseArguments, testCommandsFor } from "../../languages/javascript/runtime/test-script.js";

const TAP: RunnerPackage = {
  name: "tap",
  oldest: 18,
  newest: 21,
  configuration: /^\.taprc$/,
  manifestKey: "tap",
};
const TAKES_VALUE =
  /^--(?:jobs|node-arg|test-(?:arg|env)|tsconfig|before|after|serial|timeout|reporter|grep|include|exclude|output-\w+|coverage-\w+)$/;
const KEPT =
  /^--(?:jobs|node-arg|test-(?:arg|env)|tsconfig|before|after|serial|(?:no-)?type(?:check|-strip-only))\b/;
/** The deadline is msdmd's, and its own runs write no report. */
const OWN_RUN_FLAGS = [
  "--timeout=0",
  "--no-bail",
  "--disable-coverage",
  "--allow-empty-coverage",
  "--reporter=tap",
];

export const runner: RunnerKind = {
  name: "tap",
  language: "javascript",
  matchScore(file, { framework }, { root }) {
    if (framework !== "globals") return framework === "tap" ? IMPORTED : 0;
    const path = join(root, file);
    return packageFolder("tap", path) && new ImportGraph().reachOf([path]).packages.has("tap") ? IMPORTED : 0;
  },
  locate(file, context) {
    const path = join(context.root, file);
    const installation = installationFor(TAP, path, context.root);
    if (typeof installation === "string") return installation;
    const script = testCommandsFor(path, context.root).find(({ program }) => program === "tap");
    const own = parseArguments(script?.args ?? [], TAKES_VALUE, {
      "-j": "--jobs",
      "-t": "--timeout",
      "-R": "--reporter",
      "-g": "--grep",
    }).flags.filter((flag) => KEPT.test(flag));
    const nodeFlags = own.flatMap((flag) => /^--node-arg=(.*)/.exec(flag)?.[1] ?? []);
    const command = script
      ? nodeCommandOf({ ...script, args: nodeFlags })
      : nodeCommandFor(path, context.root);
    const { bin = {} } = manifestIn(installation.folder);
    const program = join(installation.folder, typeof bin === "string" ? bin : (bin["tap"] ?? ""));
    const framework: NodeFramework = {
      name: "tap",
      versions: { tap: installation.version },
      command: { ...command, env: { ...command.env, TAP_TIMEOUT: "0" } },
      variant: script && own,
      plainArgumentsFor: argumentsForPlainFunctions,
      // tap's runner brings its own loader. A project that does without that runner has its files started by Node's.
      argumentsFor: script ? (files) => [program, ...own, ...OWN_RUN_FLAGS, ...files] : argumentsForFiles,
    };
    return locateInNode(framework, path, context);
  },
};
