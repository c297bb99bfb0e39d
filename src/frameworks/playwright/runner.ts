// How msdmd recognises and starts the project's Playwright.
import { basename, dirname, join } from "node:path";
import { Locks } from "../../executor/locks.js";
import { type Batch, IMPORTED, type RunnerKind, type RunningProcess } from "../../executor/runner.js";
import { installationFor, type RunnerPackage } from "../../languages/javascript/runner/installation.js";
import {
  type ColdFramework,
  ColdRunner,
  hasSharedSurface,
} from "../../languages/javascript/runtime/cold-runner.js";
import { childScript } from "../../languages/javascript/runtime/loading.js";
import { packageFolder } from "../../languages/javascript/runtime/packages.js";
import { parseArguments, runnerCommandsIn } from "../../languages/javascript/runtime/test-script.js";
import { anyOf, titlePattern } from "../../languages/javascript/runtime/title-patterns.js";
import { regexLiteral } from "../../model/regex-literal.js";

const PLAYWRIGHT: RunnerPackage = {
  name: "playwright",
  oldest: 1,
  newest: 1,
  configuration: /^playwright\.config\./,
};
const OLDEST_MINOR = 50;
const KEPT = /^--(?:config|tsconfig|timeout|retries|workers|fully-parallel|browser)\b/;
const TAKES_VALUE =
  /^--(?:config|tsconfig|timeout|retries|workers|browser|project|grep|grep-invert|reporter|shard)$/;

/** A project's web server has one port, whichever copy of the project starts it. */
const turns = new Locks();

export const runner: RunnerKind = {
  name: "playwright",
  language: "javascript",
  matchScore: (_file, { framework }) => (framework === "playwright" ? IMPORTED : 0),
  locate(file, context) {
    const path = join(context.root, file);
    const name = packageFolder("@playwright/test", path) ? "@playwright/test" : "playwright";
    const installation = installationFor(PLAYWRIGHT, path, context.root, name);
    if (typeof installation === "string") return installation;
    const { folder, version, cwd } = installation;
    if (Number(version.split(".")[1]) < OLDEST_MINOR)
      return `msdmd drives playwright 1.${OLDEST_MINOR} and later, and the project has ${version}: upgrade it`;
    const script = runnerCommandsIn(cwd, "playwright").find(({ args }) => args[0] === "test");
    const flags = parseArguments(script?.args ?? [], TAKES_VALUE, {
      "-c": "--config",
      "-j": "--workers",
      "-g": "--grep",
    }).flags.filter((flag) => KEPT.test(flag));
    const reporter = childScript("playwright-reporter.cjs");
    const framework: ColdFramework = {
      name: "playwright",
      versions: { node: process.versions.node, playwright: version },
      // This variable adds a reporter to those of the project.
      attach: (env) => ({ ...env, PW_TEST_REPORTER: reporter }),
      launch: (batch, files) => ({
        command: process.execPath,
        args: [
          join(folder, "cli.js"),
          "test",
          ...flags,
          ...(hasSharedSurface(batch) ? ["--workers=1"] : []),
          "--reporter=dot",
          "--update-snapshots=none",
          "--max-failures=0",
          "--pass-with-no-tests",
          `--output=${join(context.scratch, "playwright", basename(dirname(cwd)), basename(cwd))}`,
          `--grep=/${patternFor(batch)}/`,
          ...files.map((each) => `${regexLiteral(each)}$`),
        ],
        cwd,
        env: { ...script?.node.env, ...(context.isTrial && { MSDMD_NEEDS_OWN_SERVER: "1" }) },
      }),
    };
    return { key: JSON.stringify([installation, flags]), open: () => new TakingTurns(context, framework) };
  },
};

/** Playwright matches it against the project, the file, the titles and the tags, with spaces between them. */
function patternFor({ jobs }: Batch): string {
  const own = jobs.map(({ file, target }) => `${regexLiteral(basename(file))} ${titlePattern(target)}`);
  // Tags may follow any title.
  return `${anyOf(own.map((pattern) => pattern.replaceAll(" ", "(?: @\\S+)* ")))}(?: @\\S+)*$`;
}

class TakingTurns extends ColdRunner {
  override start(batch: Batch, env: NodeJS.ProcessEnv): Promise<RunningProcess> {
    return new Promise((resolve, reject) => {
      const run = async (): Promise<unknown> => {
        const running = await super.start(batch, env);
        resolve(running);
        return running.ended;
      };
      turns.hold(["ports"], run).catch(reject);
    });
  }
}
