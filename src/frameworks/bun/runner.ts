// How msdmd recognises and starts `bun test`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { IMPORTED, type RunnerKind } from "../../executor/runner.js";
import { programFor, throughStandIn, withStandIn } from "../../languages/javascript/native/program.js";
import {
  type ColdFramework,
  ColdRunner,
  hasSharedSurface,
} from "../../languages/javascript/runtime/cold-runner.js";
import { packagesAbove } from "../../languages/javascript/runtime/packages.js";
import {
  parseArguments,
  type ScriptCommand,
  testCommandsFor,
} from "../../languages/javascript/runtime/test-script.js";
import { anyOf, titlePattern } from "../../languages/javascript/runtime/title-patterns.js";

/** The first whose report tells of retries, and whose hooks know the running test. */
const OLDEST: [number, number] = [1, 5];
const TAKES_VALUE =
  /^--(?:preload|require|timeout|retry|rerun-each|seed|define|conditions|env-file|config|tsconfig-override|max-concurrency|environment|globals|test-name-pattern|shard|reporter\S*|coverage-\w+|path-ignore-patterns|timings)$/;
/** These pick tests, report, watch or write. */
const LEFT_OUT =
  /^--(?:test-name-pattern|only|bail|shard|changed|reporter|coverage|watch|hot|inspect|update|timings)|^-u$/;
const AT_ONCE = /^--(?:parallel|concurrent)\b/;

export const runner: RunnerKind = {
  name: "bun",
  language: "javascript",
  matchScore(file, { framework }, { root }) {
    if (framework === "bun") return IMPORTED;
    // bun supplies the globals too, and runs what is written for jest.
    return framework === "globals" && scriptFor(join(root, file), root)?.isTestScript ? IMPORTED - 1 : 0;
  },
  async locate(file, context) {
    const path = join(context.root, file);
    const program = await programFor("bun", OLDEST, path, context);
    if (typeof program === "string") return program;
    const script = scriptFor(path, context.root);
    const cwd =
      script?.cwd ?? packagesAbove(path).find((each) => each.startsWith(context.root)) ?? context.root;
    const flags = parseArguments(script?.args ?? [], TAKES_VALUE, {
      "-t": "--test-name-pattern",
      "-r": "--preload",
    }).flags.filter((flag) => !LEFT_OUT.test(flag));
    const framework: ColdFramework = {
      name: "bun",
      versions: { bun: program.version },
      attach: (env) => withStandIn(env, program, context),
      launch: (batch, files) => ({
        command: process.execPath,
        args: throughStandIn(program, [
          "test",
          ...flags.filter((flag) => !AT_ONCE.test(flag) || !hasSharedSurface(batch)),
          `--test-name-pattern=^${anyOf(batch.jobs.map(({ target }) => titlePattern(target)))}$`,
          "--pass-with-no-tests",
          ...files,
        ]),
        cwd,
        // Only under CI does bun refuse to write a snapshot that is missing.
        env: { ...script?.env, ...(files.some(usesSnapshots) && { CI: "1" }) },
      }),
    };
    return { key: JSON.stringify([program, cwd, flags]), open: () => new ColdRunner(context, framework) };
  },
};

function scriptFor(file: string, root: string): ScriptCommand | undefined {
  return testCommandsFor(file, root).find(({ program, args }) => program === "bun" && args.includes("test"));
}

function usesSnapshots(file: string): boolean {
  return readFileSync(file, "utf8").includes("Snapshot(");
}
