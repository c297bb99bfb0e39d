// How msdmd recognises and starts the project's AVA.
import { join, relative } from "node:path";
import { withPreload } from "../../child/javascript/ride.js";
import { IMPORTED, type RunnerKind } from "../../executor/runner.js";
import { installationFor, type RunnerPackage } from "../../languages/javascript/runner/installation.js";
import { type ColdFramework, ColdRunner } from "../../languages/javascript/runtime/cold-runner.js";
import { childScript } from "../../languages/javascript/runtime/loading.js";
import { manifestIn } from "../../languages/javascript/runtime/packages.js";
import { parseArguments, runnerCommandsIn } from "../../languages/javascript/runtime/test-script.js";

const AVA: RunnerPackage = {
  name: "ava",
  oldest: 6,
  newest: 8,
  configuration: /^ava\.config\./,
  manifestKey: "ava",
};
const KEPT = /^--(?:config|node-arguments|timeout|concurrency|serial|(?:no-)?worker-threads)\b/;
const TAKES_VALUE = /^--(?:config|node-arguments|timeout|concurrency|match)$/;
const LONG_NAMES = { "-T": "--timeout", "-c": "--concurrency", "-m": "--match", "-s": "--serial" };

export const runner: RunnerKind = {
  name: "ava",
  language: "javascript",
  matchScore: (_file, { framework }) => (framework === "ava" ? IMPORTED : 0),
  locate(file, context) {
    const installation = installationFor(AVA, join(context.root, file), context.root);
    if (typeof installation === "string") return installation;
    const { folder, version, cwd } = installation;
    const [script] = runnerCommandsIn(cwd, "ava");
    const flags = parseArguments(script?.args ?? [], TAKES_VALUE, LONG_NAMES).flags.filter((flag) =>
      KEPT.test(flag),
    );
    const { bin } = manifestIn(folder) as { bin: { ava: string } };
    const framework: ColdFramework = {
      name: "ava",
      versions: { node: process.versions.node, ava: version },
      attach: (env) => withPreload(env, childScript("ava-ride.cjs")),
      launch: (_batch, files) => ({
        command: process.execPath,
        args: [
          join(folder, bin.ava),
          ...flags,
          "--no-fail-fast",
          ...files.map((each) => relative(cwd, each).replace(/[[\]{}()*?!]/g, "\\$&")),
        ],
        cwd,
        // Under CI, AVA writes no snapshot that is missing.
        env: { ...script?.node.env, AVA_FORCE_CI: "ci" },
      }),
    };
    return { key: JSON.stringify([installation, flags]), open: () => new ColdRunner(context, framework) };
  },
};
