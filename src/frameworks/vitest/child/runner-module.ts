// Makes a project's workers load msdmd's runner, through a module that is written for that project.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { VitestProject } from "./api.js";
import type { Handover } from "./worker.js";

/** `at` tells the project from the others, and `folder` is that of the project's vitest. */
export function useOwnRunner(
  { vite, config }: VitestProject,
  at: number,
  folder: string,
  handover: Handover,
): void {
  // vitest leaves a module in node_modules to Node, and keeps it out of its cache. A project's runner needs vite.
  const runner = join(
    handover.scratch,
    config.runner ? "" : "node_modules",
    `runner-${process.pid}-${at}.mjs`,
  );
  mkdirSync(dirname(runner), { recursive: true });
  writeFileSync(runner, runnerSource(folder, handover, config.runner));
  vite.config.server.fs.allow.push(handover.scratch);
  config.runner = runner;
}

/** A module that extends the project's runner, or vitest's default one, with imports from the project's vitest. */
function runnerSource(folder: string, handover: Handover, custom: string | undefined): string {
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as { version: string };
  const [index, runners, suite] = ["index", "runners", "suite"].map((name) =>
    JSON.stringify(join(folder, `dist/${name}.js`)),
  );
  const parts = /^(?:3|4\.0)\./.test(version)
    ? `import { VitestTestRunner as TestRunner } from ${runners}; import { getFn } from ${suite};`
    : `import { TestRunner } from ${index}; const getFn = TestRunner.getTestFn;`;
  const worker = JSON.stringify(join(__dirname, "vitest-worker.cjs"));
  return `import { test, vi } from ${index};
${parts}
${custom ? `import Base from ${JSON.stringify(custom)};` : "const Base = TestRunner;"}
const { extendRunner } = process.getBuiltinModule("module").createRequire(${worker})(${worker});
export default extendRunner(Base, { test, vi, getFn, realm: globalThis, isCustom: ${!!custom} }, ${JSON.stringify(handover)});
`;
}
