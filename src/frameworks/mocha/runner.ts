// How msdmd recognises and starts the project's mocha.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { RunnerKind } from "../../executor/runner.js";
import {
  type RunnerPackage,
  installationFor,
  signOf,
} from "../../languages/javascript/runner/installation.js";
import { namesLoader, nodeCommandOf } from "../../languages/javascript/runtime/node-command.js";
import { manifestIn } from "../../languages/javascript/runtime/packages.js";
import { locateInNode, type NodeFramework } from "../../languages/javascript/runtime/node-runner.js";
import {
  isAmong,
  parseArguments,
  type ScriptCommand,
  testCommandsFor,
} from "../../languages/javascript/runtime/test-script.js";

const MOCHA: RunnerPackage = {
  name: "mocha",
  oldest: 10,
  newest: 12,
  configuration: /^\.mocharc\./,
  manifestKey: "mocha",
};
const TAKES_VALUE =
  /^--(?:require|import|(?:experimental-)?loader|node-option|config|package|ui|timeouts?|slow|retries|extension|ignore|exclude|file|spec|reporter(?:-options?)?|f?grep|jobs|globals?|watch-\w+)$/;
const LONG_NAMES = {
  "-r": "--require",
  "-n": "--node-option",
  "-u": "--ui",
  "-t": "--timeout",
  "-s": "--slow",
  "-R": "--reporter",
  "-O": "--reporter-option",
  "-g": "--grep",
  "-f": "--fgrep",
  "-j": "--jobs",
  "-p": "--parallel",
};
/** These pick tests, report, watch or debug. */
const LEFT_OUT = /^--(?:f?grep|invert|bail|reporter|watch|inspect|dry-run)|^-[bwi]$/;

export const runner: RunnerKind = {
  name: "mocha",
  language: "javascript",
  matchScore: (file, target, { root }) => signOf(MOCHA, join(root, file), target, root),
  locate(file, context) {
    const path = join(context.root, file);
    const installation = installationFor(MOCHA, path, context.root);
    if (typeof installation === "string") return installation;
    const scripts = testCommandsFor(path, context.root).flatMap(splitAtMocha);
    const script = scripts.find(({ own, node }) => isAmong(own.operands, path, node.cwd)) ?? scripts[0];
    const { flags, operands } = script?.own ?? { flags: [], operands: [] };
    const command = nodeCommandOf(
      script?.node ?? { cwd: installation.cwd, env: {}, program: "node", args: [] },
    );
    const settings = [...flags, settingsIn(command.cwd, flags)].join("\n");
    // Files on the command line take the place of mocha's default, where the project's root hooks may stand.
    const usesDefault =
      operands.length === 0 &&
      !/\bspec\b["']?\s*[:=]/.test(settings) &&
      existsSync(join(command.cwd, "test"));
    const own = [
      ...flags.filter((flag) => !LEFT_OUT.test(flag)),
      "--reporter=dot",
      ...(usesDefault ? ["test"] : operands),
    ];
    const program = join(installation.folder, "bin/mocha.js");
    const framework: NodeFramework = {
      name: "mocha",
      versions: { mocha: installation.version },
      command: { ...command, hasLoader: command.hasLoader || namesLoader(settings, command.cwd) },
      variant: own,
      plainArgumentsFor: (one, _format, nodeFlags) => [
        ...nodeFlags,
        program,
        ...own.filter((flag) => flag !== "--parallel"),
        "--no-parallel",
        one,
      ],
      argumentsFor: (files, nodeFlags) => [...nodeFlags, program, ...own, ...files],
    };
    return locateInNode(framework, path, context);
  },
};

/** A script starts mocha by its name, or has Node or tsx run its file. */
function splitAtMocha(
  command: ScriptCommand,
): { node: ScriptCommand; own: ReturnType<typeof parseArguments> }[] {
  const at = command.args.findIndex((word) => /\/_?mocha(?:\.js)?$/.test(word));
  if (at < 0 && !command.program.endsWith("mocha")) return [];
  const node = { ...command, args: command.args.slice(0, Math.max(at, 0)) };
  return [{ node, own: parseArguments(command.args.slice(at + 1), TAKES_VALUE, LONG_NAMES) }];
}

/** The text of the configuration, which is only searched: mocha itself reads it. */
function settingsIn(cwd: string, flags: string[]): string {
  const named = flags.flatMap((flag) => /^--config=(.*)/.exec(flag)?.[1] ?? []);
  const files = named.length > 0 ? named : readdirSync(cwd).filter((name) => MOCHA.configuration.test(name));
  const texts = files
    .map((name) => resolve(cwd, name))
    .filter(existsSync)
    .map((path) => readFileSync(path, "utf8"));
  return [...texts, JSON.stringify(manifestIn(cwd)["mocha"] ?? "")].join("\n");
}
