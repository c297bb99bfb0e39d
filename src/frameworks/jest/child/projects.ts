// Says which of the configuration's projects hold each test file, and why a file that msdmd asked for did not run.
import type { ProjectConfig, RunCli } from "./internals.js";
import type { JestPlugIn } from "./plug-in.js";

interface JestCore {
  SearchSource: new (context: { config: ProjectConfig }) => { isTestFilePath(file: string): boolean };
}

interface JestConfig {
  readConfigs(...args: Parameters<RunCli>): Promise<{ configs: ProjectConfig[] }>;
}

const LEFT_OUT = "jest's configuration leaves this file out: see its testMatch, roots and ignore patterns";

/** `ran` are the test files of the run. */
export async function reportProjects(
  { ride, packages, projects }: JestPlugIn,
  ran: Set<string>,
  [options, roots]: Parameters<RunCli>,
): Promise<void> {
  const isFiltered = ["selectProjects", "ignoreProjects"].some((flag) => Reflect.get(options, flag));
  const configs = isFiltered
    ? (await (packages("jest-config") as JestConfig).readConfigs(options, roots)).configs
    : [...projects.values()];
  const { SearchSource } = packages("@jest/core") as JestCore;
  // A project with another `runner`, such as one that lints, holds files without running their tests.
  const sources = configs
    .filter(({ runner }) => runner.includes("/jest-runner/"))
    .map((config) => ({ config, source: new SearchSource({ config }) }));
  for (const file of ride.files) {
    if (ride.selects && !ran.has(file)) ride.refuse(file, "not-run", LEFT_OUT);
    const holding = ran.has(file) ? sources.filter(({ source }) => source.isTestFilePath(file)) : [];
    const environments = holding.flatMap(({ config }) => config.displayName?.name ?? []);
    if (environments.length > 0) ride.send({ type: "expected", file, environments });
    if (holding.some(({ config }) => !config.testRunner.includes("jest-circus")))
      ride.refuse(file, "unsupported", "msdmd needs jest's default testRunner, jest-circus");
  }
}
