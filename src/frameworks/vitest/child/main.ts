// Runs one file through the project's vitest, in the pool and environment that its configuration chooses.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Inputs } from "../../../child/javascript/runner/inputs.js";
import { Link } from "../../../child/javascript/runner/link.js";
import { markRegistrations, type Parse } from "./marks.js";
import { admitWorkers } from "./workers.js";

interface PluginHost {
  pluginContainer: { transform(code: string, id: string, ...rest: unknown[]): Promise<{ code: string }> };
}

interface Project {
  vite: PluginHost & {
    environments?: Record<string, PluginHost>;
    config: { configFileDependencies: string[]; server: { fs: { allow: string[] } } };
  };
  config: { runner?: string; pool: string; browser?: { enabled?: boolean }; experimental?: object };
  matchesTestGlob(file: string): boolean;
  createSpecification(file: string): unknown;
}

interface Vitest {
  vite: Project["vite"];
  projects: Project[];
  runTestSpecifications(
    specifications: unknown[],
  ): Promise<{ testModules: { ok(): boolean; errors(): unknown[] }[]; unhandledErrors: unknown[] }>;
  close(): Promise<void>;
}

interface Api {
  createVitest(mode: "test", options: object): Promise<Vitest>;
  parseAst: Parse;
}

const OWN_POOLS = ["forks", "threads", "vmForks", "vmThreads"];

/** For every project. A timeout of zero is none: the deadline is msdmd's. */
const OVERRIDES = { allowOnly: true, testTimeout: 0, hookTimeout: 0, bail: 0, disableConsoleIntercept: true };

export async function main(): Promise<void> {
  const link = Link.open();
  const { file, config, runner } = link.request;
  Object.assign(process.env, { TEST: "true", VITEST: "true", NODE_ENV: process.env["NODE_ENV"] ?? "test" });
  const inputs = new Inputs(link);
  admitWorkers(link, inputs);
  await link.drive(async () => {
    const api = (await inputs.unobserved(
      () => import(pathToFileURL(join(runner, "dist/node.js")).href),
    )) as Api;
    const vitest = await api.createVitest("test", {
      ...OVERRIDES,
      ...(config && { config }),
      watch: false,
      cache: false,
      api: false,
      ui: false,
      coverage: { enabled: false },
      typecheck: { enabled: false },
      reporters: [{}],
    });
    for (const { vite } of [vitest, ...vitest.projects])
      for (const path of vite.config.configFileDependencies) inputs.note("read", path);
    const isClean = await runFile(vitest, api.parseAst, link, file);
    await vitest.close();
    inputs.noteLoadedScripts();
    return isClean;
  });
}

async function runFile(vitest: Vitest, parse: Parse, link: Link, file: string): Promise<boolean> {
  const projects = vitest.projects.filter((project) => project.matchesTestGlob(file));
  if (projects.length === 0)
    link.refuse("not-run", "vitest's configuration leaves this file out: see its include and exclude");
  else if (projects.some(({ config }) => config.browser?.enabled || !OWN_POOLS.includes(config.pool)))
    link.refuse(
      "unsupported",
      `msdmd runs vitest's ${OWN_POOLS.join(", ")} pools, not a browser or a custom pool`,
    );
  else {
    projects.forEach((project, at) => prepare(project, at, parse, link));
    const { testModules, unhandledErrors } = await vitest.runTestSpecifications(
      projects.map((project) => project.createSpecification(file)),
    );
    for (const error of unhandledErrors) link.trouble("vitest: ", (error as Error).cause ?? error);
    return unhandledErrors.length === 0 && testModules.every((module) => module.ok());
  }
  return true;
}

function prepare({ vite, config }: Project, at: number, parse: Parse, { request }: Link): void {
  const runner = join(request.scratch, `runner-${at}.js`);
  writeFileSync(runner, runnerSource(request.runner, config.runner));
  vite.config.server.fs.allow.push(request.scratch);
  // A cache of transformed modules would keep the marks, or hand back a file without them.
  const experimental = config.experimental && { ...config.experimental, fsModuleCache: false };
  Object.assign(config, OVERRIDES, { runner, testNamePattern: undefined }, experimental && { experimental });

  // Plugins given to vitest reach its root project alone, so each project's own pipeline is extended.
  for (const { pluginContainer } of Object.values(vite.environments ?? { vite })) {
    const transform = pluginContainer.transform.bind(pluginContainer);
    pluginContainer.transform = async (code, id, ...rest) => {
      const result = await transform(code, id, ...rest);
      if (id !== request.file) return result;
      return { ...result, code: markRegistrations(result.code, request.targets, parse) + request.exposure };
    };
  }
}

/** A module that extends the project's runner, or vitest's default one, with imports from the project's vitest. */
function runnerSource(vitest: string, custom: string | undefined): string {
  const { version } = JSON.parse(readFileSync(join(vitest, "package.json"), "utf8")) as { version: string };
  const [index, runners, suite] = ["index", "runners", "suite"].map((name) =>
    JSON.stringify(join(vitest, `dist/${name}.js`)),
  );
  const parts = /^(?:3|4\.0)\./.test(version)
    ? `import { VitestTestRunner as TestRunner } from ${runners}; import { getFn } from ${suite};`
    : `import { TestRunner } from ${index}; const getFn = TestRunner.getTestFn;`;
  const worker = JSON.stringify(join(__dirname, "vitest-worker.cjs"));
  return `import { test } from ${index};
${parts}
${custom ? `import Base from ${JSON.stringify(custom)};` : "const Base = TestRunner;"}
const { extendRunner } = process.getBuiltinModule("module").createRequire(${worker})(${worker});
export default extendRunner(Base, { test, getFn, realm: globalThis });
`;
}
