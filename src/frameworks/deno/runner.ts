// How msdmd recognises and starts `deno test`.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { IMPORTED, type RunnerKind } from "../../executor/runner.js";
import { programFor, throughStandIn, withStandIn } from "../../languages/javascript/native/program.js";
import {
  type ColdFramework,
  ColdRunner,
  hasSharedSurface,
} from "../../languages/javascript/runtime/cold-runner.js";
import {
  commandsIn,
  parseArguments,
  type ScriptCommand,
  testCommandsFor,
} from "../../languages/javascript/runtime/test-script.js";
import { anyOf } from "../../languages/javascript/runtime/title-patterns.js";
import type { CallTarget } from "../../model/graph.js";
import { regexLiteral } from "../../model/regex-literal.js";
import { configurationsFrom, tasksOf } from "./tasks.js";

const OLDEST: [number, number] = [2, 2];
const TAKES_VALUE =
  /^--(?:config|import-map|filter|reporter|junit-path|retry|repeats|shard|related|ext|cert|location|seed|preload|conditions|coverage-threshold)$/;
/** These pick tests, report, watch or write. */
const LEFT_OUT =
  /^--(?:filter|fail-fast|shard|changed|related|doc|reporter|junit|coverage|clean|watch|inspect|update|hide-stack)|^-u$/;

export const runner: RunnerKind = {
  name: "deno",
  language: "javascript",
  matchScore(file, { framework }, { root }) {
    if (framework === "deno") return IMPORTED;
    // As in `jsr:@std/testing@1/bdd`, whose name holds a version.
    return framework === "globals" &&
      /["'](?:jsr:|https:).*\/bdd\b/.test(readFileSync(join(root, file), "utf8"))
      ? IMPORTED
      : 0;
  },
  async locate(file, context) {
    const path = join(context.root, file);
    const program = await programFor("deno", OLDEST, path, context);
    if (typeof program === "string") return program;
    const { cwd, env, args } = commandFor(path, context.root);
    const flags = parseArguments(args, TAKES_VALUE, { "-c": "--config" }).flags.filter(
      (flag) => !LEFT_OUT.test(flag),
    );
    const framework: ColdFramework = {
      name: "deno",
      versions: { deno: program.version },
      attach: (given) => withStandIn(given, program, context),
      launch: (batch, files) => ({
        command: process.execPath,
        args: throughStandIn(program, [
          "test",
          ...flags.filter((flag) => flag !== "--parallel" || !hasSharedSurface(batch)),
          `--filter=/^${anyOf(batch.jobs.map(({ target }) => outermostTitle(target)))}$/`,
          ...files,
        ]),
        cwd,
        env: { ...env, DENO_NO_UPDATE_CHECK: "1" },
      }),
    };
    return { key: JSON.stringify([program, cwd, flags]), open: () => new ColdRunner(context, framework) };
  },
};

/** The project's own command gives the tests their permissions. */
function commandFor(file: string, root: string): Omit<ScriptCommand, "program"> {
  const configurations = configurationsFrom(dirname(file)).filter((each) => each.startsWith(`${root}/`));
  const tasks = configurations.flatMap((each) => {
    const own = tasksOf(each);
    return ["test", ...Object.keys(own)].flatMap((name) => commandsIn(name, own, dirname(each)));
  });
  const found = [...tasks, ...testCommandsFor(file, root)].find(
    ({ program, args }) => program === "deno" && args[0] === "test",
  );
  return found ?? { cwd: configurations[0] ? dirname(configurations[0]) : root, env: {}, args: [] };
}

/** deno's filter sees only the outermost test, of which a suite's tests are steps. */
function outermostTitle(target: CallTarget): string {
  if (target.type === "function") return regexLiteral(target.name);
  const { path, floats } =
    target.type === "suite"
      ? target
      : {
          ...target.registration,
          path: [
            ...target.registration.suites,
            target.registration.computed ? null : target.registration.title,
          ],
        };
  return floats || typeof path[0] !== "string" ? ".*" : regexLiteral(path[0]);
}
